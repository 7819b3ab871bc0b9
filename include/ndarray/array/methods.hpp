// The members of NumPy's ndarray that arrays, views and expressions share. Each forwards to a free function.
#pragma once

#include <ndarray/array/concepts.hpp>
#include <ndarray/array/indexing.hpp>
#include <ndarray/array/iterator.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/core/sort_options.hpp>

#include <cstdint>
#include <utility>

namespace nd::detail {

/// These names stand for the functions in ops/, which argument-dependent lookup finds when a member is used.
namespace later {
void all(), any(), argpartition(), argsort(), cumprod(), cumsum(), diagonal(), dot(), matrix_transpose(), nonzero(),
    partition_in_place(), repeat(), round(), searchsorted(), sort_in_place(), take(), tolist(), trace(), argmax(),
    argmin(), astype(), clip(), conj(), copy(), imag(), max(), mean(), min(), prod(), ravel(), real(), reshape(),
    squeeze(), std(), sum(), swapaxes(), transpose(), var();
}  // namespace later

// A member must know whether its object is const, and whether it has a name. C++20 cannot deduce that, so these macros
// write each member once for each reference qualifier.
// NOLINTBEGIN(bugprone-macro-parentheses)

#define NDARRAY_FORWARD(name, REF, ...)                                   \
  {                                                                       \
    using later::name;                                                    \
    return name(static_cast<Self REF>(*this) __VA_OPT__(, ) __VA_ARGS__); \
  }

#define NDARRAY_METHOD(name, REF, parameters, ...) \
  template <class = Target>                        \
  [[nodiscard]] auto name parameters REF NDARRAY_FORWARD(name, REF __VA_OPT__(, ) __VA_ARGS__)

#define NDARRAY_REDUCTION(name, REF, Scalar, Options)                                  \
  template <class DType = Inferred, class = Target>                                    \
  [[nodiscard]] auto name(const Scalar& options = {}) REF {                            \
    using later::name;                                                                 \
    return name<DType>(static_cast<Self REF>(*this), options);                         \
  }                                                                                    \
  template <class DType = Inferred, std::same_as<Options> O = Options, class = Target> \
  [[nodiscard]] auto name(const O& options) REF {                                      \
    using later::name;                                                                 \
    return name<DType>(static_cast<Self REF>(*this), options);                         \
  }                                                                                    \
  template <class DType = Inferred, AxisList A = Axes, class = Target>                 \
  [[nodiscard]] auto name(const A& axes, const Options& options = {}) REF {            \
    using later::name;                                                                 \
    return name<DType>(static_cast<Self REF>(*this), axes, options);                   \
  }

#define NDARRAY_TYPED_METHOD(name, REF, parameters, ...)           \
  template <class DType = Inferred, Integer... I, class = Target>  \
  [[nodiscard]] auto name parameters REF {                         \
    using later::name;                                             \
    return name<DType>(static_cast<Self REF>(*this), __VA_ARGS__); \
  }

// clang-format off
#define NDARRAY_METHODS(REF)                                                                                           \
  template <BasicIndex... I, class = Target>                                                                           \
  NDARRAY_INLINE decltype(auto) operator()(const I&... indices) REF {                                                  \
    return index(static_cast<Self REF>(*this), indices...);                                                            \
  }                                                                                                                    \
  template <class... I, class = Target>                                                                                \
    requires(!(BasicIndex<std::remove_cvref_t<I>> && ...))                                                             \
  decltype(auto) operator()(I&&... indices) REF {                                                                      \
    return index_by_arrays(static_cast<Self REF>(*this), std::forward<I>(indices)...);                                 \
  }                                                                                                                    \
  template <class I, class = Target>                                                                                   \
    requires(!BasicIndex<std::remove_cvref_t<I>>)                                                                      \
  decltype(auto) operator[](I&& indices) REF {                                                                         \
    return index_by_arrays(static_cast<Self REF>(*this), std::forward<I>(indices));                                    \
  }                                                                                                                    \
  template <BasicIndex I, class = Target>                                                                              \
  NDARRAY_INLINE decltype(auto) operator[](const I& position) REF {                                                    \
    return index(static_cast<Self REF>(*this), position);                                                              \
  }                                                                                                                    \
  template <class = Target>                                                                                            \
  [[nodiscard]] auto item() REF { return only_element(static_cast<Self REF>(*this)); }                                 \
  template <class = Target>                                                                                            \
  [[nodiscard]] auto flat() REF { return Flat(as_view(static_cast<Self REF>(*this))); }                                \
  template <class To, class = Target>                                                                                  \
  [[nodiscard]] auto astype() REF {                                                                                    \
    using later::astype;                                                                                               \
    return astype<To>(static_cast<Self REF>(*this));                                                                   \
  }                                                                                                                    \
  template <int Rank, class = Target>                                                                                  \
  [[nodiscard]] auto tolist() REF {                                                                                    \
    using later::tolist;                                                                                               \
    return tolist<Rank>(static_cast<Self REF>(*this));                                                                 \
  }                                                                                                                    \
  template <class Low, class High, class = Target>                                                                     \
  [[nodiscard]] auto clip(Low&& low, High&& high) REF                                                                  \
    NDARRAY_FORWARD(clip, REF, std::forward<Low>(low), std::forward<High>(high))                                       \
  template <class Other, class = Target>                                                                               \
  [[nodiscard]] auto dot(Other&& other) REF NDARRAY_FORWARD(dot, REF, std::forward<Other>(other))                      \
  template <class = Target>                                                                                            \
  [[nodiscard]] auto flatten(const OrderOptions& options = {}) REF {                                                   \
    return flat_copy(static_cast<Self REF>(*this), options.order);                                                     \
  }                                                                                                                    \
  template <class = Target>                                                                                            \
  [[nodiscard]] auto T() REF NDARRAY_FORWARD(transpose, REF)                                                           \
  NDARRAY_METHOD(transpose, REF, ())                                                                                   \
  NDARRAY_METHOD(transpose, REF, (const Shape& axes), axes)                                                            \
  NDARRAY_METHOD(swapaxes, REF, (Int first, Int second), first, second)                                                \
  NDARRAY_METHOD(squeeze, REF, ())                                                                                     \
  NDARRAY_METHOD(squeeze, REF, (const Shape& axes), axes)                                                              \
  NDARRAY_METHOD(reshape, REF, (const Shape& shape, const ReshapeOptions& options = {}), shape, options)               \
  template <Integer J, Integer... I, class = Target>                                                                   \
  [[nodiscard]] auto reshape(Int first, J second, I... others) REF                                                     \
    NDARRAY_FORWARD(reshape, REF, Shape{first, second, others...})                                                     \
  NDARRAY_METHOD(ravel, REF, (const OrderOptions& options = {}), options)                                              \
  NDARRAY_METHOD(copy, REF, (const OrderOptions& options = {}), options)                                               \
  NDARRAY_METHOD(diagonal, REF, (const DiagonalOptions& options = {}), options)                                        \
  NDARRAY_METHOD(nonzero, REF, ())                                                                                     \
  NDARRAY_METHOD(round, REF, (Int decimals = 0), decimals)                                                             \
  NDARRAY_METHOD(argsort, REF, (const SortOptions& options = {}), options)                                             \
  NDARRAY_METHOD(argpartition, REF, (const Integers& kth, Int axis = -1), kth, axis)                                   \
  NDARRAY_METHOD(take, REF, (const Integers& indices, const IndexModeOptions& options = {}), indices, options)         \
  NDARRAY_TYPED_METHOD(cumsum, REF, (I... axis), axis...)                                                              \
  NDARRAY_TYPED_METHOD(cumprod, REF, (I... axis), axis...)                                                             \
  NDARRAY_TYPED_METHOD(trace, REF, (const DiagonalOptions& options = {}), options)                                     \
  template <Integer I, class = Target>                                                                                 \
  [[nodiscard]] auto argsort(I axis, const SortOptions& options = {}) REF                                              \
    NDARRAY_FORWARD(argsort, REF, axis, options)                                                                       \
  template <Integer I, class = Target>                                                                                 \
  [[nodiscard]] auto take(const Integers& indices, I axis, const IndexModeOptions& options = {}) REF                   \
    NDARRAY_FORWARD(take, REF, indices, axis, options)                                                                 \
  template <Integer... I, class = Target>                                                                              \
  [[nodiscard]] auto repeat(const Integers& counts, I... axis) REF NDARRAY_FORWARD(repeat, REF, counts, axis...)       \
  template <class V, class = Target>                                                                                   \
  [[nodiscard]] auto searchsorted(V&& values, const SearchOptions& options = {}) REF                                   \
    NDARRAY_FORWARD(searchsorted, REF, std::forward<V>(values), options)                                               \
  template <class = Target>                                                                                            \
  void sort(const SortOptions& options = {}) REF NDARRAY_FORWARD(sort_in_place, REF, -1, options)                      \
  template <Integer I, class = Target>                                                                                 \
  void sort(I axis, const SortOptions& options = {}) REF NDARRAY_FORWARD(sort_in_place, REF, axis, options)            \
  template <class = Target>                                                                                            \
  void partition(const Integers& kth, Int axis = -1) REF NDARRAY_FORWARD(partition_in_place, REF, kth, axis)           \
  template <class = Target>                                                                                            \
  [[nodiscard]] auto mT() REF NDARRAY_FORWARD(matrix_transpose, REF)                                                   \
  NDARRAY_METHOD(real, REF, ())                                                                                        \
  NDARRAY_METHOD(imag, REF, ())                                                                                        \
  NDARRAY_METHOD(conj, REF, ())                                                                                        \
  NDARRAY_REDUCTION(sum, REF, ScalarOptions, ReduceOptions)                                                            \
  NDARRAY_REDUCTION(prod, REF, ScalarOptions, ReduceOptions)                                                           \
  NDARRAY_REDUCTION(mean, REF, ScalarOptions, ReduceOptions)                                                           \
  NDARRAY_REDUCTION(var, REF, ScalarVarianceOptions, VarianceOptions)                                                  \
  NDARRAY_REDUCTION(std, REF, ScalarVarianceOptions, VarianceOptions)                                                  \
  NDARRAY_REDUCTION(min, REF, ScalarOptions, ReduceOptions)                                                            \
  NDARRAY_REDUCTION(max, REF, ScalarOptions, ReduceOptions)                                                            \
  NDARRAY_REDUCTION(argmin, REF, ScalarOptions, ReduceOptions)                                                         \
  NDARRAY_REDUCTION(argmax, REF, ScalarOptions, ReduceOptions)                                                         \
  NDARRAY_REDUCTION(all, REF, ScalarOptions, ReduceOptions)                                                            \
  NDARRAY_REDUCTION(any, REF, ScalarOptions, ReduceOptions)
// clang-format on

inline namespace NDARRAY_TARGET {
template <ArrayLike X>
NDArray<ElementOf<X>> flat_copy(X&& x, Order order);
}

template <class Self>
struct Methods {
  NDARRAY_METHODS(&)
  NDARRAY_METHODS(const&)
  NDARRAY_METHODS(&&)

  template <class Unused = void>
  explicit operator bool() const {
    static_assert(never<Unused>, "an array has no single truth value: use nd::any, nd::all, nd::array_equal or item()");
    return false;
  }
};

// NOLINTEND(bugprone-macro-parentheses)
#undef NDARRAY_METHODS
#undef NDARRAY_TYPED_METHOD
#undef NDARRAY_REDUCTION
#undef NDARRAY_METHOD
#undef NDARRAY_FORWARD

}  // namespace nd::detail
