// Asking which workspace holds an array, and moving it to another.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/core/workspace.hpp>

#include <concepts>
#include <string_view>
#include <type_traits>
#include <utility>

namespace nd {

namespace detail {

/// The block of the elements, if an arena gave it.
template <Stored X>
const char* attached_block(const X& x) {
  const Buffer* buffer = Access::hold(x).operator->();
  return buffer->allocated_bytes == Allocation::from_arena ? reinterpret_cast<const char*>(buffer) : nullptr;
}

}  // namespace detail

/// Whether the elements are in a workspace's memory.
template <detail::Stored X>
[[nodiscard]] bool is_attached(const X& x) {
  return detail::attached_block(x) != nullptr;
}

/// False for an attached array whose scope has ended. It is still valid, and counts as pinned.
template <detail::Stored X>
[[nodiscard]] bool is_in_scope(const X& x) {
  return !is_attached(x) || detail::Recycler::in_scope(detail::attached_block(x));
}

inline namespace NDARRAY_TARGET {

/// The values of `x` as a C-order array in a workspace, or with null in none. A temporary array that is there is moved.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> attach(X&& x, Workspace* workspace = current_workspace()) {
  const WorkspaceScope scope(workspace);
  if constexpr (std::same_as<X, NDArray<ElementOf<X>>>) {
    const char* start = detail::attached_block(x);
    if ((start != nullptr ? &detail::Arena::of(start) : nullptr) == detail::current_arena && is_in_scope(x))
      return nd::eval(std::forward<X>(x));
  }
  return detail::evaluate<ElementOf<X>>(std::forward<X>(x));
}

template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> attach(X&& x, Workspace& workspace) {
  return nd::attach(std::forward<X>(x), &workspace);
}

/// The same, for a workspace that this thread has open.
template <ArrayLike X, std::convertible_to<std::string_view> Name>
  requires(!std::is_null_pointer_v<Name>)
[[nodiscard]] NDArray<ElementOf<X>> attach(X&& x, const Name& name) {
  Workspace* const workspace = find_workspace(name);
  if (workspace == nullptr)
    detail::fail<ValueError>({"attach: this thread has no open workspace '", std::string_view(name), "'"});
  return nd::attach(std::forward<X>(x), workspace);
}

/// The values of `x`, in no workspace.
template <ArrayLike X>
[[nodiscard]] NDArray<ElementOf<X>> detach(X&& x) {
  return nd::attach(std::forward<X>(x), nullptr);
}

}  // namespace NDARRAY_TARGET
}  // namespace nd
