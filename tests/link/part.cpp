// Compiled twice, with different engines and instruction sets.
#include "part.hpp"

#include <cstring>
#include <string>

Part PART() {
  return {
      [] { return std::string(nd::engine_name()); },
      [](const nd::NDArray<float>& a, const nd::View<const float>& b) -> nd::NDArray<float> { return a * 2 + b; },
      [](const nd::NDArray<float>& a) { return a.sum(); },
      [] {
        const auto member = &nd::NDArray<float>::fill<float>;
        const void* address = nullptr;
        std::memcpy(static_cast<void*>(&address), static_cast<const void*>(&member), sizeof address);
        return address;
      },
  };
}
