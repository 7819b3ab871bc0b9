#include <ndarray/fft.hpp>

#include "oracle/bind.hpp"

namespace {

using Length = std::optional<std::int64_t>;
using Numbers = std::optional<nd::Shape>;
using nd::fft::Norm;
using oracle::In;

template <const auto& Transform, class... T>
void bind_along_axis(const char* name) {
  oracle::bind<T...>(name, []<class U>(In<U> a, Length n, int axis, Norm norm) {
    return n ? Transform(a, axis, {.n = *n, .norm = norm}) : Transform(a, axis, {.norm = norm});
  });
}

template <const auto& Transform, class... T>
void bind_over_axes(const char* name) {
  oracle::bind<T...>(name, []<class U>(In<U> a, const Numbers& s, const Numbers& axes, Norm norm) {
    const nd::fft::FftnOptions options{.s = s.value_or(nd::Shape()), .norm = norm};
    return axes ? Transform(a, *axes, options) : Transform(a, options);
  });
}

}  // namespace

ORACLE_TOPIC(fft) {
  namespace fft = nd::fft;
  bind_along_axis<fft::fft, complex128, complex64, double, int8_t>("fft");
  bind_along_axis<fft::ifft, complex128, complex64>("ifft");
  bind_along_axis<fft::rfft, double, float, bool>("rfft");
  bind_along_axis<fft::irfft, complex128, complex64, double>("irfft");
  bind_along_axis<fft::hfft, complex128, complex64>("hfft");
  bind_along_axis<fft::ihfft, double, float>("ihfft");
  bind_over_axes<fft::fft2, complex128, complex64, double>("fft2");
  bind_over_axes<fft::ifft2, complex128>("ifft2");
  bind_over_axes<fft::fftn, complex128, complex64>("fftn");
  bind_over_axes<fft::ifftn, complex64>("ifftn");
  bind_over_axes<fft::rfft2, double, float>("rfft2");
  bind_over_axes<fft::irfft2, complex128, complex64>("irfft2");
  bind_over_axes<fft::rfftn, double, float>("rfftn");
  bind_over_axes<fft::irfftn, complex128>("irfftn");
  bind<double>("fftfreq", []<class T>(int64_t n, T d) { return fft::fftfreq(n, {.d = d}); });
  bind<double>("rfftfreq", []<class T>(int64_t n, T d) { return fft::rfftfreq(n, {.d = d}); });
  bind<complex128, int8_t>("fftshift", []<class T>(In<T> a, const Numbers& axes) {
    return axes ? fft::fftshift(a, *axes) : fft::fftshift(a);
  });
  bind<double>("ifftshift", []<class T>(In<T> a, const Numbers& axes) {
    return axes ? fft::ifftshift(a, *axes) : fft::ifftshift(a);
  });
}
