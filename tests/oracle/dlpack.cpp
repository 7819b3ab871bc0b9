// Besides its bindings, this module has arrays that Python can hold, for the tests of lifetimes and of PyTorch.
#include <ndarray/half.hpp>

#include <cstdint>
#include <string>

#include "oracle/bind.hpp"
#include "oracle/capsule.hpp"

namespace oracle {
namespace {

namespace nb = nanobind;
using namespace nb::literals;
using Doubles = nd::View<double>;

/// Only an array that was made with `negative_strides` hands them out.
template <class X>
struct Held {
  X array;
  bool negative_strides = false;
};

int live_buffers = 0;

template <class X, class T>
nb::class_<Held<X>> define_held(nb::module_& module, const char* name) {
  return nb::class_<Held<X>>(module, name)
      .def(
          "__init__",
          [](Held<X>* self, nb::handle source, bool negative_strides) {
            new (self) Held<X>{PyCapsule_CheckExact(source.ptr()) ? array_in<T>(source) : array_of<T>(source),
                               negative_strides};
          },
          "source"_a, "negative_strides"_a = false)
      .def(
          "__dlpack__",
          [](const Held<X>& self, nb::handle /*stream*/, nb::handle version, nb::handle /*device*/, nb::handle copy) {
            return capsule_of(self.array, !version.is_none() && nb::cast<int>(item(version, 0)) >= 1,
                              {.copy = copy.is(Py_True), .negative_strides = self.negative_strides});
          },
          nb::kw_only(), "stream"_a = nb::none(), "max_version"_a = nb::none(), "dl_device"_a = nb::none(),
          "copy"_a = nb::none())
      .def("__dlpack_device__", [](const Held<X>& /*self*/) { return nb::make_tuple(int{kDLCPU}, 0); });
}

void define_arrays(nb::module_& module) {
  const nb::exception<nd::Error> registered(module, "Error", PyExc_ValueError);
  define_held<nd::AnyArray, nd::AnyArray>(module, "AnyArray")
      .def_prop_ro("dtype", [](const Held<nd::AnyArray>& self) { return nd::detail::dtype_name(self.array.dtype()); })
      .def("as_complex",
           [](const Held<nd::AnyArray>& self) { return Held<nd::AnyArray>{self.array.astype<complex128>()}; });
  define_held<Doubles, double>(module, "Doubles")
      .def_prop_ro("address",
                   [](const Held<Doubles>& self) { return reinterpret_cast<std::uintptr_t>(self.array.data()); })
      .def("sum", [](const Held<Doubles>& self) { return nd::sum(self.array); })
      .def("assign", [](const Held<Doubles>& self, const Held<Doubles>& source) { self.array.assign(source.array); });
  module.def("live_buffers", [] { return live_buffers; });
  module.def("counted", [] {
    ++live_buffers;
    return Held<Doubles>{nd::adopt(new double[6]{0, 1, 2, 3, 4, 5}, {2, 3}, [](const double* data) {
      delete[] data;
      --live_buffers;
    })};
  });
}

template <class T>
nb::object imported(nb::handle arguments, int64_t /*repeats*/) {
  return to_python(array_of<const T>(item(arguments, 0)));
}

template <class T>
nb::object exported(nb::handle arguments, int64_t /*repeats*/) {
  const Held<nd::AnyArray> held{FromPython<nd::View<const T>>::get(item(arguments, 0)), true};
  return nb::module_::import_("numpy").attr("from_dlpack")(nb::cast(held, nb::rv_policy::copy),
                                                           "copy"_a = item(arguments, 1));
}

template <class... T>
void bind_exchanges() {
  (add("from_dlpack", dtype_name<T>, imported<T>), ...);
  (add("from_dlpack/exported", dtype_name<T>, exported<T>), ...);
}

}  // namespace
}  // namespace oracle

NB_MODULE(oracle_dlpack, module) {
  using namespace oracle;
  bind_exchanges<bool, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, nd::float16, float,
                 double, complex64, complex128>();
  define(module);
  define_arrays(module);
}
