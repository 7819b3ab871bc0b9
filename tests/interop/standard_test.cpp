// Vectors, spans and mdspans.
#include <array>
#include <list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "support/expect.hpp"

using Catch::Matchers::ContainsSubstring;
using std::vector;

TEST_CASE("borrow shares a contiguous range, and keeps its constness") {
  vector<int> values{1, 2, 3, 4};
  const auto view = nd::borrow(values);
  STATIC_CHECK(std::same_as<decltype(view), const nd::View<int>>);
  STATIC_CHECK(std::same_as<decltype(nd::borrow(std::as_const(values))), nd::View<const int>>);
  const std::span<int> tail = std::span(values).subspan(1);
  STATIC_CHECK(std::same_as<decltype(nd::borrow(tail)), nd::View<int>>);
  nd::borrow(tail).assign(view(slice(3)));
  CHECK(values == vector{1, 1, 2, 3});

  const int plain[]{5, 6};
  CHECK(nd::borrow(plain).data() == plain);
  CHECK(is<int>(nd::borrow(plain), {2}, {5, 6}));
  const vector<int> none;
  CHECK(is<int>(nd::borrow(none), {0}, {}));
}

TEST_CASE("adopt moves a container in, and destroys it with the last view") {
  vector<int> values{1, 2, 3, 4};
  const int* const address = values.data();
  const auto matrix = nd::adopt(std::move(values)).reshape({2, 2});
  CHECK(matrix.data() == address);
  CHECK(is<int>(matrix, {2, 2}, {1, 2, 3, 4}));
  // Its elements move with it.
  const auto small = nd::adopt(std::array{7, 8});
  CHECK(is<int>(small, {2}, {7, 8}));

  const auto token = std::make_shared<int>();
  auto last = nd::adopt(vector(3, token))(slice(2, _));
  CHECK(token.use_count() == 4);
  last.rebind({});
  CHECK(token.use_count() == 1);
}

TEST_CASE("tolist and to_vector copy in C order") {
  const nd::NDArray<int> a{{1, 2, 3}, {4, 5, 6}};
  CHECK(a.tolist<2>() == vector<vector<int>>{{1, 2, 3}, {4, 5, 6}});
  CHECK(nd::tolist<2>(a.T()) == vector<vector<int>>{{1, 4}, {2, 5}, {3, 6}});
  CHECK((a(_, newaxis, slice(1)) * 2).tolist<3>() == vector<vector<vector<int>>>{{{2}}, {{8}}});
  CHECK(a(0, 1, ellipsis).tolist<0>() == 2);
  CHECK(nd::zeros<int>({2, 0}).tolist<2>() == vector<vector<int>>{{}, {}});
  CHECK(nd::zeros<int>({0, 2}).tolist<2>().empty());
  CHECK_THROWS_WITH(a.tolist<1>(), "tolist: shape (2, 3) must have 1 axis");

  CHECK(nd::to_vector(a) == vector{1, 2, 3, 4, 5, 6});
  CHECK(nd::to_vector(a.T()) == vector{1, 4, 2, 5, 3, 6});
  CHECK(nd::to_vector(a * 2) == vector{2, 4, 6, 8, 10, 12});
  CHECK(nd::to_vector(a(a > 4)) == vector{5, 6});
  CHECK(nd::to_vector(nd::NDArray<int>()).empty());
  CHECK(nd::to_vector(nd::NDArray<std::string>{{"a", "b"}, {"c", "d"}}.T()) == vector<std::string>{"a", "c", "b", "d"});
}

TEST_CASE("vectors of truth values convert both ways") {
  const vector<vector<bool>> bits{{true, false}, {true, true}};
  const auto mask = nd::array(bits);
  CHECK(is<bool>(mask, {2, 2}, {true, false, true, true}));
  CHECK(mask.tolist<2>() == bits);
  CHECK(nd::to_vector(mask.T()) == vector{true, true, false, true});
}

TEST_CASE("array copies ranges of any kind") {
  CHECK(is<int>(nd::array(vector<std::array<int, 2>>{{1, 2}, {3, 4}}), {2, 2}, {1, 2, 3, 4}));
  CHECK(is<int>(nd::array(vector<vector<int>>(2)), {2, 0}, {}));
  CHECK(is<int>(nd::array(std::list{1, 2}), {2}, {1, 2}));
  CHECK(is<double>(nd::array<double>(vector{1, 2}), {2}, {1, 2}));
}

TEST_CASE("to_span shares elements that are contiguous") {
  nd::NDArray<int> a{{1, 2}, {3, 4}};
  STATIC_CHECK(std::same_as<decltype(nd::to_span(std::as_const(a))), std::span<const int>>);
  CHECK(nd::to_span(a).size() == 4);
  const auto row = a(1, _);
  nd::to_span(row)[1] = 9;
  CHECK(a(1, 1) == 9);
  const auto turned = a.T();
  CHECK_THROWS_WITH(nd::to_span(turned), ContainsSubstring("strides (1, 2) is not contiguous in C order"));
}

#ifdef __cpp_lib_mdspan

TEST_CASE("borrow and array take an mdspan of each layout") {
  int values[]{0, 1, 2, 3, 4, 5};
  const std::mdspan right(values, 2, 3);
  const std::mdspan<const int, std::extents<unsigned, 2, 3>, std::layout_left> left(values);
  const std::mdspan stepped(values + 1, std::layout_stride::mapping(std::extents(3), std::array{2}));
  const std::mdspan<int, std::extents<int>> single(values + 4);
  const std::mdspan none(static_cast<int*>(nullptr), 0, 3);
  STATIC_CHECK(std::same_as<decltype(nd::borrow(left)), nd::View<const int>>);
  CHECK(is<int>(nd::borrow(right), {2, 3}, {0, 1, 2, 3, 4, 5}));
  CHECK(is<int>(nd::borrow(left), {2, 3}, {0, 2, 4, 1, 3, 5}));
  CHECK(is<int>(nd::borrow(stepped), {3}, {1, 3, 5}));
  CHECK(is<int>(nd::borrow(single), {}, {4}));
  CHECK(is<int>(nd::borrow(none), {0, 3}, {}));
  CHECK(is<double>(nd::array<double>(std::mdspan(values, 1, 2)), {1, 2}, {0, 1}));
  nd::borrow(right).assign(nd::borrow(left));
  CHECK(is<int>(nd::borrow(values), {6}, {0, 2, 4, 1, 3, 5}));
}

TEST_CASE("to_mdspan shares the elements, or refuses strides that an mdspan cannot have") {
  nd::NDArray<int> a{{1, 2, 3}, {4, 5, 6}};
  STATIC_CHECK(std::same_as<decltype(nd::to_mdspan<2>(std::as_const(a)))::element_type, const int>);
  const auto stepped = a(_, newaxis, slice(_, _, 2));
  const auto span = nd::to_mdspan<3>(stepped);
  CHECK(span.extents() == std::extents(2, 1, 2));
  CHECK(&span[1, 0, 1] == &a(1, 2));
  const auto turned = a.T();
  CHECK(nd::to_mdspan<2, std::layout_right>(a)[1, 0] == 4);
  CHECK(nd::to_mdspan<2, std::layout_left>(turned)[2, 0] == 3);
  const auto single = a(1, 1, ellipsis);
  CHECK(nd::to_mdspan<0>(single)[] == 5);
  const auto none = a(_, slice(0));
  CHECK(nd::to_mdspan<2>(none).empty());

  CHECK_THROWS_AS(nd::to_mdspan<1>(a), nd::ShapeError);
  CHECK_THROWS_AS((nd::to_mdspan<2, std::layout_right>(turned)), nd::ValueError);
  const nd::View<const int> refused[]{nd::flip(a), nd::broadcast_to(a(0, _), {2, 3}),
                                      nd::sliding_window_view(a(0, _), 2)};
  for (const auto& view : refused) CHECK_THROWS_WITH(nd::to_mdspan<2>(view), ContainsSubstring("reverse or repeat"));
}

#endif
