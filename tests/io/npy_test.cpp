#include "support.hpp"

#include <catch2/catch_test_macros.hpp>

#include <complex>
#include <cstdint>
#include <numeric>
#include <tuple>

using namespace io_test;

namespace {

using nd::_, nd::slice;

/// Calls `action` with a zero of each Number, in the order of the fixtures.
template <class Action>
void for_each_type(Action action) {
  std::apply([&](auto... zeros) { (action(zeros), ...); },
             std::tuple<bool, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t, std::int16_t,
                        std::int32_t, std::int64_t, float, double, std::complex<float>, std::complex<double>>());
}

template <class T>
bool holds_sample(const nd::NDArray<T>& array, bool from_bool, bool from_complex) {
  bool same = array.shape() == nd::Shape{2, 3};
  for (int i = 0; same && i < 6; ++i) {
    const std::complex<double> value(double{std::real(array.data()[i])}, double{std::imag(array.data()[i])});
    same = value == std::complex<double>(from_bool && i > 1 ? 1 : i, from_complex ? 1 : 0);
  }
  return same;
}

/// The arrays of a fixture that holds one of each type.
std::vector<std::string> split(const std::string& name) {
  const std::string bytes = contents(fixture(name));
  std::vector<std::string> arrays;
  for (std::size_t start = 0; start < bytes.size(); start += arrays.back().size()) {
    arrays.push_back(bytes.substr(start, bytes.find("\x93NUMPY", start + 1) - start));
  }
  REQUIRE(arrays.size() == 13);
  return arrays;
}

struct Outcome {
  bool right;
  std::string saved_again;
};

template <class T>
Outcome load_sample(const std::string& bytes, std::size_t from) {
  std::istringstream stream(bytes);
  const auto array = nd::load<T>(stream);
  return {holds_sample(array, from == 0, from >= 11), saved(array)};
}

nd::NDArray<std::int16_t> counting(const nd::Shape& shape) {
  auto array = nd::empty<std::int16_t>(shape);
  std::iota(array.data(), array.data() + array.size(), std::int16_t{0});
  return array;
}

}  // namespace

TEST_CASE("every type loads in either byte order, converts where NumPy calls that safe, and saves as NumPy does") {
  std::vector<Outcome (*)(const std::string&, std::size_t)> loaders;
  for_each_type([&](auto zero) { loaders.push_back(&load_sample<decltype(zero)>); });
  const auto safe = values(nd::load<bool>(fixture("safe_casts.npy")));
  const auto native = split("little_endian.npy");
  for (const char* name : {"little_endian.npy", "big_endian.npy"}) {
    const auto arrays = split(name);
    for (std::size_t from = 0; from < 13; ++from) {
      for (std::size_t to = 0; to < 13; ++to) {
        CAPTURE(name, from, to);
        if (safe[from * 13 + to]) {
          CHECK(loaders[to](arrays[from], from).right);
        } else {
          CHECK_THROWS_AS(loaders[to](arrays[from], from), nd::FileError);
        }
      }
      CHECK(loaders[from](arrays[from], from).saved_again == native[from]);
    }
  }
}

TEST_CASE("versions 1 to 3 load, one after another from a stream") {
  std::ifstream stream(fixture("versions.npy"), std::ios::binary);
  for (int version = 1; version <= 3; ++version) {
    CHECK(saved(nd::load<std::int16_t>(stream)) == contents(fixture("cube.npy")));
  }
  CHECK(stream.good());
  CHECK(stream.peek() == EOF);
}

TEST_CASE("Fortran order is kept") {
  const auto array = nd::load<std::int16_t>(fixture("fortran.npy"));
  CHECK(array.strides() == nd::Shape{1, 2, 6});
  CHECK(values(array) == values(counting({2, 3, 4})));
  CHECK(saved(array) == contents(fixture("fortran.npy")));
  CHECK(nd::load<double>(fixture("fortran.npy"))(1, 0, 2) == 14);
}

TEST_CASE("views, expressions, 0-d and empty arrays save as NumPy saves them, and load back") {
  const auto cube = counting({2, 3, 4});
  auto scalar = nd::empty<double>(nd::Shape());
  *scalar.data() = 2.5;
  const std::string expected = contents(fixture("layouts.npy"));
  std::ostringstream stream;
  nd::save(stream, cube.transpose());
  nd::save(stream, cube.transpose({1, 0, 2}));
  nd::save(stream, cube(_, slice(_, _, -1), slice(1, _, 2)));
  nd::save(stream, cube(_, _, slice(1, 2)));
  nd::save(stream, cube(slice(0, 1), slice(0, 1), _).transpose());
  nd::save(stream, nd::broadcast_to(cube(0, 0, _), {3, 4}));
  nd::save(stream, cube + cube);
  nd::save(stream, scalar);
  nd::save(stream, nd::empty<double>({0, 3}, {.order = nd::Order::F}));
  CHECK(stream.str() == expected);

  std::istringstream input(expected);
  std::string again;
  for (int i = 0; i < 7; ++i) again += saved(nd::load<std::int16_t>(input));
  for (int i = 0; i < 2; ++i) again += saved(nd::load<double>(input));
  CHECK(again == expected);
}

TEST_CASE("headers of every rank are padded as NumPy pads them") {
  const std::string expected = contents(fixture("ranks.npy"));
  std::istringstream stream(expected);
  std::string again;
  for (int rank = 0; rank <= nd::max_rank; ++rank) {
    const auto array = nd::load<std::uint8_t>(stream);
    CHECK(array.ndim() == rank);
    again += saved(array);
  }
  CHECK(again == expected);
}

TEST_CASE("a view of several blocks is saved and converted whole") {
  const auto array = counting({700, 1001});
  const auto view = array(slice(_, _, -1), slice(1, _, 2));
  std::istringstream stream(saved(view));
  const bool same = values(nd::load<double>(stream)) == std::vector<double>(view.begin(), view.end());
  CHECK(same);
}
