// The parts of complex numbers.
#pragma once

#include <ndarray/ops/math.hpp>
#include <ndarray/ops/ufunc.hpp>

#include <cstdint>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

struct Conjugate : CountingUfunc {
  static constexpr const char* name = "conj";
  template <lane::Numbers V>
  NDARRAY_STEP V operator()(const V& x) const {
    if constexpr (lane::Complexes<V>) {
      return V(x.real(), lane::negate(x.imag()));
    } else {
      return x;
    }
  }
};

template <bool Imaginary>
struct ComplexPart : Ufunc {
  static constexpr const char* name = Imaginary ? "imag" : "real";
  template <class T>
  static constexpr bool ignores = Imaginary && (std::integral<T> || Floating<T>);

  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    if constexpr (lane::Complexes<V>) {
      return Imaginary ? x.imag() : x.real();
    } else {
      return Imaginary ? lane::constant<V>(0) : x;
    }
  }
};

struct Angle : InexactUfunc {
  static constexpr const char* name = "angle";
  static constexpr int cost = Atan2::cost;
  template <lane::Numbers V>
  NDARRAY_STEP auto operator()(const V& x) const {
    return Atan2()(ComplexPart<true>()(x), ComplexPart<false>()(x));
  }
};

/// A view where the part is in memory, so that it can be written; otherwise an expression.
template <bool Imaginary, class X>
auto complex_part(X&& x) {
  if constexpr (Stored<X> && Complex<TypeIn<X>>) {
    using Component = std::conditional_t<Writable<X>, Real<ElementOf<X>>, const Real<ElementOf<X>>>;
    const Layout& whole = layout_of(x);
    Layout layout;
    for (int axis = 0; axis < whole.rank(); ++axis) layout.append(whole.extent(axis), 2 * whole.stride(axis));
    Component* first = reinterpret_cast<Component*>(x.data()) + (Imaginary && x.size() > 0 ? 1 : 0);
    return Access::make<View<Component>>(Access::hold(x), first, std::move(layout));
  } else if constexpr (Stored<X> && !Imaginary) {
    return as_view(x);
  } else {
    return detail::apply<ComplexPart<Imaginary>>(std::forward<X>(x));
  }
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

NDARRAY_UNARY(conj, Conjugate)
NDARRAY_UNARY(conjugate, Conjugate)
NDARRAY_UNARY(angle, Angle)

template <ArrayOrNumber X>
[[nodiscard]] auto real(X&& x) {
  return detail::complex_part<false>(std::forward<X>(x));
}

template <ArrayOrNumber X>
[[nodiscard]] auto imag(X&& x) {
  return detail::complex_part<true>(std::forward<X>(x));
}

}  // namespace NDARRAY_TARGET
}  // namespace nd
