#include <ndarray/eigen.hpp>

#include <memory>
#include <tuple>
#include <utility>

#include "oracle/bind.hpp"

namespace oracle {

/// SciPy's `indptr`, `indices` and `data`, which keep the matrix alive.
template <int Order, class T>
auto compressed(In<T> a) {
  using Sparse = Eigen::SparseMatrix<T, Order>;
  const std::shared_ptr<Sparse> sparse(new Sparse(nd::to_sparse<Sparse>(a)));
  const auto part = [&](auto* data, int64_t size) { return nd::adopt(data, size, [sparse](auto* /*data*/) {}); };
  return std::tuple(part(sparse->outerIndexPtr(), sparse->outerSize() + 1),
                    part(sparse->innerIndexPtr(), sparse->nonZeros()), part(sparse->valuePtr(), sparse->nonZeros()));
}

template <int Order, class T>
auto dense(In<T> data, In<int32_t> indices, In<int32_t> indptr, const Shape& shape) {
  return nd::array(Eigen::Map<const Eigen::SparseMatrix<T, Order>>(shape[0], shape[1], data.size(), indptr.data(),
                                                                   indices.data(), data.data()));
}

}  // namespace oracle

ORACLE_TOPIC(sparse) {
  bind<double, complex64, int8_t>("csr_array", []<class T>(In<T> a) { return compressed<Eigen::RowMajor>(a); });
  bind<double, bool>("csc_array", []<class T>(In<T> a) { return compressed<Eigen::ColMajor>(a); });
  bind<double>("toarray/csr", []<class T>(In<T> data, In<int32_t> indices, In<int32_t> indptr, const Shape& shape) {
    return dense<Eigen::RowMajor>(data, indices, indptr, shape);
  });
  bind<double>("toarray/csc", []<class T>(In<T> data, In<int32_t> indices, In<int32_t> indptr, const Shape& shape) {
    return dense<Eigen::ColMajor>(data, indices, indptr, shape);
  });
}
