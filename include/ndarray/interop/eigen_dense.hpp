// Eigen's dense objects as arrays: nd::borrow shares one, nd::adopt takes one over, and nd::array copies any.
#pragma once

#include <ndarray/array/borrow.hpp>
#include <ndarray/array/foreign.hpp>
#include <ndarray/engine/eigen/core.hpp>
#include <ndarray/interop/eigen_map.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/parts.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail {

/// The type behind a reference to one of Eigen's bases, such as `const Eigen::MatrixBase<Derived>&`.
template <EigenObject X>
using EigenType = std::remove_cvref_t<decltype(std::declval<X&>().derived())>;

template <class X>
concept EigenSparse =
    EigenObject<X> && std::same_as<typename Eigen::EigenBase<EigenType<X>>::StorageKind, Eigen::Sparse>;

template <class X>
concept EigenDense = EigenObject<X> && std::derived_from<EigenType<X>, Eigen::DenseBase<EigenType<X>>>;

/// Its elements lie in memory, at fixed strides. In Eigen 3.4 an IndexedView has the flag, but no address.
template <class X>
concept EigenStored = EigenDense<X> && (EigenType<X>::Flags & Eigen::DirectAccessBit) != 0 &&
                      requires(const EigenType<X>& x) { x.data(); };

/// A Matrix or an Array.
template <class X>
concept EigenOwner = EigenDense<X> && std::derived_from<EigenType<X>, Eigen::PlainObjectBase<EigenType<X>>>;

template <EigenObject X>
using EigenPointee = std::conditional_t<EigenStored<X> && !std::is_const_v<std::remove_reference_t<X>> &&
                                            Eigen::internal::is_lvalue<EigenType<X>>::value,
                                        typename EigenType<X>::Scalar, const typename EigenType<X>::Scalar>;

template <class Plain, int Outer, int Inner>
const Hold* hold_inside(const Eigen::Map<Plain, Eigen::Unaligned, held::Stride<Outer, Inner>>& map) {
  struct Opened : std::remove_cvref_t<decltype(map)> {
    static auto stride_member() { return &Opened::m_stride; }  // It is protected.
  };
  return &(map.*Opened::stride_member()).hold;
}

/// The hold of the nd::EigenMap of which `x` is a block or a transpose, and otherwise nullptr.
template <class X>
auto hold_inside(const X& x) {
  if constexpr (requires { x.nestedExpression(); }) {
    return hold_inside(x.nestedExpression());
  } else {
    return nullptr;
  }
}

template <class X>
concept EigenHeld = EigenStored<X> && std::is_pointer_v<decltype(hold_inside(std::declval<const EigenType<X>&>()))>;

/// Vectors have one axis.
template <class X>
Shape eigen_shape(const X& x) {
  return X::RowsAtCompileTime == 1 || X::ColsAtCompileTime == 1 ? Shape(x.rows() * x.cols())
                                                                : Shape{x.rows(), x.cols()};
}

/// A diagonal's own innerStride() assumes that its matrix has an inner stride of one, and wrappers pass that on.
template <class Matrix, int Offset>
Eigen::Index vector_stride(const Eigen::Diagonal<Matrix, Offset>& x) {
  return x.nestedExpression().rowStride() + x.nestedExpression().colStride();
}

/// Such as a Transpose or an ArrayWrapper.
template <class X>
inline constexpr bool is_wrapper = false;
template <template <class> class Wrapper, class Inner>
inline constexpr bool is_wrapper<Wrapper<Inner>> = true;

template <class X>
Eigen::Index vector_stride(const X& x) {
  if constexpr (is_wrapper<X> && requires { x.nestedExpression(); }) {
    return vector_stride(x.nestedExpression());
  } else {
    return x.innerStride();
  }
}

template <class T, class X>
View<T> view_of_eigen(const char* function, const Hold& owner, const X& x) {
  T* const first = x.size() == 0 ? nullptr : const_cast<T*>(x.data());
  if constexpr (X::IsVectorAtCompileTime) {
    return foreign_view(function, owner, first, x.size(), vector_stride(x));
  } else {
    return foreign_view(function, owner, first, {x.rows(), x.cols()}, {x.rowStride(), x.colStride()});
  }
}

inline namespace NDARRAY_TARGET {

template <class T, EigenObject X>
  requires(!EigenSparse<X>)
auto import_array(ImportAs<T> as, const X& object) {
  using Source = EigenType<X>;
  using Scalar = typename Source::Scalar;
  const Source& x = object.derived();
  if constexpr (EigenStored<X>) {
    // Planning the library's copy takes as long as copying some hundreds of elements.
    if (x.size() > 256 || x.size() == 0) return nd::array<T>(view_of_eigen<const Scalar>("array", {}, x));
    auto values = new_array<Chosen<T, Scalar>>("array", eigen_shape(x));
    auto* out = values.data();
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      for (Eigen::Index column = 0; column < x.cols(); ++column) *out++ = cast<Chosen<T, Scalar>>(x.coeff(row, column));
    }
    return values;
  } else if constexpr (!EigenDense<X>) {
    return import_array(as, Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>(x));
  } else if constexpr (Source::IsVectorAtCompileTime || Source::PlainObject::IsRowMajor) {
    auto values = new_array<Scalar>("array", eigen_shape(x));
    using Plain = typename Source::PlainObject;
    Eigen::Map<Plain>(values.data(), x.rows(), x.cols()).matrix().noalias() = x.matrix();
    return converted<Chosen<T, Scalar>>(std::move(values), Order::C);
  } else {
    // Eigen is fast only in the expression's own order, and the library's copy transposes in tiles.
    return import_array(as, x.eval());
  }
}

}  // namespace NDARRAY_TARGET
}  // namespace detail

/// A view of a named Matrix, Array, Map, Ref, block or transpose, whose elements the caller keeps alive and in place.
/// Whatever comes from nd::to_eigen needs neither a name nor that care.
template <detail::EigenObject X>
[[nodiscard]] View<detail::EigenPointee<X>> borrow(X&& x) {
  using namespace detail;
  if constexpr (!EigenStored<X>) {
    static_assert(never<X>, "this Eigen object has no dense elements in memory to share: copy it with nd::array");
    return {};
  } else if constexpr (EigenHeld<X>) {
    return view_of_eigen<EigenPointee<X>>("borrow", *hold_inside(x.derived()), x.derived());
  } else {
    static_assert(std::is_lvalue_reference_v<X>,
                  "a view of a temporary could dangle: give it a name first, or hand a matrix over with nd::adopt");
    return view_of_eigen<EigenPointee<X>>("borrow", {}, x.derived());
  }
}

/// A view that takes over a Matrix or an Array, by moving it.
template <detail::EigenObject X>
[[nodiscard]] auto adopt(X&& x) {
  using namespace detail;
  using T = typename EigenType<X>::Scalar;
  static_assert(EigenOwner<X>,
                "only a dense Matrix or Array owns its elements: use nd::borrow, or copy with nd::array");
  static_assert(!EigenOwner<X> || Expendable<X>,
                "nd::adopt takes the matrix over: pass a non-const one with std::move, or copy it with nd::array");
  if constexpr (EigenOwner<X> && Expendable<X>) {
    const Adopted<EigenType<X>> adopted(std::move(x.derived()));
    return view_of_eigen<T>("adopt", adopted.hold(), adopted.get());
  } else {
    return View<T>();
  }
}

}  // namespace nd
