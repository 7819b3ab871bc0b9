// The library as a contestant.
#pragma once

#include <ndarray/io.hpp>
#include <ndarray/ndarray.hpp>

#include "support/workload.hpp"

using Floats = nd::NDArray<float>;
using Doubles = nd::NDArray<double>;

template <class T>
struct bench::Npy<nd::NDArray<T>> {
  static nd::NDArray<T> load(const Path& path) { return nd::load<T>(path.string()); }
  static void save(const Path& path, const nd::NDArray<T>& array) { nd::save(path.string(), array); }
};

template <>
struct bench::Npy<float> {
  static void save(const Path& path, float value) { nd::save(path.string(), Floats{value}); }
};
