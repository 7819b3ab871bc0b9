// The default engine's reductions against the reference engine, over types, layouts, lengths and axes.
#include <catch2/catch_template_test_macros.hpp>

#include "support/expect.hpp"
#include "support/layouts.hpp"

namespace {

using namespace nd::detail;

nd::Shape draw_axes(Random& random, int rank) {
  nd::Shape axes;
  for (int axis = 0; axis < rank; ++axis) {
    if (draw(random, 0, 1) == 0) axes.push_back(axis);
  }
  return axes;
}

template <class T, class Kind, class Make>
void sweep(int rounds, Kind kind, int ulps, const Make& make) {
  Random random(sizeof(T));
  for (int round = 0; round < rounds; ++round) {
    const bool large = round % 40 == 39;
    const Threads threads(large ? 3 : 1);
    const nd::Shape shape = draw_shape(random, large ? 400'000 : 10'000);
    const nd::Shape axes = draw_axes(random, shape.size());
    const auto a = draw_view<T>(random, shape, false);
    const auto b = draw_view<T>(random, shape);
    if constexpr (nd::Floating<T>) {
      if (round % 7 == 0) a.flat()[draw(random, 0, a.size() - 1)] = std::numeric_limits<T>::quiet_NaN();
    }
    using Value = nd::ElementOf<decltype(make(a, b))>;
    const ToArray to{"sweep", &axes, false};
    const auto actual = reduce<Value>(kind, make(a, b), to, NoIdentity()).value;
    const auto expected = reduce<Value, ReferenceEngine>(kind, make(a, b), to, NoIdentity()).value;
    INFO(describe(a) << describe(b) << "axes " << axes);
    REQUIRE(std::ranges::equal(actual, expected, [&](auto x, auto y) { return agrees(x, y, ulps); }));
  }
}

constexpr auto alone = [](const auto& a, const auto& /*b*/) { return a; };
constexpr auto fused = [](const auto& a, const auto& b) { return a + b; };

}  // namespace

TEMPLATE_TEST_CASE("sums and extremes in every layout", "", std::int8_t, std::uint16_t, std::int32_t, std::uint64_t,
                   float, double, std::complex<float>) {
  sweep<TestType>(160, Fold<Add>(), 0, alone);
  sweep<TestType>(160, Fold<Add>(), 0, fused);
  sweep<TestType>(80, Fold<Maximum>(), 0, alone);
  sweep<TestType>(160, Position<Minimum>(), 0, alone);
  sweep<TestType>(80, Position<Minimum>(), 0, fused);
}

TEST_CASE("products in every layout") {
  sweep<int64_t>(120, Fold<Multiply>(), 0, [](const auto& a, const auto& b) { return (a + b) | 1; });
  sweep<float>(120, Fold<Multiply>(), 0, [](const auto& a, const auto& /*b*/) { return nd::sign(a + 0.5); });
}

TEST_CASE("truth values in every layout") {
  sweep<bool>(200, CountTrue(), 0, alone);
  sweep<float>(200, CountTrue(), 0, [](const auto& a, const auto& b) { return a > b; });
  sweep<bool>(120, Fold<Minimum>(), 0, fused);
  sweep<bool>(120, Position<Maximum>(), 0, alone);
}

// The engines round in different orders, each within a few units of the true value.
TEMPLATE_TEST_CASE("variances in every layout", "", float, double) {
  sweep<TestType>(200, SquaredDeviations(), 16, alone);
  sweep<TestType>(200, SquaredDeviations(), 16, fused);
}

TEST_CASE("a reduction does not depend on the thread count") {
  const nd::NDArray values = nd::sin(nd::arange<float>(720'000));
  for (const nd::Shape& shape :
       {nd::Shape{1, 720'000}, nd::Shape{240'000, 3}, nd::Shape{600, 1200}, nd::Shape{9, 80'000}}) {
    const auto x = values.reshape(shape);
    const auto results = [&](int count) {
      const Threads threads(count);
      return std::vector<nd::NDArray<float>>{nd::sum(x, 0), nd::sum(x + x, 1), nd::sum(x, {0, 1}), nd::var(x, 0),
                                             nd::var(x, 1)};
    };
    const auto serial = results(1);
    for (const int count : {2, 5}) {
      CHECK(std::ranges::equal(results(count), serial,
                               [](const auto& a, const auto& b) { return nd::array_equal(a, b); }));
    }
  }
}

TEST_CASE("any and all find one element wherever it lies, and none in the gaps") {
  for (const std::int64_t position : {0, 1, 15, 16, 17, 598, 599, 600, 1199}) {
    auto values = nd::zeros<double>(1200);
    values.data()[position] = 2;
    const nd::NDArray others = values == 0;
    CHECK(nd::any(values));
    CHECK(nd::any(values(slice(_, _, -2))) == (position % 2 != 0));
    CHECK(nd::all(others(slice(_, _, 2))) == (position % 2 != 0));
  }
}
