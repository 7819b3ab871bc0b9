// Finds the tones in a noisy signal: a window, a real transform, and the peaks that stand clear of the noise.
#include <ndarray/fft.hpp>
#include <ndarray/random.hpp>

#include <cstdint>
#include <exception>
#include <iomanip>
#include <iostream>

using nd::_, nd::slice;

namespace {

constexpr double sample_rate = 8000;

/// Two seconds of three tones, in noise that is stronger than any of them.
nd::NDArray<double> record() {
  const std::int64_t n = 16'000;
  const nd::NDArray phase = nd::arange(n) * (2 * nd::pi / sample_rate);
  nd::random::Generator rng(42);
  return nd::sin(440 * phase) + 0.5 * nd::sin(1250 * phase) + 0.25 * nd::cos(3100 * phase) +
         rng.standard_normal<double>({n});
}

/// The amplitude at each frequency. The window keeps a tone from leaking into distant ones.
nd::NDArray<double> amplitudes(const nd::NDArray<double>& signal) {
  const nd::NDArray window = nd::hanning(signal.size());
  // Half of a tone lies at its negative frequency, which rfft leaves out.
  return nd::abs(nd::fft::rfft(signal * window)) * (2 / nd::sum(window));
}

/// The positions of the values that are above `threshold` and above both their neighbours.
nd::NDArray<std::int64_t> peaks(const nd::NDArray<double>& values, double threshold) {
  const auto inner = values(slice(1, -1));
  return nd::flatnonzero(inner > threshold && inner > values(slice(_, -2)) && inner >= values(slice(2, _))) + 1;
}

}  // namespace

int main() try {
  const nd::NDArray signal = record();
  const nd::NDArray amplitude = amplitudes(signal);
  const nd::NDArray frequency = nd::fft::rfftfreq(signal.size(), {.d = 1 / sample_rate});

  // Nearly all the frequencies hold only noise, so the median measures it.
  const double noise = nd::median(amplitude);
  const nd::NDArray found = peaks(amplitude, 6 * noise);

  std::cout << std::fixed << std::setprecision(3) << "noise floor: " << noise << '\n';
  for (const std::int64_t peak : found) {
    std::cout << std::setprecision(1) << std::setw(7) << frequency(peak) << " Hz, amplitude " << std::setprecision(2)
              << amplitude(peak) << '\n';
  }
  std::cout << found.size() << " tones in " << signal.size() << " samples\n";
} catch (const std::exception& error) {
  std::cerr << "spectrum: " << error.what() << '\n';
  return 1;
}
