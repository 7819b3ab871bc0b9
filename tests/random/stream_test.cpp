// The stream: its published vectors, and its independence of engine, range and thread count.
#include <ndarray/random.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/expect.hpp"

namespace {

namespace detail = nd::detail;
using namespace nd::detail::sampling;
using std::uint64_t;

constexpr Stream stream{0x0123456789abcdef, 0xfedcba9876543210};

template <class Engine, class T, class Distribution, class... P>
std::vector<T> drawn(const Distribution& distribution, int64_t begin, int64_t end, Parameter<P>... parameters) {
  std::vector<T> values(static_cast<std::size_t>(end - begin));
  detail::ArrayEx::draw<Engine>(stream, distribution, begin, end, values.data(), (parameters + begin)...);
  return values;
}

/// The engines agree to a relative or absolute `tolerance`, and any range has the bits that it has in the whole.
template <class T, class Distribution, class... P>
void check_engines(double tolerance, const Distribution& distribution, Parameter<P>... parameters) {
  const auto whole = drawn<detail::CpuEngine, T>(distribution, 0, 1500, parameters...);
  const auto plain = drawn<detail::ReferenceEngine, T>(distribution, 0, 1500, parameters...);
  CHECK(std::equal(whole.begin(), whole.end(), plain.begin(), [=](T a, T b) {
    const auto x = static_cast<double>(a), y = static_cast<double>(b);
    return a == b || std::abs(x - y) < tolerance * std::max(1.0, std::abs(y));
  }));
  for (const auto& [begin, end] : {std::pair{0, 1}, {3, 20}, {31, 33}, {250, 700}, {512, 768}, {1499, 1500}}) {
    CHECK(drawn<detail::CpuEngine, T>(distribution, begin, end, parameters...) ==
          std::vector<T>(whole.begin() + begin, whole.begin() + end));
  }
}

/// Parameters that repeat a few values, so that every register holds several regimes.
template <class T>
class Cycle {
 public:
  Cycle(std::initializer_list<T> values) {
    while (values_.size() < 1500) values_.insert(values_.end(), values);
  }
  [[nodiscard]] Parameter<T> all() const { return {values_.data(), 1}; }
  [[nodiscard]] Parameter<T> only(int i) const { return {values_.data() + i, 0}; }

 private:
  std::vector<T> values_;
};

}  // namespace

// From tests/kat_vectors of Random123, by D. E. Shaw Research, with each two words joined into one.
TEST_CASE("Philox4x32-10 gives its known answers") {
  const struct {
    uint64_t position, draw, key, first, second;
  } vectors[] = {
      {0, 0, 0, 0xe169c58d'6627e8d5, 0x9b00dbd8'bc57ac4c},
      {UINT64_MAX, UINT64_MAX, UINT64_MAX, 0x41c83b0e'408f276d, 0x6d5451fd'a20bc7c6},
      {0x85a308d3'243f6a88, 0x03707344'13198a2e, 0x299f31d0'a4093822, 0x94fdcceb'd16cfe09, 0x24126ea1'5001e420}};
  for (const auto& known : vectors) {
    const auto block = block_at({known.key, known.draw}, known.position);
    CHECK((block.first == known.first && block.second == known.second));
    for (uint64_t lane = 0; lane < 40; ++lane) {
      uint64_t firsts[40], seconds[40];
      fill_blocks<uint64_t>({known.key, known.draw}, known.position - lane, nullptr, 40, firsts, seconds);
      CHECK((firsts[lane] == known.first && seconds[lane] == known.second));
    }
  }
}

// The values come from tests/oracle/philox.py.
TEST_CASE("a seed gives the same integers and uniforms in every build") {
  using nd::random::Generator;
  const auto some = slice(_, _, 37);
  CHECK(is<double>(Generator(42).random({112})(some), {4},
                   {0.4685865183391049, 0.42215264853478907, 0.9201891473360032, 0.9509847755570436}));
  CHECK(is<float>(Generator(42).random<float>({112})(some), {4},
                  {0.612959862F, 0.66438818F, 0.376701355F, 0.0888184309F}));
  CHECK(is<double>(Generator(42).uniform(0.1, 0.8, {112})(some), {4},
                   {0.4280105628373735, 0.39550685397435237, 0.7441324031352022, 0.7656893428899306}));
  CHECK(is<int64_t>(Generator(42).integers(0, 1000, {112})(some), {4}, {468, 422, 920, 950}));
  CHECK(is<std::uint8_t>(Generator(42).integers<std::uint8_t>(0, 200, {112})(some), {4}, {187, 102, 69, 88}));
  CHECK(is<int64_t>(Generator(42).permutation(112)(some), {4}, {52, 25, 108, 89}));
  CHECK(is<double>(Generator(42).standard_normal({112})(some), {4},
                   {0.5902547126734776, 1.0164757064457595, 0.3120322916034592, -0.11189445284327681}, 8));
}

TEST_CASE("the engines agree, and any range can be drawn alone") {
  const Cycle<double> shapes{0.3, 1, 4.5, 0.9, 1e9}, means{0.2, 9.5, 10, 333.3, 1e9, 0, 3}, chances{0.4, 0.02, 0.9, 1};
  const Cycle<int64_t> trials{30, 7, 1'000'000'000'000, 0, 900};
  const Cycle<int64_t> lows{INT64_MIN, -120, 0}, highs{1, 121, INT64_MAX};
  check_engines<float>(0, Uniform());
  check_engines<double>(0, Uniform(), means.all(), chances.only(0));
  check_engines<int64_t>(0, Bounded{false}, lows.all(), highs.all());
  check_engines<int64_t>(0, Bounded{true}, lows.only(0), highs.only(0));
  check_engines<int64_t>(0, Bounded{true}, lows.only(1), highs.only(1));
  check_engines<std::int8_t>(0, Bounded{false}, lows.only(1), highs.only(1));
  check_engines<std::int16_t>(0, Bounded{false}, lows.only(1), highs.only(1));
  check_engines<int64_t>(0, SwapTargets{1500});
  check_engines<float>(2e-6, Normal());
  check_engines<float>(1e-6, Exponential());
  check_engines<double>(1e-14, Lognormal(), chances.all(), chances.all());
  for (const auto shape : {shapes.all(), shapes.only(0), shapes.only(1), shapes.only(2)}) {
    check_engines<double>(1e-13, Gamma(), shape, chances.only(0));
    check_engines<double>(1e-13, Beta(), shape, chances.all());
    check_engines<double>(1e-12, StudentT(), shape);
  }
  for (const auto mean : {means.all(), means.only(0), means.only(3)}) check_engines<int64_t>(0, Poisson(), mean);
  for (const auto n : {trials.all(), trials.only(0), trials.only(1)})
    check_engines<int64_t>(0, Binomial(), n, n.step == 0 ? chances.only(0) : chances.all());
  check_engines<int64_t>(0, Geometric(), chances.all());
}

TEST_CASE("a range far into a draw needs nothing before it") {
  constexpr int64_t far = (int64_t{1} << 40) - 100;
  const auto values = drawn<detail::CpuEngine, double>(Uniform(), far, far + 300);
  CHECK(values == drawn<detail::ReferenceEngine, double>(Uniform(), far, far + 300));
  CHECK(values[100] != drawn<detail::CpuEngine, double>(Uniform(), 0, 1)[0]);
}

TEST_CASE("the thread count changes nothing") {
  const auto draws = [](int count) {
    const Threads threads(count);
    nd::random::Generator rng(5);
    const auto normals = rng.standard_normal<float>({100'003});
    const auto shares = rng.dirichlet({0.5, 1, 3}, {25'001});
    const auto counts = rng.multinomial(50, {0.1, 0.6, 0.3}, {4001});
    std::vector<double> values(normals.begin(), normals.end());
    values.insert(values.end(), shares.begin(), shares.end());
    for (const int64_t value : counts) values.push_back(static_cast<double>(value));
    return values;
  };
  CHECK((draws(1) == draws(3)));
}
