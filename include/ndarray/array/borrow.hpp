// Views of memory that the library did not allocate.
#pragma once

#include <ndarray/array/view.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/core/storage.hpp>

#include <concepts>
#include <utility>

namespace nd {
namespace detail {

template <class T>
View<T> view_of_memory(const char* function, const Hold& owner, T* data, const Shape& shape, Order order) {
  if (checked_size(function, shape, sizeof(T)) > 0 && data == nullptr) {
    fail<ValueError>({function, ": the pointer is null, but shape ", shape, " has elements"});
  }
  return Access::make<View<T>>(owner, data, Layout(shape, order));
}

}  // namespace detail

/// A view of contiguous memory that the caller keeps alive for as long as any view or expression uses it.
template <class T>
[[nodiscard]] View<T> borrow(T* data, const Shape& shape, const OrderOptions& options = {}) {
  return detail::view_of_memory("borrow", {}, data, shape, options.order);
}

/// A view that owns contiguous memory. `deleter(data)` is called once: when the last view or expression that uses the
/// memory is gone, or at once if this call throws.
template <class T, std::invocable<T*> Deleter>
[[nodiscard]] View<T> adopt(T* data, const Shape& shape, Deleter deleter, const OrderOptions& options = {}) {
  auto release = [data, deleter = std::move(deleter)]() mutable { deleter(data); };
  detail::Hold owner;
  try {
    owner = detail::new_owner(std::move(release));
  } catch (...) {
    release();  // NOLINT(bugprone-use-after-move): new_owner moves it only once nothing more can throw.
    throw;
  }
  return detail::view_of_memory("adopt", owner, data, shape, options.order);
}

}  // namespace nd
