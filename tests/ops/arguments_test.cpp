// Spellings that C++ could read in another way than Python does. The expected values are NumPy's.
#include <string>

#include "support/expect.hpp"

namespace {

struct Inputs {
  nd::NDArray<double> m{{3, 1, 4, 1}, {5, 9, 2, 6}, {5, 3, 5, 8}};
  nd::NDArray<double> v{1, 2, 4, 8};
  nd::NDArray<std::uint8_t> u{44, 200};
};

}  // namespace

TEST_CASE_METHOD(Inputs, "the coordinates of a position index one element") {
  m(nd::unravel_index(m.argmax(), m.shape())) = 0;
  CHECK(is<double>(m(1, _), {4}, {5, 0, 2, 6}));
  CHECK_THROWS_AS(m(nd::Shape{1}), nd::IndexError);
}

TEST_CASE_METHOD(Inputs, "an item of a temporary list outlives it") {
  int64_t total = 0;
  for (const int64_t position : nd::where(v > 2)[0]) total += position;
  CHECK(total == 5);
  CHECK_THROWS_AS(nd::split(v, 2)[2], nd::IndexError);
}

TEST_CASE_METHOD(Inputs, "the keywords of a histogram are never its bins") {
  CHECK(is<int64_t>(nd::histogram(m, {.range = {0, 10}}).hist, {10}, {0, 2, 1, 2, 1, 3, 1, 0, 1, 1}));
  CHECK(is<double>(nd::histogram(v, {.weights = v}).hist, {10}, {1, 2, 0, 0, 4, 0, 0, 0, 0, 8}));
  CHECK(nd::histogram_bin_edges(m, {.range = {0, 10}}).size() == 11);
  CHECK(nd::histogram2d(v, v, {.density = true}).hist.shape() == nd::Shape{10, 10});
  CHECK(is<double>(nd::histogram2d(v, v, {{0, 3, 9}, 2}).hist, {2, 2}, {2, 0, 1, 1}));
  CHECK(is<double>(nd::histogram2d(v, v, nd::linspace(0, 8, 3)).hist, {2, 2}, {2, 0, 0, 2}));
}

TEST_CASE_METHOD(Inputs, "truth values are a mask, and not the positions 0 and 1") {
  CHECK(is<double>(nd::insert(v, v > 2, 0), {6}, {1, 2, 0, 4, 0, 8}));
  CHECK(is<double>(nd::insert(v, slice(1, _, 2), 0), {6}, {1, 0, 2, 4, 0, 8}));
  CHECK(is<double>(nd::remove(v, {true, false, true, false}), {2}, {2, 8}));
  CHECK(is<double>(nd::remove(v, {1, 0}), {2}, {4, 8}));
  nd::add.at(v, {true, false, true, false}, 1);
  CHECK(is<double>(v, {4}, {2, 2, 5, 8}));
}

TEST_CASE_METHOD(Inputs, "a scalar that is joined is not weak") {
  CHECK(is<int64_t>(nd::hstack({-1, u}), {3}, {-1, 44, 200}));
  CHECK(is<int64_t>(nd::append(u, 300), {3}, {44, 200, 300}));
  CHECK(is<double>(nd::append(u, {0.5}), {3}, {44, 200, 0.5}));
  const nd::NDArray<std::string> words{"a", "b"};
  CHECK(is<std::string>(nd::concatenate({words, words(slice(1))}), {3}, {"a", "b", "a"}));
}

TEST_CASE("large positions keep their differences beside float samples") {
  const nd::NDArray<int64_t> times{1'700'000'000, 1'700'000'010, 1'700'000'030};
  CHECK(nd::trapezoid(nd::NDArray<float>{1, 2, 4}, {.x = times}).item() == 75);
}
