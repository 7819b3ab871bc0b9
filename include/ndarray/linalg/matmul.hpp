// Products of stacks of matrices and vectors.
#pragma once

#include <ndarray/engine/gemm.hpp>
#include <ndarray/linalg/stacks.hpp>
#include <ndarray/ops/cast.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/lists.hpp>
#include <ndarray/ops/sum.hpp>

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// The type in which a product of T is computed. Small integers wrap just as well afterwards, and a sum of truths is
/// true unless it is zero.
template <class T>
using ProductType = std::conditional_t<GemmElement<T>, T, std::conditional_t<Integer<T>, std::int32_t, float>>;

/// The type of a product. A scalar counts as an array, as in NumPy.
template <class... X>
using ProductOf = typename Common<AsArray<X>...>::type;

template <class X>
concept Numeric = ArrayOrNumber<X> && Number<TypeIn<X>>;
template <class X>
concept NumericArray = ArrayLike<X> && Numeric<X>;

template <class T, class X>
View<const ProductType<T>> factor(X&& x) {
  return view_as<ProductType<T>>(std::forward<X>(x));
}

template <class T>
NDArray<T> product_as(NDArray<ProductType<T>> product) {
  if constexpr (GemmElement<T>) {
    return product;
  } else {
    return nd::astype<T>(product);
  }
}

/// Which factors are stacks of vectors, and not of matrices.
struct Vectors {
  bool a;
  bool b;
};

/// A vector is a row.
template <class T>
Stack<const T> stack_of_factor(const View<const T>& x, bool vectors, const Shape& batch) {
  if (!vectors) return stack_of(x, batch);
  const Layout& layout = layout_of(x);
  return {{x.data(), 1, layout.extent(x.ndim() - 1), 0, layout.stride(x.ndim() - 1)}, batch_layout(layout, 1, batch)};
}

/// If every matrix has the same right factor, and all their rows are evenly spaced, they make one tall matrix.
template <class T>
void join_rows(Gemms<T>& gemms) {
  if (gemms.size() == 1 || !gemms.b.batch.regular() || gemms.b.batch.offset_of(1) != 0) return;
  Layout rows = gemms.a.batch;
  rows.append(gemms.a.first.rows, gemms.a.first.row_stride);
  if (!rows.regular()) return;
  gemms.a.first.rows = gemms.c.first.rows = rows.size();
  gemms.a.first.row_stride = rows.offset_of(1);
  gemms.a.batch = gemms.b.batch = gemms.c.batch = Layout();
}

template <class T>
bool is_symmetric(const Gemm<T>& gemm) {
  const Matrix<const T> turned = gemm.b.transposed();
  return gemm.a.data == turned.data && gemm.a.rows == turned.rows && gemm.a.row_stride == turned.row_stride &&
         gemm.a.column_stride == turned.column_stride;
}

/// A matrix times its transpose. It computes bands of columns down to the diagonal, and mirrors them.
template <class T>
void multiply_symmetric(const Gemm<T>& gemm) {
  const std::int64_t band = larger(gemm.rows() / 512, 1) * 64;
  for (std::int64_t first = 0; first < gemm.rows(); first += band) {
    const std::int64_t width = lesser(band, gemm.rows() - first);
    const Gemm<T> part = gemm.block(0, first, first + width, width);
    ArrayEx::gemm(part.a, part.b, part.c);
    copy_matrix(gemm.c.block(first, 0, width, first), part.c.block(0, 0, first, width).transposed());
    for (std::int64_t row = first; row < first + width; ++row) {
      for (std::int64_t column = first; column < row; ++column) gemm.c(row, column) = gemm.c(column, row);
    }
  }
}

template <class T>
NDARRAY_NOINLINE NDArray<T> multiply_stacks(const char* function, const View<const T>& a, const View<const T>& b,
                                            Vectors vectors = {}, const Destination* destination = nullptr) {
  Shape shape = leading_axes(function, a.shape(), vectors.a ? 1 : 2);
  if (!broadcast_with(shape, leading_axes(function, b.shape(), vectors.b ? 1 : 2))) {
    fail<ShapeError>({function, ": the leading axes of shapes ", a.shape(), " and ", b.shape(), " do not broadcast"});
  }
  checked_size(function, shape);
  Gemms<T> gemms{stack_of_factor(a, vectors.a, shape), stack_of_factor(b, vectors.b, shape), {}};
  if (vectors.b) gemms.b.first = gemms.b.first.transposed();
  const std::int64_t rows = gemms.a.first.rows;
  const std::int64_t columns = gemms.b.first.columns;
  if (gemms.a.first.columns != gemms.b.first.rows) {
    fail<ShapeError>({function, ": shapes ", a.shape(), " and ", b.shape(),
                      " do not align: the summed axes have lengths ", gemms.a.first.columns, " and ",
                      gemms.b.first.rows});
  }
  if (!vectors.a) shape.push_back(rows);
  if (!vectors.b) shape.push_back(columns);
  const Operand inputs[]{operand_of(a), operand_of(b)};
  auto result = result_in<T>(destination, function, shape, inputs, 2);
  if (result.size() == 0 || a.size() == 0) {
    std::fill_n(result.data(), result.size(), T{});
    return result;
  }
  gemms.c.first = row_major(result.data(), rows, columns);
  gemms.c.batch.append(gemms.a.size(), rows * columns);
  join_rows(gemms);
  if (gemms.size() == 1 && rows >= 32 && is_symmetric(gemms[0])) {
    multiply_symmetric(gemms[0]);
  } else {
    ArrayEx::gemm(gemms);
  }
  return result;
}

/// A product in the type of its factors, built in the destination where it can be.
template <class A, class B, class T = ProductOf<A, B>>
NDArray<T> stack_product(const char* function, A&& a, B&& b, Vectors vectors,
                         const Destination* destination = nullptr) {
  return product_as<T>(multiply_stacks(function, factor<T>(std::forward<A>(a)), factor<T>(std::forward<B>(b)), vectors,
                                       GemmElement<T> ? destination : nullptr));
}

template <class A, class B, class T>
View<T> stack_product(const char* function, A&& a, B&& b, Vectors vectors, const Out<T>& out) {
  const Destination destination(out);
  return deliver(function, stack_product(function, std::forward<A>(a), std::forward<B>(b), vectors, &destination), out);
}

/// The complex conjugate, at no cost for other types.
template <ArrayLike X>
decltype(auto) conjugated(X&& x) {
  if constexpr (Complex<ElementOf<X>>) {
    return nd::conj(std::forward<X>(x));
  } else {
    return std::forward<X>(x);
  }
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Python's `a @ b`. The last two axes are matrices, and the others broadcast. A vector is a row on the left and a
/// column on the right, and its axis is not in the result.
template <detail::NumericArray A, detail::NumericArray B>
[[nodiscard]] NDArray<detail::ProductOf<A, B>> matmul(A&& a, B&& b) {
  const detail::Vectors vectors{a.ndim() < 2, b.ndim() < 2};
  return detail::stack_product("matmul", std::forward<A>(a), std::forward<B>(b), vectors);
}

template <detail::NumericArray A, detail::NumericArray B, class T>
View<T> matmul(A&& a, B&& b, const Out<T>& out) {
  const detail::Vectors vectors{a.ndim() < 2, b.ndim() < 2};
  return detail::stack_product("matmul", std::forward<A>(a), std::forward<B>(b), vectors, out);
}

/// A stack of matrices times a stack of vectors.
template <detail::NumericArray A, detail::NumericArray B>
[[nodiscard]] NDArray<detail::ProductOf<A, B>> matvec(A&& a, B&& b) {
  return detail::stack_product("matvec", std::forward<A>(a), std::forward<B>(b), {false, true});
}

template <detail::NumericArray A, detail::NumericArray B, class T>
View<T> matvec(A&& a, B&& b, const Out<T>& out) {
  return detail::stack_product("matvec", std::forward<A>(a), std::forward<B>(b), {false, true}, out);
}

/// A stack of vectors, conjugated, times a stack of matrices.
template <detail::NumericArray A, detail::NumericArray B>
[[nodiscard]] NDArray<detail::ProductOf<A, B>> vecmat(A&& a, B&& b) {
  return detail::stack_product("vecmat", detail::conjugated(std::forward<A>(a)), std::forward<B>(b), {true, false});
}

template <detail::NumericArray A, detail::NumericArray B, class T>
View<T> vecmat(A&& a, B&& b, const Out<T>& out) {
  return detail::stack_product("vecmat", detail::conjugated(std::forward<A>(a)), std::forward<B>(b), {true, false},
                               out);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd
