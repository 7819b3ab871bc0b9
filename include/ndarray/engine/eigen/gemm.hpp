// One product of matrices on Eigen, on the calling thread.
#pragma once

#include <ndarray/engine/eigen/core.hpp>
#include <ndarray/engine/reference/gemm.hpp>
#include <ndarray/loop/matrix_copy.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {

namespace eigen {

/// Calls `body` with Eigen's name for the order of a matrix, as a constant.
template <class T, class Body>
void with_order(const DenseMatrix<T>& matrix, const Body& body) {
  if (matrix.by_rows) return body(std::integral_constant<int, Eigen::RowMajor>());
  body(std::integral_constant<int, Eigen::ColMajor>());
}

/// Eigen's choice of block sizes, with the packed blocks in this library's memory.
template <class T>
class Blocking : public Eigen::internal::level3_blocking<T, T> {
 public:
  using Sizes =
      Eigen::internal::gemm_blocking_space<Eigen::RowMajor, T, T, Eigen::Dynamic, Eigen::Dynamic, Eigen::Dynamic>;

  explicit Blocking(const Sizes& sizes)
      : Eigen::internal::level3_blocking<T, T>(sizes),
        left_(sizes.kc() * sizes.mc() * bytes),
        right_(sizes.kc() * sizes.nc() * bytes) {
    this->m_blockA = left_.data<T>();
    this->m_blockB = right_.data<T>();
  }

 private:
  static constexpr std::int64_t bytes = sizeof(T);

  Scratch left_;
  Scratch right_;
};

/// This is the routine behind Eigen's operator*, which would start threads of its own in a program that uses OpenMP.
template <class T>
void gemm(const Gemm<T>& gemm) {
  const DenseMatrix<T> a(gemm.a);
  const DenseMatrix<T> b(gemm.b);
  for (std::int64_t row = 0; row < gemm.rows(); ++row) std::fill_n(&gemm.c(row, 0), gemm.columns(), T{});
  Blocking<T> blocking({gemm.rows(), gemm.columns(), gemm.depth(), 1, true});
  with_order(a, [&](auto left) {
    with_order(b, [&](auto right) {
      using Routine = Eigen::internal::general_matrix_matrix_product<Eigen::Index, T, decltype(left)::value, false, T,
                                                                     decltype(right)::value, false, Eigen::RowMajor, 1>;
      Routine::run(gemm.rows(), gemm.columns(), gemm.depth(), a.data, a.stride, b.data, b.stride, gemm.c.data, 1,
                   gemm.c.row_stride, T{1}, blocking, nullptr);
    });
  });
}

/// For a product with one column, which is contiguous or goes forward.
template <class T>
void gemv(const Gemm<T>& gemm) {
  using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;
  const DenseMatrix<T> a(gemm.a);
  const DenseMatrix<T> b(gemm.b);
  const Eigen::Map<const Vector, 0, Eigen::InnerStride<>> x(b.data, gemm.depth(), Eigen::InnerStride<>(b.stride));
  Eigen::Map<Vector, 0, Eigen::InnerStride<>> y(gemm.c.data, gemm.rows(),
                                                Eigen::InnerStride<>(larger(gemm.c.row_stride, 1)));
  with_order(a, [&](auto order) {
    using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, decltype(order)::value>;
    y.noalias() = Eigen::Map<const Dense, 0, Eigen::OuterStride<>>(a.data, gemm.rows(), gemm.depth(),
                                                                   Eigen::OuterStride<>(a.stride)) *
                  x;
  });
}

}  // namespace eigen

}  // namespace nd::detail::inline NDARRAY_TARGET
