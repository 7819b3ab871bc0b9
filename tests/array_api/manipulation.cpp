// A function that gives a view takes an Out<T>, so that its result can be written.
#include "array_api/kinds.hpp"

ORACLE_TOPIC(api_manipulation) {
  bind<int64_t>("broadcast_shapes",
                []<class T>(const Shape& a, const Shape& b) { return nd::broadcast_shapes({a, b}); });
  bind("broadcast_to", every, []<class T>(In<T> a, const Shape& shape) { return nd::broadcast_to(a, shape); });
  bind("concat", every, []<class T>(Arrays<T> arrays, Maybe<int> axis) {
    return axis ? nd::concatenate(arrays, *axis) : nd::concatenate(arrays, nd::_);
  });
  bind("stack", every, []<class T>(Arrays<T> arrays, int axis) { return nd::stack(arrays, axis); });
  bind("unstack", every, []<class T>(Out<T> a, int axis) { return nd::unstack(a, axis); });
  bind("expand_dims", every, []<class T>(Out<T> a, const Shape& axes) { return nd::expand_dims(a, axes); });
  bind("squeeze", every, []<class T>(Out<T> a, const Shape& axes) { return nd::squeeze(a, axes); });
  bind("flip", every, []<class T>(Out<T> a, Maybe<Shape> axes) { return axes ? nd::flip(a, *axes) : nd::flip(a); });
  bind("moveaxis", every,
       []<class T>(Out<T> a, const Shape& from, const Shape& to) { return nd::moveaxis(a, from, to); });
  bind("permute_dims", every,
       []<class T>(Out<T> a, Maybe<Shape> axes) { return axes ? nd::transpose(a, *axes) : nd::transpose(a); });
  bind("matrix_transpose", every, []<class T>(Out<T> a) { return nd::matrix_transpose(a); });
  bind("reshape", every, []<class T>(Out<T> a, const Shape& shape, Maybe<bool> copy) {
    return nd::reshape(a, shape, {.copy = copy ? nd::CopyRule(*copy) : nd::CopyRule()});
  });
  bind("repeat", every, []<class T>(In<T> a, In<int64_t> counts, Maybe<int> axis) {
    return axis ? nd::repeat(a, counts, *axis) : nd::repeat(a, counts);
  });
  bind("roll", every, []<class T>(In<T> a, const Shape& shifts, Maybe<Shape> axes) {
    return axes ? nd::roll(a, shifts, *axes) : nd::roll(a, shifts[0]);
  });
  bind("tile", every, []<class T>(In<T> a, const Shape& counts) { return nd::tile(a, counts); });
}
