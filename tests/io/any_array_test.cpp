#include "support.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ndarray/half.hpp>

#include <bit>
#include <cmath>
#include <cstdint>

using namespace io_test;
using Catch::Matchers::ContainsSubstring;
using nd::_, nd::slice;

namespace {

std::string with_type(const std::string& descr, const std::string& shape, const std::string& data) {
  return with_header("{'descr': '" + descr + "', 'fortran_order': False, 'shape': " + shape + "}", data);
}

nd::AnyArray loaded(const std::string& bytes) {
  std::istringstream stream(bytes);
  return nd::load(stream);
}

}  // namespace

TEST_CASE("an AnyArray knows its type, and is viewed, cast and visited") {
  const nd::AnyArray cube = nd::load(fixture("fortran.npy"));
  CHECK(cube.dtype() == nd::DType::int16);
  CHECK(cube.shape() == nd::Shape{2, 3, 4});
  CHECK(cube.strides() == nd::Shape{1, 2, 6});
  CHECK(cube.holds<std::int16_t>());
  CHECK(!cube.holds<std::uint16_t>());
  CHECK(cube.view<std::int16_t>()(1, 2, 1) == 21);
  CHECK(values(cube.astype<std::uint8_t>()) == values(nd::arange<std::uint8_t>(24)));
  CHECK(cube.visit([](const auto& view) { return view.itemsize(); }) == 2);
  CHECK(cube.visit<float, std::int16_t>([](const auto& view) { return static_cast<int>(view(1, 0, 0)); }) == 12);
  CHECK(saved(cube) == contents(fixture("fortran.npy")));
  CHECK_THROWS_WITH(cube.view<float>(), "view: the array holds int16, not float32");
  CHECK_THROWS_WITH(cube.astype<std::string>(), "astype: the array holds int16, not strings");
  CHECK_THROWS_WITH(cube.visit<float>([](const auto&) {}), ContainsSubstring("visit: the array holds int16"));
  CHECK(nd::AnyArray().astype<int>().shape() == nd::Shape{0});
  CHECK(nd::AnyArray(3).view<std::int64_t>().item() == 3);
}

TEST_CASE("an AnyArray prints, and converts by safe casts") {
  const nd::NDArray<float> floats = nd::load(fixture("cube.npy"));
  CHECK(floats(1, 2, 3) == 23);
  const nd::AnyArray any = floats(0, 0, _);
  nd::NDArray<double> doubles;
  doubles = any;
  CHECK(values(doubles) == std::vector<double>{0, 1, 2, 3});
  CHECK_THROWS_WITH(nd::NDArray<int>(any), "NDArray: float32 does not cast safely to int32; use astype");
  std::ostringstream text;
  text << any << nd::load(fixture("str.npy"));
  CHECK(text.str() == "[0. 1. 2. 3.]['text']");
}

TEST_CASE("astype takes the elements of a temporary only if nothing else can see them") {
  nd::AnyArray sole = nd::load(fixture("cube.npy"));
  const std::int16_t* const address = sole.view<std::int16_t>().data();
  CHECK(nd::AnyArray(sole).astype<std::int16_t>().data() != address);
  auto taken = std::move(sole).astype<std::int16_t>();
  CHECK(taken.data() == address);
  CHECK(taken(1, 2, 3) == 23);
  CHECK(nd::AnyArray(taken).astype<std::int16_t>().data() != address);

  nd::AnyArray part = nd::arange(6)(slice(_, 3));
  const auto copied = std::move(part).astype<std::int64_t>();
  CHECK(values(copied) == std::vector<std::int64_t>{0, 1, 2});
  CHECK(nd::load(fixture("fortran.npy")).astype<std::int16_t>().strides() == nd::Shape{12, 4, 1});
}

TEST_CASE("every half widens as Eigen widens it") {
  const auto check = []<class H>(H /*type*/) {
    auto halves = nd::empty<H>({65536});
    for (int i = 0; i < 65536; ++i) halves(i) = std::bit_cast<H>(static_cast<std::uint16_t>(i));
    const auto same = [&](const nd::View<const float>& floats) {
      int count = 0;
      for (int i = 0; i < 65536; ++i) {
        const auto expected = static_cast<float>(halves(i));
        count += std::signbit(floats(i)) == std::signbit(expected) &&
                 (floats(i) == expected || (std::isnan(floats(i)) && std::isnan(expected)));
      }
      return count;
    };
    CHECK(nd::AnyArray(halves).visit<float>(same) == 65536);
  };
  check(nd::float16());
  check(nd::bfloat16());
  CHECK(nd::load<nd::float16>(fixture("float16.npy")).shape() == nd::Shape{1});
  CHECK_THAT(file_error([] { return saved(nd::AnyArray(nd::zeros<nd::bfloat16>({1}))); }),
             ContainsSubstring("no bfloat16"));
}

TEST_CASE("strings that NumPy would not give back whole are refused, and nothing is written") {
  const auto error = [](const std::string& text) {
    std::ostringstream stream;
    const std::string message = file_error([&] { nd::save(stream, nd::NDArray<std::string>{"a", text}); });
    return stream.str() + message;
  };
  CHECK(error(std::string("a\0", 2)) == "save: stream: string 1 ends with a null, which the format takes for padding");
  for (const char* text : {"caf\xE9", "\xE2\x82", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    CHECK(error(text) == "save: stream: string 1 is not UTF-8; save nd::as_bytes(x) to keep its bytes");
  }
  const nd::AnyArray bytes = loaded(saved(nd::as_bytes(nd::NDArray<std::string>{"caf\xE9"})));
  CHECK(bytes.dtype() == nd::DType::bytes);
  CHECK(bytes.view<std::string>()(0) == "caf\xE9");
  CHECK(saved(nd::load<std::string>(fixture("str.npy"))) == contents(fixture("str.npy")));
}

TEST_CASE("false claims about strings are refused before they cost memory") {
  const std::pair<std::string, const char*> cases[] = {
      {with_type("<U0", "(1000000000000,)", ""), "strings of width 0; the limit is 1048576"},
      {with_type("<U500000000", "(1,)", "abcd"), "needs 2000000000 bytes, but only 4 remain"},
      {with_type("<U99999999999999999999", "(1,)", ""), "is not supported"},
      {with_type("|S", "(1,)", ""), "is not supported"},
      {with_type("|S2000000000", "(2000000000,)", ""), "is too large"},
      {with_type("<U1", "(1,)", "\xFF\xFF\xFF\xFF"), "string 0 is not valid Unicode"},
      {with_type("<U1", "(1,)", std::string("\0\xD8\0\0", 4)), "string 0 is not valid Unicode"}};
  for (const auto& refused : cases)
    CHECK_THAT(file_error([&] { return loaded(refused.first); }), ContainsSubstring(refused.second));
  CHECK(values(loaded(with_type("<U0", "(2,)", "")).view<std::string>()) == std::vector<std::string>(2));
  CHECK(loaded(with_type("<U500000000", "(0,)", "")).size() == 0);
}
