// Eigen as a contestant: row-major arrays of run-time size.
#pragma once

#include <Eigen/Core>
#include <cstddef>

#include "peers/flat_npy.hpp"

template <class T>
using Vector = Eigen::Array<T, Eigen::Dynamic, 1>;
template <class T>
using Row = Eigen::Array<T, 1, Eigen::Dynamic>;
template <class T>
using Matrix = Eigen::Array<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class T, int Rows, int Columns, int Options>
struct bench::Npy<Eigen::Array<T, Rows, Columns, Options>> {
  using Array = Eigen::Array<T, Rows, Columns, Options>;

  /// The file's last axis gives the columns, and all the others the rows.
  static Array load(const Path& path) {
    const auto file = xt::load_npy<T>(path.string());
    const auto columns = static_cast<Eigen::Index>(Columns == 1 ? 1 : file.shape().back());
    return Eigen::Map<const Array>(file.data(), static_cast<Eigen::Index>(file.size()) / columns, columns);
  }

  static void save(const Path& path, const Array& array) {
    save_flat(path, array.data(), static_cast<std::size_t>(array.size()));
  }
};
