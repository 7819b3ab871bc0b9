#include <set>

#include "support/expect.hpp"
#include "support/layouts.hpp"

namespace {

template <class A, class B>
bool needs_temporary(const A& target, const B& source) {
  const auto input = nd::detail::operand_of(source);
  return nd::detail::needs_temporary(nd::detail::operand_of(target), &input, 1);
}

}  // namespace

TEST_CASE("a write takes a temporary only when it must") {
  auto m = nd::zeros({1000, 1000});
  CHECK(!needs_temporary(m, m(_, _)));
  CHECK(!needs_temporary(m(_, 0), m(_, 1)));
  CHECK(!needs_temporary(m(_, slice(500)), m(_, slice(500, _))));
  CHECK(!needs_temporary(m(slice(0, _, 2), _), m(slice(1, _, 2), _)));
  CHECK(!needs_temporary(m(_, slice(0, _, 2)), m(_, slice(1, _, 2))));
  CHECK(!needs_temporary(m(slice(4, _), slice(4, _)), m(slice(4, _), 3, newaxis)));
  CHECK(needs_temporary(m, m.T()));
  CHECK(needs_temporary(m, m(0, _)));
  CHECK(needs_temporary(m(0, _), m(_, 999)));
}

TEST_CASE("the overlap search agrees with listing the addresses") {
  Random random(3);
  for (int round = 0; round < 2000; ++round) {
    const Placement first = draw_placement(random, draw_shape(random, 20), false);
    const Placement second = draw_placement(random, draw_shape(random, 20), false);
    auto buffer = nd::empty<short>(std::max(first.buffer_size, second.buffer_size));
    const auto a = place(buffer, first);
    const auto b = place(buffer, second);
    std::set<const short*> addresses;
    for (const short& element : a) addresses.insert(&element);
    const bool shared = std::ranges::any_of(b, [&](const short& element) { return addresses.contains(&element); });
    INFO(describe(a) << describe(b));
    REQUIRE(nd::detail::OverlapSearch::may_overlap(operand_of(a), operand_of(b)) == shared);
  }
}
