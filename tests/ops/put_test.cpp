#include <catch2/catch_template_test_macros.hpp>

#include <algorithm>
#include <atomic>
#include <complex>
#include <cstdint>
#include <string>
#include <thread>

#include "support/expect.hpp"

TEMPLATE_TEST_CASE("a masked copy writes the chosen elements, in any layout", "[put]", std::uint8_t, std::int16_t,
                   float, double, std::complex<double>) {
  using T = TestType;
  const Threads threads(3);
  for (const int64_t length : {3, 64, 131, 50001}) {
    auto source = nd::empty<T>({3, 2 * length});
    auto masks = nd::empty<bool>({3, 2 * length});
    for (int64_t i = 0; i < source.size(); ++i) {
      source.data()[i] = static_cast<T>(static_cast<std::uint8_t>(1 + i % 100));
      masks.data()[i] = i / 200 % 3 == 0 ? i * i % 7 < 2 : i / 200 % 3 == 1;
    }
    // Neighbours, every other element, and one element for a whole row.
    const slice parts[]{slice(length), slice(_, _, -2), slice(1)};
    for (int layouts = 0; layouts < (length < 1000 ? 18 : 1); ++layouts) {
      auto whole = nd::zeros<T>({3, 2 * length});
      const auto target = whole(_, parts[layouts / 9]);
      const auto values = nd::broadcast_to(source(_, parts[layouts % 3]), target.shape());
      const auto mask = nd::broadcast_to(masks(_, parts[layouts / 3 % 3]), target.shape());
      nd::copyto(target, values, {.where = mask});
      int64_t wrong = 0;
      int64_t chosen = 0;
      for (int64_t row = 0; row < 3; ++row) {
        for (int64_t i = 0; i < length; ++i) {
          wrong += target(row, i) != (mask(row, i) ? values(row, i) : T());
          chosen += mask(row, i);
        }
      }
      CAPTURE(length, layouts);
      CHECK(wrong == 0);
      CHECK(std::count(whole.data(), whole.data() + whole.size(), T()) == whole.size() - chosen);
    }
  }
}

TEST_CASE("the source and the mask of a masked copy may overlap its target") {
  nd::NDArray<double> x{0, 1, 2, 3, 4};
  nd::copyto(x(slice(1, _)), x(slice(-1)), {.where = {true, true, false, true}});
  CHECK(is<double>(x, {5}, {0, 0, 1, 3, 3}));
  nd::NDArray<bool> truths{true, false, false, false};
  nd::copyto(truths(slice(1, _)), true, {.where = truths(slice(-1))});
  CHECK(is<bool>(truths, {4}, {true, true, false, false}));
}

TEST_CASE("a masked copy of other elements than numbers") {
  nd::NDArray<std::string> words{"a", "b", "c"};
  nd::putmask(words, nd::array({true, false, true}), {"x", "y"});
  CHECK(words(0) + words(1) + words(2) == "xbx");
}

TEST_CASE("threads with masks that do not meet lose none of each other's writes") {
  const nd::NDArray even = nd::arange(4099) % 2 == 0;
  const nd::NDArray odd = !even;
  auto x = nd::zeros({4099});
  std::atomic<int> lost = 0;
  const auto write = [&](int first, const auto& fill) {
    for (int round = 1; round <= 2000; ++round) {
      fill(static_cast<double>(round));
      for (int64_t i = first; i < x.size(); i += 2) {
        if (x.data()[i] != round) ++lost;
      }
    }
  };
  std::thread other([&] { write(0, [&](double value) { nd::copyto(x, value, {.where = even}); }); });
  write(1, [&](double value) { nd::putmask(x, odd, value); });
  other.join();
  CHECK(lost == 0);
}
