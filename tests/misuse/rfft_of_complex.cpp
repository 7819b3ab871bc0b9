// error: this transform takes real elements
#include <ndarray/fft.hpp>

#include <complex>

auto use(const nd::NDArray<std::complex<double>>& z) {
#ifdef MISUSE
  return nd::fft::rfft(z);
#else
  return nd::fft::fft(z);
#endif
}
