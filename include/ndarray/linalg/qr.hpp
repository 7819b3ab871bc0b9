// The QR decomposition.
#pragma once

#include <ndarray/linalg/working.hpp>

#include <cstdint>
#include <utility>

namespace nd::linalg {

/// The modes that give different types of result are of different types.
struct QRMode {
  enum Both : std::uint8_t { reduced, complete };
  enum OnlyR : std::uint8_t { r };
  enum Raw : std::uint8_t { raw };
};

struct QROptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  QRMode::Both mode = QRMode::reduced;
};

template <class Mode>
struct QRModeOptions {
  struct Given {
    constexpr Given(Mode /*mode*/) {}
  };
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  Given mode;
};

template <class T>
struct QRResult {
  NDArray<T> Q;
  NDArray<T> R;
};

/// LAPACK's form: `h` is the transpose of R, with the reflectors on the other side of the diagonal.
template <class T>
struct QRRawResult {
  NDArray<T> h;
  NDArray<T> tau;
};

inline namespace NDARRAY_TARGET {

/// Q with orthonormal columns and upper triangular R, whose diagonal is real and has the signs that LAPACK gives it.
template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] QRResult<T> qr(A&& a, const QROptions& options = {}) {
  using namespace detail;
  using W = Working<T>;
  const StackShape shape("qr", a.shape());
  const auto matrices = widened<T>(std::forward<A>(a));
  const std::int64_t inner = options.mode == QRMode::complete ? shape.rows : lesser(shape.rows, shape.columns);
  auto q = shape.each<W>("qr", {shape.rows, inner});
  auto r = shape.each<W>("qr", {inner, shape.columns});
  if (matrices.size() == 0) {
    set_identities(q, shape.batch);
  } else {
    converge("qr", Qr<W>{stack_of(matrices, shape.batch), stack_of(q, shape.batch), stack_of(r, shape.batch), nullptr});
  }
  return {narrowed<T>(std::move(q)), narrowed<T>(std::move(r))};
}

template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] NDArray<T> qr(A&& a, const QRModeOptions<QRMode::OnlyR>& /*options*/) {
  using namespace detail;
  using W = Working<T>;
  const StackShape shape("qr", a.shape());
  const auto matrices = widened<T>(std::forward<A>(a));
  auto r = shape.each<W>("qr", {lesser(shape.rows, shape.columns), shape.columns});
  if (r.size() > 0) converge("qr", Qr<W>{stack_of(matrices, shape.batch), {}, stack_of(r, shape.batch), nullptr});
  return narrowed<T>(std::move(r));
}

template <detail::Decomposable A, class T = detail::Decomposed<A>>
[[nodiscard]] QRRawResult<T> qr(A&& a, const QRModeOptions<QRMode::Raw>& /*options*/) {
  using namespace detail;
  using W = Working<T>;
  const StackShape shape("qr", a.shape());
  const auto matrices = widened<T>(std::forward<A>(a));
  auto h = shape.each<W>("qr", {shape.columns, shape.rows});
  auto tau = shape.each<W>("qr", lesser(shape.rows, shape.columns));
  if (h.size() > 0)
    converge("qr", Qr<W>{stack_of(matrices, shape.batch), {}, transposed(stack_of(h, shape.batch)), tau.data()});
  return {narrowed<T>(std::move(h)), narrowed<T>(std::move(tau))};
}

}  // namespace NDARRAY_TARGET
}  // namespace nd::linalg
