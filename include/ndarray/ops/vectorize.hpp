// A user's function of elements, as an elementwise operation.
#pragma once

#include <ndarray/core/axes.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <type_traits>
#include <utility>

namespace nd {

struct VectorizeOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  /// Lets several threads call the function at once.
  bool parallel = false;
};

namespace detail::inline NDARRAY_TARGET {

template <class Function>
struct UserFunction : Operation {
  static constexpr const char* name = "vectorize";
  static constexpr int cost = 20;
  static constexpr bool opaque = true;

  [[nodiscard]] bool parallel() const { return shared; }

  template <class... T>
    requires(lane::Scalar<T> && ...)
  NDARRAY_STEP auto operator()(const T&... x) const {
    return function(x...);
  }

  mutable Function function;
  bool shared;
};

template <class Function>
struct Vectorized {
  template <class... X>
    requires(sizeof...(X) > 0)
  auto operator()(X&&... x) const {
    constexpr bool callable = requires(Function function, const TypeIn<X>&... elements) {
      requires !std::is_void_v<decltype(function(elements...))>;
    };
    static_assert(callable, "a vectorized function takes one element of each argument, and returns a value");
    if constexpr (callable) {
      return apply_as<TypeIn<X>...>(op, std::forward<X>(x)...);
    } else {
      return Refused();
    }
  }

  UserFunction<Function> op;
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// A function that broadcasts its arguments and fuses with the expression round it. `function` is copied, and is called
/// once for each element of its own arguments' broadcast, in no fixed order. It may throw.
template <std::copy_constructible Function>
[[nodiscard]] detail::Vectorized<Function> vectorize(Function function, const VectorizeOptions& options = {}) {
  return {{{}, std::move(function), options.parallel}};
}

}  // namespace NDARRAY_TARGET
}  // namespace nd
