// An index from Python: an integer, a slice, None, an ellipsis, or an array of bool or int64.
#pragma once

#include "oracle/bind.hpp"

template <>
struct oracle::FromPython<nd::Index> {
  static nd::Index get(nanobind::handle index) {
    if (index.is_none()) return nd::newaxis;
    if (index.is(nanobind::ellipsis())) return nd::ellipsis;
    if (nanobind::isinstance<nanobind::int_>(index)) return nanobind::cast<int64_t>(index);
    if (nanobind::isinstance<nanobind::slice>(index)) {
      const auto bound = [&](const char* name) {
        return index.attr(name).is_none() ? nd::slice::Bound(nd::_) : nanobind::cast<int64_t>(index.attr(name));
      };
      return nd::slice(bound("start"), bound("stop"), bound("step"));
    }
    if (nanobind::cast<int>(index.attr("itemsize")) == 1) return FromPython<nd::View<const bool>>::get(index);
    return FromPython<nd::View<const int64_t>>::get(index);
  }
};
