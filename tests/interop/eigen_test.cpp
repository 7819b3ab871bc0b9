// Eigen's dense and sparse matrices.
#include <ndarray/eigen.hpp>

#include <vector>

#include "support/expect.hpp"

using Catch::Matchers::ContainsSubstring;
using Eigen::Dynamic, Eigen::MatrixXi, Eigen::VectorXi;
using AnyStride = Eigen::Stride<Dynamic, Dynamic>;
using RowMatrix = Eigen::Matrix<int, Dynamic, Dynamic, Eigen::RowMajor>;

namespace {

MatrixXi matrix() { return MatrixXi{{1, 2, 3}, {4, 5, 6}}; }

/// The values 0 to 5, and a count of the times that they were freed.
nd::View<int> counted(int& freed) {
  return nd::adopt(new int[6]{0, 1, 2, 3, 4, 5}, {2, 3}, [&freed](const int* data) {
    delete[] data;
    ++freed;
  });
}

template <class X, class T>
constexpr bool borrows_as = std::same_as<decltype(nd::borrow(std::declval<X&>())), nd::View<T>>;

/// Eigen's == leaves the shapes to an assertion.
template <class X>
bool same(const X& actual, const MatrixXi& expected) {
  return actual.rows() == expected.rows() && actual.cols() == expected.cols() && actual == expected;
}

}  // namespace

TEST_CASE("borrow shares whatever Eigen stores") {
  MatrixXi m = matrix();
  nd::borrow(m)(1, 0) = 7;
  CHECK(m(1, 0) == 7);
  CHECK(is<int>(nd::borrow(m), {2, 3}, {1, 2, 3, 7, 5, 6}));
  Eigen::Array<int, 2, 3, Eigen::RowMajor> fixed = m;
  CHECK(is<int>(nd::borrow(fixed), {2, 3}, {1, 2, 3, 7, 5, 6}));
  auto block = m.rightCols(2).transpose();
  CHECK(is<int>(nd::borrow(block), {2, 2}, {2, 5, 3, 6}));
  auto row = m.row(1);
  CHECK(is<int>(nd::borrow(row), {3}, {7, 5, 6}));
  auto column = m.middleCols(1, 1);
  CHECK(is<int>(nd::borrow(column), {2, 1}, {2, 5}));
  const Eigen::Ref<const MatrixXi> top = m.topRows(1);
  CHECK(nd::borrow(top).data() == m.data());
  Eigen::MatrixBase<MatrixXi>& base = m;
  CHECK(nd::borrow(base).data() == m.data());
  MatrixXi none(0, 3);
  CHECK(is<int>(nd::borrow(none), {0, 3}, {}));
  Eigen::Vector2cd complex(std::complex(1., 2.), std::complex(3., 4.));
  auto imaginary = complex.imag();
  CHECK(is<double>(nd::borrow(imaginary), {2}, {2, 4}));

  STATIC_CHECK(borrows_as<decltype(block), int>);
  STATIC_CHECK(borrows_as<const MatrixXi, const int>);
  STATIC_CHECK(borrows_as<Eigen::Map<const MatrixXi>, const int>);
  STATIC_CHECK(borrows_as<Eigen::Ref<const MatrixXi>, const int>);
  STATIC_CHECK(borrows_as<decltype(std::as_const(m).row(0)), const int>);
}

TEST_CASE("a map whose elements repeat is only read") {
  int values[]{1, 2, 3};
  Eigen::Map<MatrixXi, 0, AnyStride> repeated(values, 2, 2, {0, 1});
  Eigen::Map<MatrixXi, 0, AnyStride> windows(values, 2, 2, {1, 1});
  CHECK_THROWS_WITH(nd::borrow(repeated), ContainsSubstring("strides (1, 0) may name an element twice"));
  CHECK_THROWS_AS(nd::borrow(windows), nd::ValueError);
  CHECK(is<int>(nd::borrow(std::as_const(windows)), {2, 2}, {1, 2, 2, 3}));
}

TEST_CASE("adopt moves a matrix in") {
  MatrixXi m = matrix();
  const int* const address = m.data();
  const auto view = nd::adopt(std::move(m));
  CHECK(view.data() == address);
  CHECK(is<int>(view, {2, 3}, {1, 2, 3, 4, 5, 6}));
  const auto fixed = nd::adopt(Eigen::Vector4d(1, 2, 3, 4));
  CHECK(is<double>(fixed, {4}, {1, 2, 3, 4}));
}

TEST_CASE("array copies any Eigen expression, in C order") {
  const MatrixXi m = matrix();
  CHECK(nd::array(matrix()).strides() == nd::Shape{3, 1});
  CHECK(is<double>(nd::array<double>(m), {2, 3}, {1, 2, 3, 4, 5, 6}));
  CHECK(is<int>(nd::array(m + m), {2, 3}, {2, 4, 6, 8, 10, 12}));
  CHECK(is<bool>(nd::array(m.transpose().array() > 2), {3, 2}, {false, true, false, true, true, true}));
  CHECK(is<int>(nd::array(m.colwise().sum()), {3}, {5, 7, 9}));
  CHECK(is<int>(nd::array(m.col(0).asDiagonal()), {2, 2}, {1, 0, 0, 4}));
  CHECK(is<int>(nd::array(m.triangularView<Eigen::Upper>()), {2, 3}, {1, 2, 3, 0, 5, 6}));
  CHECK(is<int>(nd::array(m(Eigen::seq(1, 0, -1), Eigen::seq(0, 2, 2))), {2, 2}, {4, 6, 1, 3}));
  const auto large = nd::astype<int>(nd::arange(600)).reshape({20, 30});
  CHECK(nd::to_vector(nd::array(MatrixXi(nd::to_eigen(large)))) == nd::to_vector(large));
  CHECK(is<int>(nd::asarray(m), {2, 3}, {1, 2, 3, 4, 5, 6}));
}

TEST_CASE("to_eigen shares the elements, and = writes them") {
  nd::NDArray<int> a{{1, 2, 3}, {4, 5, 6}};
  nd::EigenMap<RowMatrix> map = nd::to_eigen(a);
  STATIC_CHECK(decltype(map)::InnerStrideAtCompileTime == 1);
  STATIC_CHECK(std::same_as<decltype(nd::to_eigen(std::as_const(a))), nd::EigenMap<const RowMatrix>>);
  CHECK(same(map, matrix()));
  CHECK(Eigen::Ref<const RowMatrix>(map).data() == a.data());
  CHECK(same(nd::to_eigen<MatrixXi>(a.T()), matrix().transpose()));
  CHECK(same(nd::to_eigen<MatrixXi, AnyStride>(a), matrix()));
  CHECK(same(nd::to_eigen<RowMatrix, Eigen::Stride<0, 0>>(a), matrix()));
  CHECK(same(nd::to_eigen(a(_, slice(1, _))), matrix().rightCols(2)));
  CHECK(same(nd::to_eigen<Eigen::RowVector3i>(a(1, _)), matrix().row(1)));
  CHECK(same(nd::to_eigen<VectorXi, Eigen::InnerStride<>>(a(_, 1)), matrix().col(1)));
  CHECK(same(nd::to_eigen<MatrixXi>(a(slice(1), _)), MatrixXi{{1, 2, 3}}));
  CHECK(nd::to_eigen<MatrixXi>(a(_, slice(0))).rows() == 2);
  CHECK(same(nd::to_eigen<MatrixXi>(a * 2), MatrixXi{{2, 4, 6}, {8, 10, 12}}));
  CHECK(same(nd::to_eigen<MatrixXi>(nd::copy(a)), matrix()));

  map = nd::to_eigen(a * 2);
  CHECK(map.data() == a.data());
  CHECK(is<int>(a, {2, 3}, {2, 4, 6, 8, 10, 12}));
}

TEST_CASE("to_eigen refuses what does not fit the type") {
  nd::NDArray<int> a{{1, 2, 3}, {4, 5, 6}};
  CHECK_THROWS_WITH(nd::to_eigen(a(0, _)), ContainsSubstring("name a vector type"));
  CHECK_THROWS_AS(nd::to_eigen<VectorXi>(a), nd::ShapeError);
  CHECK_THROWS_WITH(nd::to_eigen<Eigen::Matrix2i>(a), "to_eigen: shape (2, 3) does not fit a matrix of 2 by 2");
  CHECK_THROWS_AS((nd::to_eigen<Eigen::Matrix<int, Dynamic, Dynamic, Eigen::RowMajor, 2, 2>>(a)), nd::ShapeError);
  CHECK_THROWS_WITH(nd::to_eigen<MatrixXi>(a), ContainsSubstring("column-major map needs 1 on axis 0"));
  CHECK_THROWS_AS(nd::to_eigen<VectorXi>(a(_, 0)), nd::ValueError);
  CHECK_THROWS_AS((nd::to_eigen<RowMatrix, Eigen::Stride<0, 0>>(a(_, slice(2)))), nd::ValueError);
  CHECK_THROWS_WITH(nd::to_eigen(nd::broadcast_to(a(0, _), {2, 3})), ContainsSubstring("zero stride"));
}

TEST_CASE("Eigen multiplies maps with negative strides") {
  const int64_t n = 40;  // Past the size at which Eigen takes its blocked kernel.
  const nd::NDArray a = nd::astype<int>(nd::arange(n * n) % 7).reshape({n, n});
  const auto flipped = nd::flip(a, 0);
  const nd::NDArray expected = nd::sum<int>(flipped(_, _, newaxis) * nd::flip(a), 1);
  const nd::NDArray product = nd::array(nd::to_eigen(flipped) * nd::to_eigen<RowMatrix, AnyStride>(nd::flip(a)));
  CHECK(nd::to_vector(product) == nd::to_vector(expected));
}

TEST_CASE("Eigen expressions of a map, and views of those, keep the elements alive") {
  int freed = 0;
  {
    const auto twice = 2 * nd::to_eigen(counted(freed)).rightCols(2).transpose();
    const auto back = nd::borrow(nd::to_eigen(counted(freed)).transpose().col(1).tail(2).array());
    CHECK(freed == 0);
    CHECK(same(twice, MatrixXi{{2, 8}, {4, 10}}));
    CHECK(is<int>(back, {2}, {4, 5}));
  }
  CHECK(freed == 2);
}

TEST_CASE("a view that came back through Eigen is seen to overlap") {
  nd::NDArray a = nd::astype<int>(nd::arange(100 * 100)).reshape({100, 100});
  const auto expected = nd::to_vector(a.T());
  a.assign(nd::borrow(nd::to_eigen(a).transpose()));
  CHECK(nd::to_vector(a) == expected);
}

TEST_CASE("the diagonal of a map with gaps has the right stride") {
  const nd::NDArray<int> a{{1, 2, 3}, {4, 5, 6}};
  const auto map = nd::to_eigen<MatrixXi, AnyStride>(a);
  CHECK(is<int>(nd::borrow(map.diagonal(1)), {2}, {2, 6}));
  CHECK(is<int>(nd::borrow(map.diagonal().transpose().array()), {2}, {1, 5}));
}

TEST_CASE("array expands sparse matrices of every kind") {
  Eigen::SparseMatrix<int> sparse(2, 3);
  sparse.reserve(VectorXi::Constant(3, 2));
  sparse.insert(1, 0) = 4;
  sparse.insert(0, 2) = 3;
  REQUIRE_FALSE(sparse.isCompressed());
  CHECK(is<int>(nd::array(sparse), {2, 3}, {0, 0, 3, 4, 0, 0}));
  CHECK(is<double>(nd::array<double>(sparse.transpose()), {3, 2}, {0, 4, 0, 0, 3, 0}));
  CHECK(is<int>(nd::array(sparse.rightCols(2)), {2, 2}, {0, 3, 0, 0}));
  CHECK(is<int>(nd::array(sparse.row(0)), {3}, {0, 0, 3}));
  CHECK(is<int>(nd::array(sparse.col(0)), {2}, {0, 4}));
  CHECK(is<int>(nd::array(2 * sparse), {2, 3}, {0, 0, 6, 8, 0, 0}));
  Eigen::SparseVector<int> vector(3);
  vector.insert(1) = 5;
  CHECK(is<int>(nd::array(vector), {3}, {0, 5, 0}));
  CHECK(is<int>(nd::array(Eigen::SparseMatrix<int>(0, 2)), {0, 2}, {}));
}

TEST_CASE("to_sparse keeps NaN and tiny numbers, and drops zeros") {
  const nd::NDArray<double> a{{0, nd::nan, -0.0}, {5e-324, 0, 2}};
  const Eigen::SparseMatrix<double> sparse = nd::to_sparse(a);
  CHECK(sparse.isCompressed());
  CHECK(is<int>(nd::borrow(sparse.outerIndexPtr(), 4), {4}, {0, 1, 2, 3}));
  CHECK(is<int>(nd::borrow(sparse.innerIndexPtr(), 3), {3}, {1, 0, 1}));
  CHECK(is<double>(nd::borrow(sparse.valuePtr(), 3), {3}, {5e-324, nd::nan, 2}));
  CHECK(is<double>(nd::array(nd::to_sparse(a.T())), {3, 2}, {0, 5e-324, nd::nan, 0, 0, 2}));
  CHECK(nd::to_sparse(nd::zeros({0, 4})).cols() == 4);
  CHECK_THROWS_AS(nd::to_sparse(a(0, _)), nd::ShapeError);
}

TEST_CASE("to_sparse refuses what the index type cannot count") {
  using Narrow = Eigen::SparseMatrix<double, Eigen::RowMajor, std::int16_t>;
  auto a = nd::ones({128, 256});
  CHECK_THROWS_WITH(nd::to_sparse<Narrow>(a), ContainsSubstring("32768 nonzero elements are too many"));
  a(0, 0) = 0;
  CHECK(nd::to_sparse<Narrow>(a).nonZeros() == 32767);
  CHECK_THROWS_WITH(nd::to_sparse<Narrow>(a.reshape({1, -1})), ContainsSubstring("32768 columns"));
  CHECK_THROWS_WITH(nd::to_sparse(nd::zeros({int64_t{1} << 31, 0})), ContainsSubstring("2147483648 rows"));
}
