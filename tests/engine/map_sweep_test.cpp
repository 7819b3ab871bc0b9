// The default engine's elementwise loop against the reference engine, over types, layouts, lengths and misalignments.
#include <catch2/catch_template_test_macros.hpp>

#include <cstring>

#include "support/expect.hpp"
#include "support/layouts.hpp"

namespace {

/// Writes `make(a, b)` into a drawn layout with each engine. The whole buffers must agree, gaps and margins included.
template <class A, class B, class Make>
void sweep(int rounds, const Make& make) {
  Random random(sizeof(A) * 31 + sizeof(B));
  for (int round = 0; round < rounds; ++round) {
    const bool large = round % 50 == 49;
    const Threads threads(large ? 3 : 1);
    const nd::Shape shape = round < 70 ? nd::Shape(round + 1) : draw_shape(random, large ? 200'000 : 6'000);
    const auto a = draw_view<A>(random, shape);
    const auto b = draw_view<B>(random, shape);
    using T = nd::ElementOf<decltype(make(a, b))>;
    const Placement placement = draw_placement(random, shape, false);
    auto actual = draw_values<T>(random, placement.buffer_size);
    auto expected = actual;
    place(actual, placement).assign(make(a, b));
    const auto node = nd::detail::node_of(make(a, b));
    nd::detail::Lowered lowered(node);
    const auto target = place(expected, placement);
    nd::detail::ArrayEx::map<nd::detail::ReferenceEngine>(lowered.formula, lowered.with_output(operand_of(target)));
    INFO(describe(a) << describe(b) << describe(target));
    REQUIRE(std::memcmp(actual.data(), expected.data(), static_cast<std::size_t>(actual.nbytes())) == 0);
  }
}

}  // namespace

TEMPLATE_TEST_CASE("each element type in every layout", "", bool, std::int8_t, std::uint8_t, std::int16_t,
                   std::uint16_t, std::int32_t, std::uint32_t, int64_t, std::uint64_t, float, double,
                   std::complex<float>, std::complex<double>) {
  sweep<TestType, TestType>(250, [](const auto& a, const auto& b) { return nd::where(a < b, a * b, a + b); });
  sweep<TestType, TestType>(200, [](const auto& a, const auto& /*b*/) { return a; });
}

TEST_CASE("mixed lane widths in every layout") {
  sweep<std::uint8_t, float>(250, [](const auto& a, const auto& b) { return a * b - 1; });
  sweep<float, int64_t>(250, [](const auto& a, const auto& b) { return (a > 0) & (b < 3); });
  sweep<bool, double>(250, [](const auto& a, const auto& b) { return nd::where(a, b, a * 2.5); });
  sweep<std::int16_t, double>(250, [](const auto& a, const auto& b) { return nd::astype<std::int8_t>(a % 3 + b); });
  sweep<std::complex<float>, float>(250, [](const auto& a, const auto& b) { return nd::real(a * b) >= b; });
  sweep<long long, char>(100, [](const auto& a, const auto& b) { return a + b; });
}

TEST_CASE("conversions of complex numbers, and results that ignore their input, in every layout") {
  sweep<std::complex<double>, bool>(150, [](const auto& a, const auto& /*b*/) { return nd::astype<int>(a); });
  sweep<std::complex<float>, bool>(150, [](const auto& a, const auto& /*b*/) { return nd::astype<float>(a); });
  sweep<int, bool>(150, [](const auto& a, const auto& /*b*/) { return nd::isfinite(a); });
  sweep<double, bool>(150, [](const auto& a, const auto& /*b*/) { return nd::imag(a); });
}

TEST_CASE("subtrees computed beforehand in every layout") {
  const auto odd = nd::vectorize([](int x) { return x % 2 != 0; });
  sweep<float, double>(400, [](const auto& a, const auto& b) { return nd::sqrt(nd::abs(a)) * nd::sqrt(b * b) + b; });
  sweep<std::int8_t, float>(400, [](const auto& a, const auto& b) { return nd::pow(nd::sqrt(a + 15) + a, 2) - b; });
  sweep<int, float>(400, [&](const auto& a, const auto& b) { return nd::where(odd(a), b, -b); });
}

TEST_CASE("an elementwise result does not depend on position or layout") {
  const nd::NDArray x = nd::linspace<float>(-90, 90, 1001);
  const auto wave = [](const auto& v) { return nd::eval(nd::exp(v) * nd::sin(v * 1e4) + nd::pow(nd::abs(v), v / 9)); };
  const nd::NDArray whole = wave(nd::View(x));
  for (const slice part : {slice(3, 20), slice(_, _, -1), slice(1, _, 7), slice(500, 501)}) {
    CHECK(nd::array_equal(wave(x(part)), whole(part)));
  }
}
