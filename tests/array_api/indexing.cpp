#include <vector>

#include "array_api/kinds.hpp"
#include "oracle/index.hpp"

template <>
struct oracle::FromPython<nd::ViewIndex> {
  static nd::ViewIndex get(nanobind::handle index) { return FromPython<nd::Index>::get(index).basic(); }
};

using Basic = const std::vector<nd::ViewIndex>&;
using Advanced = const std::vector<nd::Index>&;

ORACLE_TOPIC(api_indexing) {
  bind("get/basic", every, []<class T>(Out<T> a, Basic indices) { return a(indices); });
  bind("get/advanced", every, []<class T>(Out<T> a, Advanced indices) { return a(indices); });
  bind("set/basic", every, []<class T>(Out<T> a, Basic indices, In<T> values) { a(indices) = values; });
  bind("set/advanced", every, []<class T>(Out<T> a, Advanced indices, In<T> values) { a(indices) = values; });
  bind("take", every, []<class T>(In<T> a, In<int64_t> indices, Maybe<int> axis) {
    return axis ? nd::take(a, indices, *axis) : nd::take(a, indices);
  });
  bind("take_along_axis", every,
       []<class T>(In<T> a, In<int64_t> indices, int axis) { return nd::take_along_axis(a, indices, axis); });
  UNARY(nonzero, every);
}
