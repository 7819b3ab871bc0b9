#include "oracle/bind.hpp"

ORACLE_TOPIC(shape) {
  bind<double>("transpose", []<class T>(In<T> a, const Shape& axes) { return nd::transpose(a, axes); });
  bind<double>("swapaxes", []<class T>(In<T> a, int first, int second) { return nd::swapaxes(a, first, second); });
  bind<double>("moveaxis",
               []<class T>(In<T> a, const Shape& from, const Shape& to) { return nd::moveaxis(a, from, to); });
  bind<double>("matrix_transpose", []<class T>(In<T> a) { return a.mT(); });
  bind<uint8_t, double>("ravel", []<class T>(In<T> a, nd::Order order) { return nd::ravel(a, {.order = order}); });
  bind<double>("reshape", []<class T>(In<T> a, const Shape& shape, nd::Order order) {
    return nd::reshape(a, shape, {.order = order});
  });
  bind<double>("squeeze", []<class T>(In<T> a) { return nd::squeeze(a); });
  bind<double>("squeeze/axes", []<class T>(In<T> a, const Shape& axes) { return nd::squeeze(a, axes); });
  bind<double>("expand_dims", []<class T>(In<T> a, const Shape& axes) { return nd::expand_dims(a, axes); });
  bind<double>("atleast_1d", []<class T>(In<T> a) { return nd::atleast_1d(a); });
  bind<double>("atleast_2d", []<class T>(In<T> a) { return nd::atleast_2d(a); });
  bind<double>("atleast_3d", []<class T>(In<T> a) { return nd::atleast_3d(a); });
  bind<double>("broadcast_to", []<class T>(In<T> a, const Shape& shape) { return nd::broadcast_to(a, shape); });
  bind<double>("broadcast_arrays", []<class T>(In<T> a, In<bool> b) { return nd::broadcast_arrays(a, b); });
  bind<int64_t>("broadcast_shapes",
                []<class T>(const Shape& a, const Shape& b) { return nd::broadcast_shapes({a, b}); });
  bind<double>("flip", []<class T>(In<T> a) { return nd::flip(a); });
  bind<double>("flip/axes", []<class T>(In<T> a, const Shape& axes) { return nd::flip(a, axes); });
  bind<double>("fliplr", []<class T>(In<T> a) { return nd::fliplr(a); });
  bind<double>("flipud", []<class T>(In<T> a) { return nd::flipud(a); });
  bind<double>("rot90", []<class T>(In<T> a, int k, const Shape& axes) { return nd::rot90(a, k, axes); });
  bind<double>("diagonal", []<class T>(In<T> a, int offset, int first, int second) {
    return a.diagonal({.offset = offset, .axis1 = first, .axis2 = second});
  });
  bind<double>("sliding_window_view",
               []<class T>(In<T> a, const Shape& window) { return nd::sliding_window_view(a, window); });
  bind<double>("sliding_window_view/axes", []<class T>(In<T> a, const Shape& window, const Shape& axes) {
    return nd::sliding_window_view(a, window, axes);
  });
  bind<double>("as_strided", []<class T>(In<T> a, const Shape& shape, const Shape& strides) {
    return nd::as_strided(a, shape, strides);
  });
  bind<double>("may_share_memory", []<class T>(In<T> a, In<T> b) { return nd::may_share_memory(a, b); });
  bind<double>("shares_memory", []<class T>(In<T> a, In<T> b) { return nd::shares_memory(a, b); });
  bind<double>("split", []<class T>(In<T> a, In<int64_t> cuts, int axis) { return nd::split(a, cuts, axis); });
  bind<double>("array_split",
               []<class T>(In<T> a, In<int64_t> cuts, int axis) { return nd::array_split(a, cuts, axis); });
  bind<double>("hsplit", []<class T>(In<T> a, In<int64_t> cuts) { return nd::hsplit(a, cuts); });
  bind<double>("vsplit", []<class T>(In<T> a, In<int64_t> cuts) { return nd::vsplit(a, cuts); });
  bind<double>("dsplit", []<class T>(In<T> a, In<int64_t> cuts) { return nd::dsplit(a, cuts); });
  bind<double>("unstack", []<class T>(In<T> a, int axis) { return nd::unstack(a, axis); });
  bind<double>("trim_zeros", []<class T>(In<T> a, nd::Trim trim) { return nd::trim_zeros(a, {.trim = trim}); });
  bind<double>("trim_zeros/axes", []<class T>(In<T> a, const Shape& axes) { return nd::trim_zeros(a, axes); });
}
