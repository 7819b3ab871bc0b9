// DLPack's Python protocol: the capsule code that docs/interop.md shows, and the choice between its two versions.
#pragma once

#include <nanobind/nanobind.h>
#include <ndarray/dlpack.hpp>

#include <concepts>

namespace oracle {

template <class Managed>
constexpr bool legacy = std::same_as<Managed, DLManagedTensor>;
template <class Managed>
constexpr const char* fresh = legacy<Managed> ? "dltensor" : "dltensor_versioned";

template <class Managed>
PyObject* to_capsule(Managed* tensor) {
  PyObject* capsule = PyCapsule_New(tensor, fresh<Managed>, [](PyObject* self) {
    if (PyCapsule_IsValid(self, fresh<Managed>) == 0) return;  // A consumer has taken it.
    auto* unused = static_cast<Managed*>(PyCapsule_GetPointer(self, fresh<Managed>));
    unused->deleter(unused);
  });
  if (capsule == nullptr) tensor->deleter(tensor);
  return capsule;
}

template <class Managed>
Managed* from_capsule(PyObject* capsule) {
  if (PyCapsule_IsValid(capsule, fresh<Managed>) == 0) return nullptr;
  auto* tensor = static_cast<Managed*>(PyCapsule_GetPointer(capsule, fresh<Managed>));
  PyCapsule_SetName(capsule, legacy<Managed> ? "used_dltensor" : "used_dltensor_versioned");
  return tensor;
}

/// What `__dlpack__` returns.
template <class X>
nanobind::object capsule_of(X& x, bool versioned, const nd::DLPackOptions& options) {
  try {
    PyObject* capsule =
        versioned ? to_capsule(nd::to_dlpack(x, options)) : to_capsule(nd::to_dlpack<DLManagedTensor>(x, options));
    if (capsule == nullptr) throw nanobind::python_error();
    return nanobind::steal(capsule);
  } catch (const nd::ValueError& error) {
    throw nanobind::buffer_error(error.what());
  }
}

template <class T>
auto array_in(nanobind::handle capsule) {
  if (auto* tensor = from_capsule<DLManagedTensor>(capsule.ptr())) return nd::from_dlpack<T>(tensor);
  return nd::from_dlpack<T>(from_capsule<DLManagedTensorVersioned>(capsule.ptr()));
}

/// What `from_dlpack` returns, for an object that has `__dlpack__`.
template <class T>
auto array_of(nanobind::handle producer) {
  return array_in<T>(producer.attr("__dlpack__")(nanobind::arg("max_version") = nanobind::make_tuple(1, 0)));
}

}  // namespace oracle
