// What every topic's module has: its table of bindings, and the conversions that need no element type.
#include <map>
#include <string>
#include <utility>

#include "oracle/bind.hpp"

namespace oracle {

namespace nb = nanobind;

namespace {
std::map<std::pair<std::string, std::string>, Binding> bindings;
}

void add(const char* name, const char* dtype, Binding binding) { bindings[{name, dtype}] = binding; }

nb::object item(nb::handle sequence, std::size_t position) { return sequence[nb::int_(position)]; }

Shape FromPython<Shape>::get(nb::handle value) {
  if (nb::isinstance<nb::int_>(value)) return nb::cast<int64_t>(value);
  return FromPython<std::vector<int64_t>>::get(value);
}

nd::detail::Window window_of(nb::handle array, const char* dtype, int64_t itemsize) {
  if (!array.attr("dtype").attr("name").equal(nb::str(dtype))) throw nb::type_error(dtype);
  const Shape shape = FromPython<Shape>::get(array.attr("shape"));
  const Shape strides = FromPython<Shape>::get(array.attr("strides"));
  nd::detail::Layout layout;
  for (int axis = 0; axis < shape.size(); ++axis) layout.append(shape[axis], strides[axis] / itemsize);
  const nb::object address = item(array.attr("__array_interface__")["data"], 0);
  return {{}, PyLong_AsVoidPtr(address.ptr()), std::move(layout)};
}

nb::object describe(const nd::detail::Hold& hold, const nd::detail::Operand& array, const char* dtype, bool writable) {
  nb::list shape;
  nb::list strides;
  for (const int64_t extent : array.layout->shape()) shape.append(extent);
  for (const int64_t stride : array.layout->strides()) strides.append(stride * array.itemsize);
  nb::dict result;
  result["dtype"] = dtype;
  result["data"] = nb::make_tuple(reinterpret_cast<std::uintptr_t>(array.data), !writable);
  result["shape"] = nb::tuple(shape);
  result["strides"] = nb::tuple(strides);
  result["owner"] =
      nb::capsule(new nd::detail::Hold(hold), [](void* held) noexcept { delete static_cast<nd::detail::Hold*>(held); });
  return result;
}

void define(nb::module_& module) {
  nb::list names;
  for (const auto& [key, binding] : bindings) names.append(nb::make_tuple(key.first.c_str(), key.second.c_str()));
  module.attr("bindings") = names;
  module.def("set_num_threads", [](int count) { nd::set_num_threads(count); });
  module.def("call", [](const char* name, const char* dtype, nb::handle arguments, int64_t repeats) {
    try {
      return bindings.at({name, dtype})(arguments, repeats);
    } catch (const nd::Error& error) {
      throw nb::value_error(error.what());
    }
  });
}

}  // namespace oracle
