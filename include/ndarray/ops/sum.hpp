// Sums, products, means and variances.
#pragma once

#include <ndarray/ops/complex.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/operators.hpp>
#include <ndarray/ops/power.hpp>
#include <ndarray/ops/reduction.hpp>
#include <ndarray/ops/select.hpp>

#include <cmath>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

/// Small integers add up in 64 bits.
template <class T>
using Widened = std::conditional_t<kind_of<T> == Kind::natural, std::uint64_t,
                                   std::conditional_t<std::integral<T>, std::int64_t, T>>;

template <class Op>
struct Accumulate {
  static constexpr bool reduces_once = true;

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    using T = Chosen<DType, Widened<ElementOf<X>>>;
    if constexpr (Half<T>) {
      return computed(cast_to<T>(run<float>(std::forward<X>(x), to)));
    } else if constexpr (std::same_as<ElementOf<X>, bool> && std::same_as<T, std::int64_t> && std::same_as<Op, Add>) {
      return reduce<bool>(CountTrue(), std::forward<X>(x), to, 0).value;
    } else if constexpr (std::same_as<T, bool>) {
      return reduce<bool>(Fold<Extreme<std::same_as<Op, Add>>>(), std::forward<X>(x), to, Op::template identity<T>())
          .value;
    } else {
      using Plain = TypeOf<dtype_of<T>>;
      return reduce<Plain>(Fold<Op>(), std::forward<X>(x), to, Op::template identity<Plain>()).value;
    }
  }
};

using Sum = Accumulate<Add>;
using Product = Accumulate<Multiply>;

template <class DType, class X>
struct MeanType : std::type_identity<Chosen<DType, Quotient<ElementOf<X>>>> {
  static_assert(!std::integral<Chosen<DType, double>>,
                "the dtype of a mean, a variance or a norm is floating or complex");
};

struct Mean {
  static constexpr bool reduces_once = true;

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to) {
    using T = typename MeanType<DType, X>::type;
    if constexpr (Half<T>) {
      return computed(cast_to<T>(run<float>(std::forward<X>(x), to)));
    } else {
      auto sum = reduce<T>(Fold<Add>(), std::forward<X>(x), to, T{});
      sum.value /= static_cast<Real<T>>(sum.count);
      return std::move(sum.value);
    }
  }
};

template <bool Root>
struct Spread {
  static constexpr bool reduces_once = true;

  template <class DType, class X, class To>
    requires Half<typename MeanType<DType, X>::type>
  static auto run(X&& x, const To& to, double ddof) {
    return computed(cast_to<typename MeanType<DType, X>::type>(run<float>(std::forward<X>(x), to, ddof)));
  }

  template <class DType, class X, class To>
  static auto run(X&& x, const To& to, double ddof) {
    using T = Real<typename MeanType<DType, X>::type>;
    auto [value, count] = squared_deviations<T>(std::forward<X>(x), to);
    const double freedom = static_cast<double>(count) - ddof;
    const auto divisor = static_cast<T>(freedom < 0 ? 0 : freedom);
    if constexpr (std::same_as<To, ToScalar>) {
      return Root ? std::sqrt(value / divisor) : value / divisor;
    } else if constexpr (Root) {
      return std::move(value.assign(nd::sqrt(value / divisor)));
    } else {
      return std::move(value /= divisor);
    }
  }

  template <class T, class X, class To>
  static auto squared_deviations(X&& x, const To& to) {
    if constexpr (!Complex<ElementOf<X>>) {
      return reduce<T>(SquaredDeviations(), std::forward<X>(x), to, T{});
    } else if constexpr (requires { requires decltype(x.node)::Formula::opaque; }) {
      return squared_deviations<T>(stored(std::forward<X>(x)), to);
    } else {
      refuse_named_lazy<X>();
      auto parts = squared_deviations<T>(nd::real(nd::lazy(x)), to);
      parts.value += squared_deviations<T>(nd::imag(nd::lazy(x)), to).value;
      return parts;
    }
  }
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_REDUCTION(sum, Sum)
NDARRAY_REDUCTION(prod, Product)
NDARRAY_REDUCTION(mean, Mean)
NDARRAY_REDUCTION_WITH(var, Spread<false>, ScalarVarianceOptions, VarianceOptions)
NDARRAY_REDUCTION_WITH(std, Spread<true>, ScalarVarianceOptions, VarianceOptions)

}  // namespace NDARRAY_TARGET
}  // namespace nd
