#include <ndarray/fft.hpp>

#include "array_api/kinds.hpp"

namespace oracle {

namespace fft = nd::fft;

template <const auto& Transform>
void along_axis(auto kinds) {
  bind(Transform.name, kinds, []<class T>(In<T> a, Maybe<int64_t> n, int axis, fft::Norm norm) {
    fft::FftOptions options{.norm = norm};
    if (n) options.n = *n;
    return Transform(a, axis, options);
  });
}

template <const auto& Transform>
void over_axes(auto kinds) {
  bind(Transform.name, kinds, []<class T>(In<T> a, Maybe<Shape> lengths, Maybe<Shape> axes, fft::Norm norm) {
    fft::FftnOptions options{.norm = norm};
    if (lengths) options.s = *lengths;
    return axes ? Transform(a, *axes, options) : Transform(a, options);
  });
}

}  // namespace oracle

ORACLE_TOPIC(api_fft) {
  along_axis<fft::fft>(complex_floating);
  along_axis<fft::ifft>(complex_floating);
  along_axis<fft::rfft>(real_floating);
  along_axis<fft::irfft>(complex_floating);
  along_axis<fft::hfft>(complex_floating);
  along_axis<fft::ihfft>(real_floating);
  over_axes<fft::fftn>(complex_floating);
  over_axes<fft::ifftn>(complex_floating);
  over_axes<fft::rfftn>(real_floating);
  over_axes<fft::irfftn>(complex_floating);
  bind("fftfreq", real_floating, []<class T>(int64_t n, double d) { return fft::fftfreq<T>(n, {.d = d}); });
  bind("rfftfreq", real_floating, []<class T>(int64_t n, double d) { return fft::rfftfreq<T>(n, {.d = d}); });
  bind("fftshift", floating,
       []<class T>(In<T> a, Maybe<Shape> axes) { return axes ? fft::fftshift(a, *axes) : fft::fftshift(a); });
  bind("ifftshift", floating,
       []<class T>(In<T> a, Maybe<Shape> axes) { return axes ? fft::ifftshift(a, *axes) : fft::ifftshift(a); });
}
