#include <ndarray/linalg.hpp>

#include "oracle/bind.hpp"

ORACLE_TOPIC(products) {
  bind<bool, uint8_t, int32_t, int64_t, float, double, complex128>(
      "matmul", []<class T>(In<T> a, In<T> b) { return nd::matmul(a, b); });
  bind<float, double, complex128>("matmul/rounded", []<class T>(In<T> a, In<T> b) { return nd::matmul(a, b); });
  bind<double, complex128>("matmul/symmetric", []<class T>(In<T> a) { return nd::matmul(a, a.transpose()); });
  bind<float>("matmul/mixed", []<class T>(In<T> a, In<int32_t> b) { return nd::matmul(a, b); });
  bind<double, complex128>("matvec", []<class T>(In<T> a, In<T> b) { return nd::matvec(a, b); });
  bind<double, complex128>("vecmat", []<class T>(In<T> a, In<T> b) { return nd::vecmat(a, b); });
  bind<int32_t, double>("dot", []<class T>(In<T> a, In<T> b) { return a.dot(b); });
  bind<double>("inner", []<class T>(In<T> a, In<T> b) { return nd::inner(a, b); });
  bind<double>("tensordot", []<class T>(In<T> a, In<T> b, int count) { return nd::tensordot(a, b, count); });
  bind<double>("tensordot/axes", []<class T>(In<T> a, In<T> b, const Shape& left, const Shape& right) {
    return nd::tensordot(a, b, left, right);
  });
  bind<bool, float, complex128>("vdot", []<class T>(In<T> a, In<T> b) { return nd::vdot(a, b); });
  bind<uint8_t, double, complex128>("vecdot",
                                    []<class T>(In<T> a, In<T> b, int axis) { return nd::vecdot(a, b, axis); });
  bind<double>("outer", []<class T>(In<T> a, In<T> b) { return nd::outer(a, b); });
  bind<double>("kron", []<class T>(In<T> a, In<T> b) { return nd::kron(a, b); });
  bind<double>("cross", []<class T>(In<T> a, In<T> b, int axisa, int axisb, int axisc) {
    return nd::cross(a, b, {.axisa = axisa, .axisb = axisb, .axisc = axisc});
  });
  bind<bool, int32_t, double>(
      "einsum", []<class T>(const std::string& subscripts, const std::vector<nd::View<const T>>& operands) {
        return nd::einsum(subscripts, operands);
      });
  bind<double>("multi_dot",
               []<class T>(const std::vector<nd::View<const T>>& factors) { return nd::linalg::multi_dot(factors); });
  bind<float, complex128>(
      "cov", []<class T>(In<T> a, bool rowvar, bool bias) { return nd::cov(a, {.rowvar = rowvar, .bias = bias}); });
  bind<double>("cov/weights", []<class T>(In<T> a, In<T> b, int ddof, In<T> counts, In<T> weights) {
    return nd::cov(a, b, {.ddof = ddof, .fweights = counts, .aweights = weights});
  });
  bind<double, complex128>("corrcoef",
                           []<class T>(In<T> a, bool rowvar) { return nd::corrcoef(a, {.rowvar = rowvar}); });
}
