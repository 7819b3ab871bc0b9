#include <atomic>
#include <stdexcept>
#include <thread>

#include "support/expect.hpp"

TEST_CASE("a user's function sees each element once, and no padding") {
  std::vector<int64_t> seen;
  const auto record = nd::vectorize([&](int64_t x) { return static_cast<double>(seen.emplace_back(x)) * 0.5; });
  CHECK(is<double>(record(nd::arange(3) + 1) + 1, {3}, {1.5, 2, 2.5}));
  CHECK(seen == std::vector<int64_t>{1, 2, 3});
  seen.clear();
  CHECK(nd::sum(record(nd::arange(2))(_, newaxis) + nd::zeros({2})) == 1);
  CHECK(nd::sum(record(nd::arange(2)(_, newaxis)) + nd::zeros({2})) == 1);
  nd::zeros({3, 2})(_).assign(record(nd::arange(2)));
  CHECK(seen == std::vector<int64_t>{0, 1, 0, 1, 0, 1});
}

TEST_CASE("a user's function takes any types") {
  const auto repeat = nd::vectorize([](const std::string& text, int count) { return text + std::to_string(count); });
  CHECK(is<std::string>(repeat(nd::NDArray<std::string>{{"a"}, {"b"}}, nd::array({1, 2})), {2, 2},
                        {"a1", "a2", "b1", "b2"}));
  CHECK(is<std::string>(repeat("c", nd::array({3})), {1}, {"c3"}));
  CHECK(is<int>(nd::vectorize([count = 0](double) mutable { return ++count; })(nd::zeros(2)), {2}, {1, 2}));
}

TEST_CASE("a user's function stays on the calling thread unless asked") {
  const Threads threads(4);
  const auto x = nd::zeros({100'000});
  const auto elsewhere = [caller = std::this_thread::get_id()](double) { return std::this_thread::get_id() != caller; };
  CHECK(nd::count_nonzero(nd::vectorize(elsewhere)(x)) == 0);
  CHECK(!nd::any(nd::eval(nd::vectorize(elsewhere)(x))));
  std::atomic<int> calls = 0;
  CHECK(nd::sum(nd::vectorize([&](double) { return ++calls > 0; }, {.parallel = true})(x)) == 100'000);
  CHECK(calls == 100'000);
}

TEST_CASE("a user's function may throw, and then nothing is written") {
  const Threads threads(3);
  nd::NDArray x = nd::arange(100'000);
  const auto picky = [](int64_t value) { return value == 99'000 ? throw std::range_error("no") : -value; };
  for (const bool parallel : {false, true}) {
    CHECK_THROWS_AS(x.assign(nd::vectorize(picky, {.parallel = parallel})(x)), std::range_error);
    CHECK(nd::array_equal(x, nd::arange(100'000)));
  }
}

TEST_CASE("a user's function may read the target") {
  nd::NDArray<int> x{1, 2, 0};
  x.assign(nd::vectorize([&](int index) { return x(index); })(x));
  CHECK(is<int>(x, {3}, {2, 0, 1}));
}
