// .npy output for the C++ peers. Results are compared flat, in C order.
#pragma once

#include <array>
#include <cstddef>
#include <xtensor/containers/xadapt.hpp>
#include <xtensor/io/xnpy.hpp>

#include "support/workload.hpp"

namespace bench {

template <class T>
void save_flat(const Path& path, const T* data, std::size_t size) {
  xt::dump_npy(path.string(), xt::adapt(data, size, xt::no_ownership(), std::array{size}));
}

template <>
struct Npy<float> {
  static void save(const Path& path, float value) { save_flat(path, &value, 1); }
};

}  // namespace bench
