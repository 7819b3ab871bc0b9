#include "oracle/bind.hpp"

ORACLE_TOPIC(creation) {
  bind<int64_t, double>("arange", []<class T>(T start, T stop, T step) { return nd::arange(start, stop, step); });
  bind<double>("linspace", []<class T>(double start, double stop, int count, bool endpoint) {
    return nd::linspace<T>(start, stop, count, {.endpoint = endpoint});
  });
  bind<double>("logspace", []<class T>(T start, T stop, int count, bool endpoint, T base) {
    return nd::logspace(start, stop, count, {.endpoint = endpoint, .base = base});
  });
  bind<double>("geomspace", []<class T>(T start, T stop, int count, bool endpoint) {
    return nd::geomspace(start, stop, count, {.endpoint = endpoint});
  });
  bind<uint8_t, double>("zeros", []<class T>(const Shape& shape, In<T> /*type*/) { return nd::zeros<T>(shape); });
  bind<bool, double>("ones", []<class T>(const Shape& shape, In<T> /*type*/) { return nd::ones<T>(shape); });
  bind<double>("empty", []<class T>(const Shape& shape) { return nd::empty(shape); });
  bind<double>("full", []<class T>(const Shape& shape, In<T> value) { return nd::full(shape, value); });
  bind<double>("zeros_like", []<class T>(In<T> a) { return nd::zeros_like(a); });
  bind<double>("ones_like", []<class T>(In<T> a) { return nd::ones_like(a); });
  bind<double>("empty_like", []<class T>(In<T> a) { return nd::empty_like(a); });
  bind<double>("full_like", []<class T>(In<T> a, T value) { return nd::full_like(a, value); });
  bind<double>("eye", []<class T>(int rows, int columns, int k) { return nd::eye(rows, columns, {.k = k}); });
  bind<double>("identity", []<class T>(int size) { return nd::identity(size); });
  bind<uint8_t, double>("array", []<class T>(In<T> a) { return nd::array(a); });
  bind<double>("asarray", []<class T>(In<T> a) { return nd::asarray(a); });
  bind<uint8_t, float, complex128>("copy", []<class T>(In<T> a) { return nd::copy(a); });
  bind<double>("ascontiguousarray", []<class T>(In<T> a) { return nd::ascontiguousarray(a); });
  bind<double>("asfortranarray", []<class T>(In<T> a) { return nd::asfortranarray(a); });
  bind<uint8_t>("frombuffer", []<class T>(In<T> bytes, int count, int offset) {
    return nd::frombuffer<int16_t>(
        std::string_view(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(bytes.size())),
        {.count = count, .offset = offset});
  });
  bind<double>("fromfunction", []<class T>(int rows, int columns) {
    return nd::fromfunction([](auto i, auto j) { return i * 10 + j; }, {rows, columns});
  });
  bind<int64_t>("indices", []<class T>(const Shape& shape) { return nd::indices(shape); });
  bind<double>("meshgrid", []<class T>(In<T> x, In<int64_t> y, nd::Indexing indexing, bool sparse) {
    return nd::meshgrid(x, y, {.indexing = indexing, .sparse = sparse});
  });
  bind<double>("meshgrid/range",
               []<class T>(const std::vector<nd::View<const T>>& vectors) { return nd::meshgrid(vectors); });
  bind<int64_t>("mgrid", []<class T>(int start, int stop, int step, int size) {
    return nd::mgrid(nd::slice(start, stop, step), nd::slice(size));
  });
  bind<double>("mgrid/real", []<class T>(T start, T stop, T step, complex128 count) {
    return nd::mgrid({{start, stop, step}, {start, stop, count}});
  });
  bind<double>("ogrid", []<class T>(T start, T stop, T step, complex128 count) {
    return nd::ogrid({{start, stop, step}, {start, stop, count}});
  });
  bind<double>("diag", []<class T>(In<T> a, int k) { return nd::diag(a, k); });
  bind<double>("diagflat", []<class T>(In<T> a, int k) { return nd::diagflat(a, k); });
  bind<double>("tri", []<class T>(int rows, int columns, int k) { return nd::tri(rows, columns, {.k = k}); });
  bind<double>("tril", []<class T>(In<T> a, int k) { return nd::tril(a, k); });
  bind<double>("triu", []<class T>(In<T> a, int k) { return nd::triu(a, k); });
  bind<int64_t>("tril_indices",
                []<class T>(int rows, int k, int columns) { return fields<2>(nd::tril_indices(rows, k, columns)); });
  bind<int64_t>("triu_indices", []<class T>(int size, int k) { return fields<2>(nd::triu_indices(size, k)); });
  bind<int64_t>("diag_indices", []<class T>(int size, int ndim) { return nd::diag_indices(size, ndim); });
  bind<int32_t, double>("vander", []<class T>(In<T> a, int columns, bool increasing) {
    return nd::vander(a, columns, {.increasing = increasing});
  });
  bind<double>("bartlett", []<class T>(int length) { return nd::bartlett(length); });
  bind<double>("blackman", []<class T>(int length) { return nd::blackman(length); });
  bind<double>("hamming", []<class T>(int length) { return nd::hamming(length); });
  bind<double>("hanning", []<class T>(int length) { return nd::hanning(length); });
  bind<double>("kaiser", []<class T>(int length, T beta) { return nd::kaiser(length, beta); });
  bind<int32_t, double>("array2string", []<class T>(In<T> a) { return nd::array2string(a); });
}
