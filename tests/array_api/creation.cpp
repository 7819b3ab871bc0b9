#include "array_api/kinds.hpp"

/// Python's integers have no bounds, so the nearest int64 stands in for a larger one.
template <>
struct oracle::FromPython<nd::Int> {
  static nd::Int get(nanobind::handle value) { return PyNumber_AsSsize_t(value.ptr(), nullptr); }
};

ORACLE_TOPIC(api_creation) {
  bind("arange/int", real_valued,
       []<class T>(int64_t start, int64_t stop, int64_t step) { return nd::arange<T>(start, stop, step); });
  bind("arange/float", real_valued,
       []<class T>(double start, double stop, double step) { return nd::arange<T>(start, stop, step); });
  bind("linspace", real_floating, []<class T>(double start, double stop, int64_t count, bool endpoint) {
    return nd::linspace<T>(start, stop, count, {.endpoint = endpoint});
  });
  bind("empty", every, []<class T>(const Shape& shape) { return nd::empty<T>(shape); });
  bind("zeros", every, []<class T>(const Shape& shape) { return nd::zeros<T>(shape); });
  bind("ones", every, []<class T>(const Shape& shape) { return nd::ones<T>(shape); });
  bind("full", every, []<class T>(const Shape& shape, In<T> value) { return nd::full<T>(shape, value.item()); });
  bind("eye", every,
       []<class T>(int64_t rows, int64_t columns, nd::Int k) { return nd::eye<T>(rows, columns, {.k = k}); });
  bind("meshgrid", numeric,
       []<class T>(Arrays<T> vectors, nd::Indexing indexing) { return nd::meshgrid(vectors, {.indexing = indexing}); });
  bind("tril", every, []<class T>(In<T> a, nd::Int k) { return nd::tril(a, k); });
  bind("triu", every, []<class T>(In<T> a, nd::Int k) { return nd::triu(a, k); });
}
