#pragma once

#include <ndarray/ndarray.hpp>

#include <string>

/// What one build of part.cpp offers.
struct Part {
  std::string (*engine)();
  nd::NDArray<float> (*twice_plus)(const nd::NDArray<float>& a, const nd::View<const float>& b);
  float (*total)(const nd::NDArray<float>& a);
  const void* (*assign_address)();
};

Part baseline();
Part native();
