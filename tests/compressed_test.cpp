#include <catch2/catch_template_test_macros.hpp>
#include <ndarray/compressed.hpp>

#include <cstring>
#include <random>

#include "support/expect.hpp"

TEMPLATE_TEST_CASE("Zstandard gives back every bit", "", std::uint8_t, nd::float16, float, std::complex<double>) {
  std::mt19937 bits(1);
  for (const nd::Shape& shape : {nd::Shape{}, nd::Shape{0, 2}, nd::Shape{3, 5}, nd::Shape{300'001}}) {
    auto x = nd::empty<TestType>(shape);
    std::generate_n(reinterpret_cast<unsigned char*>(x.data()), x.nbytes(),
                    [&] { return static_cast<unsigned char>(bits() | 0x74U); });
    const auto restored = nd::compress_zstd(x).decompress();
    REQUIRE(restored.shape() == shape);
    CHECK(std::memcmp(static_cast<const void*>(restored.data()), x.data(), static_cast<std::size_t>(x.nbytes())) == 0);
  }
}

TEST_CASE("a compressed array is a small value") {
  const nd::NDArray counts = nd::arange(100'000).reshape({-1, 2});
  auto packed = nd::compress_zstd(counts.T(), {.level = 3});
  CHECK((packed.nbytes() > 0 && packed.nbytes() < counts.nbytes() / 20));
  const auto copy = packed;
  const auto moved = std::move(packed);
  CHECK((!moved.lossy() && nd::array_equal(copy.decompress(), counts.T())));
  CHECK(packed.decompress().shape() == nd::Shape{0});  // NOLINT(bugprone-use-after-move)
  CHECK_THROWS_AS(nd::compress_zstd(counts, {.level = 99}), nd::ValueError);
}

TEST_CASE("float16 rounds as NumPy does, and refuses to overflow") {
  const nd::NDArray<double> x{{0.1, -65519}, {nd::inf, nd::nan}, {1e-7, 1e-9}};
  const auto packed = nd::compress_float16(x);
  CHECK((packed.lossy() && packed.nbytes() == 12));
  CHECK(is<double>(packed.decompress(), {3, 2}, {0.0999755859375, -65504, nd::inf, nd::nan, 0x1p-23, 0}));
  CHECK_THROWS_AS(nd::compress_float16(x - 1), nd::ValueError);
}
