#include <string>

#include "support/expect.hpp"

TEST_CASE("isdtype has NumPy's kinds") {
  using enum nd::DTypeKind;
  const auto kinds = [](nd::DType type) {
    std::string found;
    for (const auto kind :
         {bool_, signed_integer, unsigned_integer, integral, real_floating, complex_floating, numeric, string}) {
      found += nd::isdtype(type, kind) ? '1' : '0';
    }
    return found;
  };
  CHECK(kinds(nd::dtype(nd::ones(1) > 0)) == "10000000");
  CHECK(kinds(nd::dtype(nd::arange(1))) == "01010010");
  CHECK(kinds(nd::DType::uint8) == "00110010");
  CHECK(kinds(nd::DType::float16) == "00001010");
  CHECK(kinds(nd::DType::complex64) == "00000110");
  CHECK(kinds(nd::dtype(nd::NDArray<std::string>())) == "00000001");
}

TEST_CASE("layouts are described") {
  auto m = nd::zeros<float>({2, 3});
  CHECK(nd::describe(m) == "float32 array, shape (2, 3), strides (3, 1), C order");
  CHECK(nd::describe(std::as_const(m).T()) == "float32 view, shape (3, 2), strides (1, 3), F order, read-only");
  CHECK(nd::describe(m(_, 1)) == "float32 view, shape (2,), strides (3,), not contiguous");
  CHECK((nd::flags(m(0, _)).c_contiguous && nd::flags(m(0, _)).f_contiguous && !nd::flags(m(0, _)).owndata));
  CHECK(nd::element_stride(m.T()) == 1);
  CHECK(nd::element_stride(m(slice(_, _, -1), 1)) == -3);
  CHECK(nd::element_stride(m(_, slice(2))) == 0);
  CHECK(nd::element_stride(m(slice(0), _)) == 1);
  nd::Workspace workspace;
  m = nd::attach(m, workspace);
  CHECK(nd::describe(m).ends_with("C order, pinned in a workspace"));
}

TEST_CASE("shapes are classified") {
  const auto kinds = [](const nd::Shape& shape) {
    const auto x = nd::empty(shape);
    return nd::Shape{+nd::is_vector(x), +nd::is_row_vector(x), +nd::is_column_vector(x),
                     +nd::is_square(x), nd::leading_ones(x),   nd::trailing_ones(x)};
  };
  CHECK(kinds({}) == nd::Shape{0, 0, 0, 0, 0, 0});
  CHECK(kinds({1}) == nd::Shape{1, 0, 0, 0, 1, 1});
  CHECK(kinds({3}) == nd::Shape{1, 1, 0, 0, 0, 0});
  CHECK(kinds({1, 3}) == nd::Shape{1, 1, 0, 0, 1, 0});
  CHECK(kinds({3, 1}) == nd::Shape{1, 0, 1, 0, 0, 1});
  CHECK(kinds({1, 1}) == nd::Shape{0, 0, 0, 1, 2, 2});
  CHECK(kinds({1, 10, 1, 1}) == nd::Shape{0, 0, 0, 0, 1, 2});
}

TEST_CASE("dim_shuffle moves, adds and drops axes") {
  nd::NDArray m = nd::arange(6).reshape({2, 1, 3});
  CHECK(is<int64_t>(nd::dim_shuffle(m, {-1, newaxis, newaxis, 0}), {3, 1, 1, 2}, {0, 3, 1, 4, 2, 5}));
  CHECK(nd::dim_shuffle(m, std::vector{2, 0}).data() == m.data());
  CHECK(is<int64_t>(nd::dim_shuffle(m(slice(1), _, slice(1)) + 1, {}), {}, {1}));
  CHECK_THROWS_WITH(nd::dim_shuffle(m, {0, 1}),
                    "dim_shuffle: the pattern leaves out axis 2 of shape (2, 1, 3), which does not have length one");
  CHECK_THROWS_AS(nd::dim_shuffle(m, {0, 2, -1}), nd::AxisError);
}

TEST_CASE("transpose_in_place moves elements only when it must") {
  nd::NDArray m = nd::arange(6).reshape({2, 3});
  const int64_t* const address = m.data();
  nd::transpose_in_place(m);
  CHECK(m.data() == address);
  CHECK(is<int64_t>(m + nd::zeros<int64_t>({3, 2}), {3, 2}, {0, 3, 1, 4, 2, 5}));

  auto view = m(_, _);
  auto lazy = nd::lazy(m + 1);
  nd::transpose_in_place(m);
  CHECK(is<int64_t>(m, {2, 3}, {0, 1, 2, 3, 4, 5}));
  CHECK(is<int64_t>(nd::lazy(lazy), {3, 2}, {1, 4, 2, 5, 3, 6}));
  nd::transpose_in_place(view);
  CHECK((view.data() == address && view.shape() == nd::Shape{2, 3}));

  nd::NDArray cube = nd::arange(8).reshape({2, 2, 2});
  nd::transpose_in_place(cube, {1, 0, 2});
  CHECK_THROWS_AS(nd::transpose_in_place(cube, {0, 0, 1}), nd::AxisError);
  CHECK(is<int64_t>(cube, {2, 2, 2}, {0, 1, 4, 5, 2, 3, 6, 7}));
}
