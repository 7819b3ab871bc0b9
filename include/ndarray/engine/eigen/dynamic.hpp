// The one type of Eigen matrix that the decompositions use, since each further type would be compiled anew.
#pragma once

#include <ndarray/engine/dense.hpp>
#include <ndarray/engine/eigen/core.hpp>

namespace nd::detail::inline NDARRAY_TARGET {
namespace eigen {

template <class T>
using Dynamic = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

template <class T>
Matrix<T> view(Dynamic<T>& m) {
  return {m.data(), m.rows(), m.cols(), 1, m.rows()};
}

template <class T>
Matrix<const T> view(const Dynamic<T>& m) {
  return {m.data(), m.rows(), m.cols(), 1, m.rows()};
}

template <class T>
Matrix<T> assign(Dynamic<T>& to, const Matrix<const T>& from) {
  to.resize(from.rows, from.columns);
  dense::copy(view(to), from);
  return view(to);
}

}  // namespace eigen
}  // namespace nd::detail::inline NDARRAY_TARGET
