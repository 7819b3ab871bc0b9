// Writing a .npy file from elements with any strides.
#pragma once

#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/core/memory.hpp>
#include <ndarray/io/npy_header.hpp>
#include <ndarray/io/sink.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace nd::detail {

/// Writes the elements in C order. Those that are not contiguous pass through one block of fixed size.
template <std::int64_t ItemBytes>
void write_elements(Sink& sink, const char* data, const Layout& layout) {
  if (layout.size() == 0) return;
  if (layout.contiguous()) return sink.write(data, layout.size() * ItemBytes);
  constexpr std::int64_t capacity = (std::int64_t{256} << 10) / ItemBytes;
  int inner = layout.rank() - 1;
  while (layout.extent(inner) == 1) --inner;
  const std::int64_t row_size = layout.extent(inner);
  const std::int64_t step = layout.stride(inner) * ItemBytes;
  const Scratch scratch(capacity * ItemBytes);
  for (std::int64_t index = 0; index < layout.size();) {
    const std::int64_t first = index;
    const std::int64_t last = layout.size() - first < capacity ? layout.size() : first + capacity;
    char* target = scratch.data();
    while (index < last) {
      const char* run = data + layout.offset_of(index) * ItemBytes;
      const std::int64_t rest_of_row = row_size - index % row_size;
      const std::int64_t count = rest_of_row < last - index ? rest_of_row : last - index;
      for (std::int64_t i = 0; i < count; ++i, target += ItemBytes) std::memcpy(target, run + i * step, ItemBytes);
      index += count;
    }
    sink.write(scratch.data(), (last - first) * ItemBytes);
  }
}

using WriteElements = void (*)(Sink& sink, const char* data, const Layout& layout);

/// As in NumPy, the file has Fortran order only if the elements are contiguous in that order and not in C order.
NDARRAY_COLD inline void write_npy(Sink& sink, const void* data, const Layout& layout, DType type,
                                   WriteElements write) {
  const Layout transposed = layout.transposed();
  const bool fortran = !layout.contiguous() && transposed.contiguous();
  const std::string header = format_npy_header({npy_descr(type), fortran ? Order::F : Order::C, layout.shape()});
  const auto header_bytes = static_cast<std::int64_t>(header.size());
  sink.expect(header_bytes + layout.size() * item_bytes(type));
  sink.write(header.data(), header_bytes);
  write(sink, static_cast<const char*>(data), fortran ? transposed : layout);
  sink.finish();
}

}  // namespace nd::detail
