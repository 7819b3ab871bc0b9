// xtensor as a contestant: arrays of static rank, on xsimd.
#pragma once

#include <cstddef>
#include <xtensor/containers/xtensor.hpp>
#include <xtensor/core/xmath.hpp>
#include <xtensor/views/xview.hpp>

#include "peers/flat_npy.hpp"

template <class T>
using Vector = xt::xtensor<T, 1>;
template <class T>
using Matrix = xt::xtensor<T, 2>;

template <class Storage, std::size_t Rank>
struct bench::Npy<xt::xtensor_container<Storage, Rank>> {
  using Array = xt::xtensor_container<Storage, Rank>;

  static Array load(const Path& path) { return xt::load_npy<typename Array::value_type>(path.string()); }
  static void save(const Path& path, const Array& array) { save_flat(path, array.data(), array.size()); }
};
