// Nothing dangles. The sanitizer builds are what give these tests their teeth.
#include <memory>
#include <optional>
#include <thread>

#include "support/expect.hpp"

TEST_CASE("an array is a value") {
  nd::NDArray<int> a{1, 2};
  nd::NDArray b = a;
  b(0) = 9;
  CHECK(a(0) == 1);
  const int* data = a.data();
  const nd::NDArray moved = nd::eval(std::move(a));
  CHECK(moved.data() == data);
  CHECK(is<int>(a + 1, {0}, {}));  // NOLINT(bugprone-use-after-move): it is a valid, empty array.
  STATIC_CHECK(std::same_as<decltype(moved(_)), nd::View<const int>>);
  STATIC_CHECK(std::same_as<decltype(moved(0)), const int&>);
  STATIC_CHECK(std::same_as<decltype(nd::arange(1)(0)), int64_t>);
  STATIC_CHECK(std::is_nothrow_move_constructible_v<nd::NDArray<int>> &&
               std::is_nothrow_move_constructible_v<nd::View<int>>);
}

TEST_CASE("assigning to an array leaves older views the old data") {
  nd::NDArray<int> a{1, 2};
  const auto old = a(_);
  const nd::Shape& shape = a.shape();
  a = a(_, newaxis) * a;
  CHECK(is<int>(a, {2, 2}, {1, 2, 2, 4}));
  CHECK(is<int>(old, {2}, {1, 2}));
  CHECK(shape == nd::Shape{2, 2});
  a = {7};
  CHECK(is<int>(a, {1}, {7}));
}

TEST_CASE("views, flat ranges and expressions keep their elements alive") {
  const auto view = nd::arange(6).reshape({2, 3})(1, _);
  CHECK(is<int64_t>(view, {3}, {3, 4, 5}));
  int64_t total = 0;
  for (const int64_t value : nd::arange(4).flat()) total += value;
  for (const int64_t extent : nd::zeros({10, 20}).shape()) total += extent;
  CHECK(total == 36);
  const auto make = [](int size) {
    const nd::NDArray local = nd::arange(size);
    return local * local(slice(_, _, -1)) + nd::ones<int>({size});
  };
  CHECK(nd::sum(make(3)) == 4);
  CHECK(nd::max(make(100'001)) == 2'500'000'001);
}

TEST_CASE("nd::lazy reuses an expression") {
  nd::NDArray<int> a{1, 2};
  const auto twice = a * 2;
  CHECK(twice.shape() == nd::Shape{2});
  CHECK(nd::sum(nd::lazy(twice)) == 6);
  a(0) = 5;
  a = {};
  CHECK(is<int>(nd::lazy(twice) + nd::lazy(twice), {2}, {20, 8}));
  CHECK(&nd::lazy(a) == &a);
}

TEST_CASE("containers take a temporary expression") {
  const nd::NDArray<int> a{1, 2};
  std::vector<nd::NDArray<int>> arrays;
  arrays.emplace_back(a + 1);
  arrays.push_back(a + 2);
  const std::optional<nd::NDArray<int>> maybe = a + 3;
  const std::pair<nd::NDArray<int>, nd::View<const int>> both = {a + 4, a + 5};
  CHECK(is<int>(arrays[0] + arrays[1] + maybe.value_or(a) + both.first + both.second, {2}, {20, 25}));
}

TEST_CASE("expressions and their arrays may end on any threads, in any order") {
  for (int round = 0; round < 200; ++round) {
    auto array = std::make_unique<nd::NDArray<int>>(nd::full<int>({4}, round));
    auto kept = *array + 1;
    int64_t total = 0;
    std::thread reader([&total, moved = nd::lazy(*array * 2)]() mutable {
      total = nd::sum(nd::lazy(moved)) + nd::sum(std::move(moved));
    });
    std::thread owner([owned = std::move(array)]() mutable { owned.reset(); });
    const int64_t here = nd::sum(std::move(kept));
    reader.join();
    owner.join();
    REQUIRE((total == 16 * round && here == 4 * round + 4));
  }
}

TEST_CASE("named views rebind only when asked") {
  nd::NDArray<int> m{{1, 2}, {3, 4}};
  auto row = m(0, _);
  row.rebind(m(1, _));
  nd::View<const int> reader = m;
  reader = row;
  CHECK(is<int>(reader, {2}, {3, 4}));
  std::vector<nd::View<int>> rows;
  rows.reserve(2);  // So that it grows.
  for (int i = 0; i < 5; ++i) rows.push_back(m(i % 2, _));
  std::ranges::swap(rows[0], rows[1]);
  std::reverse(rows.begin(), rows.begin() + 3);
  CHECK(is<int>(rows[2], {2}, {3, 4}));
  CHECK(is<int>(m, {2, 2}, {1, 2, 3, 4}));
}

TEST_CASE("borrow and adopt") {
  int memory[] = {1, 2, 3, 4, 5, 6};
  nd::borrow(memory, {2, 3}, {.order = nd::Order::F})(0, _) = 0;
  CHECK(is<int>(nd::borrow(static_cast<const int*>(memory), {6}), {6}, {0, 2, 0, 4, 0, 6}));
  CHECK_THROWS_AS(nd::borrow(static_cast<int*>(nullptr), {1}), nd::ValueError);

  int releases = 0;
  const auto release = [&](const int* data) {
    delete[] data;
    ++releases;
  };
  {
    auto sum = nd::adopt(new int[2]{1, 2}, {2}, release) + 1;
    CHECK(releases == 0);
    CHECK(is<int>(nd::lazy(sum), {2}, {2, 3}));
  }
  CHECK(releases == 1);
  CHECK_THROWS_AS(nd::adopt(new int[1], {-1}, release), nd::ShapeError);
  CHECK(releases == 2);
}

TEST_CASE("elements with destructors are destroyed with their last holder") {
  const auto shared = std::make_shared<int>();
  {
    const auto view = nd::full({3}, shared)(slice(1));
    CHECK(shared.use_count() == 4);
  }
  CHECK(shared.use_count() == 1);
}
