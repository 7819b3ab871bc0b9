#include "array_api/kinds.hpp"
#include "oracle/capsule.hpp"

namespace oracle {

/// The tensor outlives the call, so the array comes in through DLPack too, and is not just borrowed.
template <class T>
nanobind::object exported(nanobind::handle arguments, int64_t /*repeats*/) {
  const nanobind::object memory = item(arguments, 0);
  const auto hand_over = [&](const auto& view) {
    return capsule_of(view, FromPython<bool>::get(item(arguments, 1)),
                      {.copy = FromPython<bool>::get(item(arguments, 2))});
  };
  const bool writable = FromPython<bool>::get(memory.attr("flags").attr("writeable"));
  return writable ? hand_over(array_of<T>(memory)) : hand_over(array_of<const T>(memory));
}

template <class... T>
void bind_exports(Kinds<T...> /*kinds*/) {
  (add("to_dlpack", dtype_name<T>, exported<T>), ...);
}

}  // namespace oracle

ORACLE_TOPIC(api_exchange) {
  bind_exports(every);
  add("from_dlpack", "float64", [](nanobind::handle arguments, int64_t /*repeats*/) {
    return array_in<nd::AnyArray>(item(arguments, 0)).visit([](const auto& view) { return to_python(view); });
  });
}
