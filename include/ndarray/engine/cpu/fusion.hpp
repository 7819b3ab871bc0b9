// Which parts of a formula share one SIMD loop. A loop has one lane width. A call of another width, or one with no SIMD
// form, runs first over a short chunk, and the loop then reads its values like an input. So does a costly call, which
// may have been computed beforehand.
#pragma once

#include <ndarray/core/batch.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/engine/cast.hpp>
#include <ndarray/engine/formula.hpp>
#include <ndarray/loop/job.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

/// The width of a loop over single elements.
inline constexpr int scalar_loop = -1;

/// Truth values fit a loop of any width, and so have none.
template <class T>
inline constexpr int lane_width = std::same_as<T, bool> ? 0 : static_cast<int>(sizeof(Real<T>));

template <class T, int Width>
using Lanes = std::conditional_t<std::same_as<T, bool>, Mask<Unsigned<static_cast<std::size_t>(Width)>>, Batch<T>>;

/// Not `char` or `long long`, for instance, which are converted first.
template <class T>
concept HasRegister = std::same_as<T, TypeOf<dtype_of<T>>>;

constexpr int first_nonzero(std::initializer_list<int> widths) {
  for (const int width : widths) {
    if (width != 0) return width;
  }
  return 0;
}

/// The conversion of an input to a wider type, which a load can do.
template <class F>
inline constexpr bool widens = false;
template <lane::Reals To, lane::Reals From>
inline constexpr bool widens<Call<Cast<To>, std::index_sequence<0>, Input<From>>> =
    HasRegister<To> && HasRegister<From> && sizeof(From) < sizeof(To) && (Integer<From> || Floating<To>);

template <class F>
struct Fusion {
  static constexpr bool numeric = Number<typename F::value_type>;
  /// The bitwise or of the element sizes that its inputs can have.
  static constexpr unsigned input_sizes = F::inputs > 0 ? sizeof(typename F::value_type) : 0;
  static constexpr int preferred_width = 0;
  static constexpr std::size_t buffer_bytes(int /*width*/) { return 0; }
};

template <class Op, class Indices, class... Args>
struct Fusion<Call<Op, Indices, Args...>> {
  using F = Call<Op, Indices, Args...>;
  using T = typename F::value_type;
  static constexpr bool numeric = (Number<T> && ... && Fusion<Args>::numeric);
  static constexpr unsigned input_sizes = ((F::hoistable ? unsigned{sizeof(T)} : 0U) | ... | Fusion<Args>::input_sizes);

  static constexpr int own_width = first_nonzero({lane_width<T>, lane_width<typename Args::value_type>...});
  static constexpr bool vectorised = widens<F> || requires(const Op& op) {
    requires(HasRegister<T> && ... && HasRegister<typename Args::value_type>);
    requires((lane_width<typename Args::value_type> == 0 || lane_width<typename Args::value_type> == own_width) && ...);
    op(std::declval<Lanes<typename Args::value_type, own_width == 0 ? 1 : own_width>>()...);
  };
  static constexpr int preferred_width = vectorised ? first_nonzero({own_width, Fusion<Args>::preferred_width...}) : 0;
  /// The width of the loop that computes this call, when it is not part of its parent's.
  static constexpr int loop_width = vectorised ? first_nonzero({preferred_width, 1}) : scalar_loop;

  static constexpr bool joins(int width) {
    return vectorised && !F::hoistable && width != scalar_loop && (own_width == 0 || own_width == width);
  }
  static constexpr std::size_t argument_bytes(int width) { return (Fusion<Args>::buffer_bytes(width) + ...); }
  static constexpr std::size_t buffer_bytes(int width) {
    return joins(width) ? argument_bytes(width) : chunk_size * sizeof(T) + argument_bytes(loop_width);
  }
};

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET
