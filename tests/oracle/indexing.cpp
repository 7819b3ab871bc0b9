#include "oracle/index.hpp"

using Indices = std::vector<nd::Index>;

ORACLE_TOPIC(indexing) {
  bind<uint8_t, double>("index/read", []<class T>(In<T> a, const Indices& indices) { return a(indices); });
  bind<uint8_t, double>("index/write",
                        []<class T>(Out<T> a, const Indices& indices, In<T> values) { a(indices) = values; });
  bind<int32_t>("index/update", []<class T>(Out<T> a, const Indices& indices, In<T> values) { a(indices) += values; });
  bind<uint8_t, float, double, complex128>("index/mask", []<class T>(In<T> a, In<bool> mask) { return a(mask); });
  bind<float>("index/mask_fill", []<class T>(Out<T> a, In<bool> mask) { a(mask) = 7; });
  bind<double>("index/mask_write", []<class T>(Out<T> a, In<T> b, In<bool> mask) { a(mask) = b(mask); });
  bind<float>("index/vector", []<class T>(In<T> a, In<int64_t> indices) { return a(indices); });
  bind<double>("index/overlap", []<class T>(Out<T> a, In<int64_t> order, In<T> values) { a(order) = values; });
  bind<float>("take", []<class T>(In<T> a, In<int64_t> indices, nd::IndexMode mode) {
    return a.take(indices, {.mode = mode});
  });
  bind<uint8_t, double>("take/axis", []<class T>(In<T> a, In<int64_t> indices, int axis, nd::IndexMode mode) {
    return nd::take(a, indices, axis, {.mode = mode});
  });
  bind<double>("take_along_axis",
               []<class T>(In<T> a, In<int64_t> indices, int axis) { return nd::take_along_axis(a, indices, axis); });
  bind<double>("put_along_axis", []<class T>(Out<T> a, In<int64_t> indices, int axis, T value) {
    nd::put_along_axis(a, indices, value, axis);
  });
  bind<double>("put", []<class T>(Out<T> a, In<int64_t> indices, In<T> values, nd::IndexMode mode) {
    nd::put(a, indices, values, {.mode = mode});
  });
  bind<double>("place", []<class T>(Out<T> a, In<bool> mask, In<T> values) { nd::place(a, mask, values); });
  bind<double>("putmask", []<class T>(Out<T> a, In<bool> mask, In<T> values) { nd::putmask(a, mask, values); });
  bind<double>("copyto", []<class T>(Out<T> a, In<T> b, In<bool> mask) { nd::copyto(a, b, {.where = mask}); });
  bind<double>("fill_diagonal",
               []<class T>(Out<T> a, In<T> values, bool wrap) { nd::fill_diagonal(a, values, {.wrap = wrap}); });
  bind<double>("compress", []<class T>(In<bool> mask, In<T> a) { return nd::compress(mask, a); });
  bind<double>("compress/axis", []<class T>(In<bool> mask, In<T> a, int axis) { return nd::compress(mask, a, axis); });
  bind<double>("extract", []<class T>(In<T> condition, In<T> a) { return nd::extract(condition, a); });
  bind<bool, double>("flatnonzero", []<class T>(In<T> a) { return nd::flatnonzero(a); });
  bind<bool, double>("nonzero", []<class T>(In<T> a) { return a.nonzero(); });
  bind<bool>("where", []<class T>(In<T> a) { return nd::where(a); });
  bind<bool, double>("argwhere", []<class T>(In<T> a) { return nd::argwhere(a); });
  bind<double>("choose", []<class T>(In<int64_t> indices, const std::vector<nd::View<const T>>& choices,
                                     nd::IndexMode mode) { return nd::choose(indices, choices, {.mode = mode}); });
  bind<double>("select", []<class T>(const std::vector<nd::View<const bool>>& conditions,
                                     const std::vector<nd::View<const T>>& choices,
                                     T otherwise) { return nd::select(conditions, choices, otherwise); });
  bind<int64_t>("ix_", []<class T>(In<int64_t> rows, In<bool> columns) { return nd::ix_(rows, columns); });
  bind<int64_t>("ravel_multi_index", []<class T>(const std::vector<nd::View<const T>>& coordinates, const Shape& shape,
                                                 nd::IndexMode mode, nd::Order order) {
    return nd::ravel_multi_index(coordinates, shape, {.mode = mode, .order = order});
  });
  bind<int64_t>("unravel_index", []<class T>(In<int64_t> positions, const Shape& shape, nd::Order order) {
    return nd::unravel_index(positions, shape, {.order = order});
  });
  bind<int64_t>("unravel_index/one", []<class T>(int position, const Shape& shape, nd::Order order) {
    return nd::unravel_index(position, shape, {.order = order});
  });
  bind<double>("apply_along_axis", []<class T>(In<T> a, int axis) {
    return nd::apply_along_axis([](In<T> v) { return v(nd::newaxis, nd::slice(2)); }, axis, a);
  });
  bind<double>("apply_along_axis/scalar",
               []<class T>(In<T> a, int axis) { return nd::apply_along_axis([](In<T> v) { return v(-1); }, axis, a); });
}
