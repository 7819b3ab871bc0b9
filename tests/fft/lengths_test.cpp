// Many lengths and layouts against the definition in long double, and the cache of plans under threads.
#include <catch2/catch_template_test_macros.hpp>
#include <ndarray/fft.hpp>

#include <atomic>
#include <numbers>
#include <random>
#include <thread>

#include "support/expect.hpp"

namespace {

namespace fft = nd::fft;
using C = std::complex<double>;
using Exact = std::complex<long double>;

template <class E>
nd::NDArray<E> noise(const nd::Shape& shape) {
  using T = nd::detail::Real<E>;
  auto array = nd::empty<E>(shape);
  std::minstd_rand bits(static_cast<unsigned>(array.size()));
  std::generate_n(reinterpret_cast<T*>(array.data()), array.size() * (nd::Complex<E> ? 2 : 1),
                  [&] { return std::uniform_real_distribution<T>(-1, 1)(bits); });
  return array;
}

/// Sums the terms of a transform of length n by its definition.
class Definition {
 public:
  explicit Definition(int64_t n) : n_(n) {
    for (int64_t k = 0; k < n; ++k) roots_.push_back(std::polar(1.0L, -2 * std::numbers::pi_v<long double> * k / n));
  }

  /// The error of the last line of `out`, in epsilons, over 16 terms or more and relative to a typical term.
  template <class In, class Out>
  double error(const nd::NDArray<In>& in, const nd::NDArray<Out>& out, int axis, bool inverse) const {
    const auto last_line = [&]<class E>(const nd::NDArray<E>& array) {
      const int64_t step = array.strides()[axis];
      std::vector<Exact> line;
      for (int64_t back = array.shape()[axis] - 1; back >= 0; --back)
        line.emplace_back(array.data()[array.size() - 1 - back * step]);
      return line;
    };
    std::vector<Exact> samples = last_line(in);
    const std::vector<Exact> terms = last_line(out);
    for (int64_t j = std::ssize(samples); j < n_; ++j) samples.push_back(std::conj(samples.begin()[n_ - j]));
    long double typical = 0;
    for (const Exact& sample : samples) typical += std::norm(sample);
    long double squares = 0;
    int count = 0;
    for (int64_t k = 0; k < std::ssize(terms); k += std::max<int64_t>(1, std::ssize(terms) / 16 - 1), ++count) {
      const Exact exact = term(samples, inverse ? (n_ - k) % n_ : k);
      squares += std::norm(terms.begin()[k] - (nd::Complex<Out> ? exact : exact.real()));
    }
    return static_cast<double>(std::sqrt(squares / count / typical) /
                               std::numeric_limits<nd::detail::Real<In>>::epsilon());
  }

 private:
  /// Compensated, since long double may be no wider than double.
  [[nodiscard]] Exact term(const std::vector<Exact>& samples, int64_t k) const {
    Exact sum;
    Exact lost;
    int64_t power = 0;
    for (const Exact& sample : samples) {
      const Exact part = sample * roots_.begin()[power] - lost;
      lost = sum + part - sum - part;
      sum += part;
      power = (power + k) % n_;
    }
    return sum;
  }

  int64_t n_;
  std::vector<Exact> roots_;
};

/// On such noise, the error of NumPy's double transform is 1.4 epsilons at length 65536, and 4.4 at 65537.
constexpr double allowed_error = 4;

template <class T>
void check_length(const Definition& definition, int64_t n, int64_t lines, int axis) {
  using Z = std::complex<T>;
  CAPTURE(n, lines, axis);
  const auto shape = [&](int64_t length) { return axis == 0 ? nd::Shape{length, lines} : nd::Shape{lines, length}; };
  const fft::FftOptions forward{.n = n};
  const fft::FftOptions inverse{.n = n, .norm = fft::Norm::forward};
  const auto complex = noise<Z>(shape(n));
  const auto real = noise<T>(shape(n));
  const auto half = noise<Z>(shape(n / 2 + 1));
  CHECK(definition.error(complex, fft::fft(complex, axis, forward), axis, false) < allowed_error);
  CHECK(definition.error(complex, fft::ifft(complex, axis, inverse), axis, true) < allowed_error);
  CHECK(definition.error(real, fft::rfft(real, axis, forward), axis, false) < allowed_error);
  CHECK(definition.error(real, fft::ihfft(real, axis, inverse), axis, true) < allowed_error);
  CHECK(definition.error(half, fft::hfft(half, axis, forward), axis, false) < allowed_error);
  CHECK(definition.error(half, fft::irfft(half, axis, inverse), axis, true) < allowed_error);
}

bool identical(const nd::NDArray<C>& a, const nd::NDArray<C>& b) {
  return std::equal(a.data(), a.data() + a.size(), b.data(), b.data() + b.size());
}

}  // namespace

TEMPLATE_TEST_CASE("every short length, alone, in rows and in columns", "", float, double) {
  for (int64_t n = 1; n <= 140; ++n) {
    const Definition definition(n);
    check_length<TestType>(definition, n, 1, 1);
    check_length<TestType>(definition, n, 16 + n % 3, static_cast<int>(n / 2 % 2));
  }
}

TEMPLATE_TEST_CASE("longer lengths", "", float, double) {
  for (const int64_t n : {254, 256, 257, 262, 512, 625, 1001, 1009, 2018, 2187, 2310, 4096}) {
    const Definition definition(n);
    for (const int64_t lines : {1, 2, 17}) {
      for (const int axis : {0, 1}) check_length<TestType>(definition, n, lines, axis);
    }
  }
}

TEST_CASE("long lengths keep their accuracy") {
  for (const int64_t n : {127 * 127, 44'100, 65'536, 65'537}) check_length<double>(Definition(n), n, 1, 1);
}

TEST_CASE("no result depends on the thread count") {
  for (const nd::Shape& shape : {nd::Shape{1, 44'100}, {1, 2 * 10'007}, {3, 19'683}, {333, 100}}) {
    CAPTURE(shape);
    const auto real = noise<double>(shape);
    const Threads one(1);
    const auto expected = fft::rfft2(real);
    for (const int count : {2, 3}) {
      const Threads several(count);
      CHECK(identical(fft::rfft2(real), expected));
    }
  }
}

TEST_CASE("threads share the cache of plans while it overflows and is released") {
  std::vector<nd::NDArray<double>> signals;
  std::vector<nd::NDArray<C>> expected;
  for (int n = 200; n < 300; ++n) expected.push_back(fft::rfft(signals.emplace_back(noise<double>(n))));
  std::atomic<int> wrong = 0;
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (std::size_t thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&, thread] {
      for (std::size_t i = 0; i < 300; ++i) {
        const std::size_t which = i * (2 * thread + 1) % signals.size();
        if (!identical(fft::rfft(signals[which]), expected[which])) ++wrong;
        if (thread == 0 && i % 100 == 99) nd::release_memory();
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(wrong == 0);
}

#ifndef NDARRAY_ENGINE_REFERENCE

TEST_CASE("release_memory frees the plans") {
  nd::release_memory();
  static_cast<void>(fft::fft(noise<C>(257)));
  CHECK(nd::release_memory() > 257 * 16);
  CHECK(nd::release_memory() == 0);
}

TEST_CASE("the cache of plans is bounded, and drops the least recently used") {
  using Cache = nd::detail::PlanCache;
  Cache cache;
  const char kinds[2]{};
  const auto keep = [&](int64_t length, std::size_t bytes) {
    cache.keep(std::make_unique<Cache::Entry>(Cache::Entry{kinds, length, bytes, std::make_shared<int>()}));
  };
  keep(1, Cache::capacity_bytes / 2);
  keep(2, Cache::capacity_bytes / 2);
  CHECK(cache.find(kinds, 1));
  CHECK(!cache.find(kinds + 1, 1));
  keep(3, 1);
  keep(4, Cache::capacity_bytes + 1);
  CHECK(!cache.find(kinds, 2));
  CHECK(!cache.find(kinds, 4));
  CHECK(cache.clear() == Cache::capacity_bytes / 2 + 1);
}

#endif
