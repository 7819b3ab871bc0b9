// The calls of docs/nd4j.md, which nd4j_page.py extracts.
#include <ndarray/compressed.hpp>
#include <ndarray/flatarray.hpp>
#include <ndarray/linalg.hpp>

#include <string>
#include <utility>

#include "oracle/bind.hpp"

namespace {

template <class X>
nanobind::object value_of(X&& x) {
  if constexpr (nd::ArrayLike<X>) {
    return oracle::to_python(nd::eval(std::forward<X>(x)));
  } else if constexpr (std::convertible_to<X, std::string>) {
    return oracle::to_python(std::string(x));
  } else {
    return oracle::to_python(x);
  }
}

/// The value of a row, and then the arrays that rows write to.
nanobind::object run_row(nanobind::handle arguments, int64_t /*repeats*/) {
  const int row = nanobind::cast<int>(oracle::item(arguments, 0));
  nanobind::object result = nanobind::none();
#include "nd4j_rows.inc"
  return nanobind::make_tuple(result, value_of(a), value_of(c), value_of(t));
}

}  // namespace

ORACLE_TOPIC(nd4j) { add("row", "float64", run_row); }
