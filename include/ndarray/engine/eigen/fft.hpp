// The reference Fourier transform: Eigen's complex forward one, in double, a line at a time.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/engine/eigen/core.hpp>
#include <ndarray/engine/engines.hpp>
#include <ndarray/loop/fourier.hpp>

#include <complex>
#include <cstdint>
#include <numbers>
#include <unsupported/Eigen/FFT>

namespace nd::detail::inline NDARRAY_TARGET {

/// Eigen's transform crashes on length 1, and takes time in proportion to the length's largest prime factor. Where that
/// is large, this is Bluestein's convolution with a chirp, at a power of two.
template <class R>
class EigenTransform {
 public:
  using Vector = Eigen::Matrix<std::complex<R>, Eigen::Dynamic, 1>;

  explicit EigenTransform(std::int64_t n) {
    if (n > std::int64_t{1} << 28) fail<ValueError>({"fft: length ", n, " is over the reference engine's 2^28"});
    std::int64_t rest = n;
    for (std::int64_t factor = 2; factor < 32; ++factor) {
      while (rest % factor == 0) rest /= factor;
    }
    if (rest == 1) return;
    std::int64_t padded = 1;
    while (padded < 2 * n) padded *= 2;
    chirp_.resize(n);
    Vector filter = Vector::Zero(padded);
    for (std::int64_t k = 0; k < n; ++k) {
      const std::int64_t phase = (k * k + n) % (2 * n) - n;
      chirp_[k] = std::polar(R{1}, -std::numbers::pi_v<R> * static_cast<R>(phase) / static_cast<R>(n));
      filter[k] = filter[(padded - k) % padded] = std::conj(chirp_[k]) / static_cast<R>(padded);
    }
    spectrum_ = direct(filter);
  }

  Vector operator()(const Vector& line) {
    if (chirp_.size() == 0) return direct(line);
    Vector padded = Vector::Zero(spectrum_.size());
    padded.head(line.size()) = line.cwiseProduct(chirp_);
    padded = direct(direct(padded).cwiseProduct(spectrum_).conjugate());
    return padded.head(line.size()).conjugate().cwiseProduct(chirp_);
  }

 private:
  Vector direct(const Vector& line) {
    Vector result = line;
    if (line.size() > 1) eigen_.fwd(result.data(), line.data(), line.size());
    return result;
  }

  Eigen::FFT<R> eigen_;
  Vector chirp_;
  Vector spectrum_;
};

template <class In, class Out>
void fft_on(ReferenceEngine /*engine*/, const Fourier& fourier, const Lines<In, Out>& lines) {
  using Transform = EigenTransform<Promote<Real<In>, double>>;
  const std::int64_t n = fourier.length;
  Transform transform(n);
  for (std::int64_t matrix = 0; matrix < lines.in.size(); ++matrix) {
    const Matrix<const In> in = lines.in[matrix];
    const Matrix<Out> out = lines.out[matrix];
    for (std::int64_t row = 0; row < in.rows; ++row) {
      typename Transform::Vector line = Transform::Vector::Zero(n);
      for (std::int64_t j = 0; j < in.columns && j < fourier.count<In, Out>(); ++j) {
        line[j] = in(row, j);
        if (!Complex<Out>) line[(n - j) % n] = 2 * j % n == 0 ? line[j].real() : std::conj(line[j]);
      }
      line = transform(line);
      for (std::int64_t k = 0; k < out.columns; ++k) {
        const std::complex<double> value = line[fourier.inverse ? (n - k) % n : k] * fourier.scale;
        if constexpr (Complex<Out>) {
          out(row, k) = static_cast<Out>(!Complex<In> && 2 * k % n == 0 ? value.real() : value);
        } else {
          out(row, k) = static_cast<Out>(value.real());
        }
      }
    }
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET
