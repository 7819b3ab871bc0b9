// AnyArray: an array whose element type is known only at run time.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/array/view.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/converters.hpp>
#include <ndarray/ops/creation.hpp>
#include <ndarray/ops/print.hpp>

#include <complex>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

namespace nd {

class AnyArray;

namespace detail {
/// What a reader can be asked for: an element type, or AnyArray for the file's own.
template <class T>
concept Loadable = FileElement<T> || std::same_as<T, AnyArray>;
}  // namespace detail

inline std::ostream& operator<<(std::ostream& stream, DType type) { return stream << dtype_name(type); }

/// A read-only view, like a View<const T>: it keeps its elements alive, and its copies share them.
class AnyArray {
 public:
  /// float64, with shape (0,).
  AnyArray() = default;
  AnyArray(const AnyArray&) = default;
  AnyArray(AnyArray&& other) noexcept : window_(other.window_.release()), type_(other.type_) {}
  AnyArray& operator=(AnyArray other) & noexcept {
    std::swap(window_, other.window_);
    type_ = other.type_;
    return *this;
  }
  ~AnyArray() = default;

  template <detail::Stored X>
  AnyArray(const X& source) : window_(detail::window_of(source)), type_(detail::dtype_of_element<ElementOf<X>>()) {}
  template <detail::Lazy X>
  AnyArray(X source) : AnyArray(detail::stored(std::move(source))) {}
  /// A 0-d array.
  template <Number S, class = detail::Target>
  AnyArray(S value) : AnyArray(nd::full({}, value)) {}

  [[nodiscard]] DType dtype() const { return type_; }
  [[nodiscard]] const Shape& shape() const& { return window_.layout.shape(); }
  [[nodiscard]] Shape shape() && { return shape(); }
  [[nodiscard]] Shape strides() const { return window_.layout.strides(); }
  [[nodiscard]] int ndim() const { return window_.layout.rank(); }
  [[nodiscard]] std::int64_t size() const { return window_.layout.size(); }

  /// A std::string stands for both str and bytes.
  template <FileElement T>
  [[nodiscard]] bool holds() const {
    return type_ == detail::dtype_of_element<T>() || (!Number<T> && type_ == DType::bytes);
  }

  /// The elements themselves, which must be of type T.
  template <FileElement T>
  [[nodiscard]] View<const T> view() const {
    if (!holds<T>()) fail_holding("view", dtype_name(detail::dtype_of_element<T>()));
    return detail::Access::make<View<const T>>(window_.hold, static_cast<const T*>(window_.data),
                                               detail::Layout(window_.layout));
  }

  /// A copy in C order, with numbers converted as by nd::astype.
  template <FileElement T, class = detail::Target>
  [[nodiscard]] NDArray<T> astype() const& {
    if constexpr (Number<T>) {
      if (detail::kind(type_) == detail::Kind::other) fail_holding("astype", "numbers");
      return converted<T>(detail::converter<T, false>(type_));
    } else {
      if (!holds<T>()) fail_holding("astype", "strings");
      return view<T>();
    }
  }

  /// Elements that need no change, and that nothing else holds, are moved.
  template <FileElement T, class = detail::Target>
  [[nodiscard]] NDArray<T> astype() && {
    if (!holds<T>() || !owns_whole_array()) return astype<T>();
    return detail::Access::make<NDArray<T>>(std::move(window_.release().hold));
  }

  /// As `astype`, but only by a cast that NumPy calls safe.
  template <FileElement T, class = detail::Target>
  operator NDArray<T>() const& {
    return AnyArray(*this).operator NDArray<T>();
  }
  template <FileElement T, class = detail::Target>
  operator NDArray<T>() && {
    if (!holds<T>() && !detail::casts_safely(type_, detail::dtype_of_element<T>())) {
      detail::fail<ValueError>({"NDArray: ", dtype_name(type_), " does not cast safely to ",
                                dtype_name(detail::dtype_of_element<T>()), "; use astype"});
    }
    return std::move(*this).astype<T>();
  }

  /// Returns `function(view<T>())` for the one of `Types` that is held; with none given, for any number. Halves that
  /// are not among them come as a copy in float.
  template <FileElement... Types, class Function, class = detail::Target>
  decltype(auto) visit(Function&& function) const {
    if constexpr (sizeof...(Types) == 0) {
      return visit<bool, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t, std::int16_t,
                   std::int32_t, std::int64_t, float, double, std::complex<float>, std::complex<double>>(function);
    } else {
      if ((holds<Types>() || ...)) return visit_held<Types...>(function);
      if constexpr ((std::same_as<Types, float> || ...)) {
        if (detail::is_half(type_)) {
          return AnyArray(converted<float>(detail::converter<float, true>(type_))).visit_held<Types...>(function);
        }
      }
      fail_holding("visit", "one of the types that it was given");
    }
  }

 private:
  friend detail::Access;

  AnyArray(detail::Access /*key*/, detail::Window window, DType type) : window_(std::move(window)), type_(type) {}

  [[noreturn]] NDARRAY_COLD void fail_holding(const char* function, const char* wanted) const {
    detail::fail<ValueError>({function, ": the array holds ", dtype_name(type_), ", not ", wanted});
  }

  [[nodiscard]] bool owns_whole_array() const {
    const detail::Buffer* buffer = window_.hold.operator->();
    return window_.data != nullptr && buffer->data == window_.data && buffer->layout.shape() == shape() &&
           buffer->layout.contiguous() && window_.layout.contiguous() && detail::is_idle(buffer);
  }

  template <class T, class = detail::Target>
  [[nodiscard]] NDArray<T> converted(detail::ConvertElements convert) const {
    auto result = detail::Access::make<NDArray<T>>("astype", shape(), Order::C);
    const std::int64_t item_bytes = detail::item_bytes(type_);
    detail::ElementBlocks blocks(window_.data, window_.layout, item_bytes);
    for (std::int64_t done = 0; done < size();) {
      const std::string_view part = blocks.next();
      const std::int64_t count = static_cast<std::int64_t>(part.size()) / item_bytes;
      if (convert == nullptr) {
        std::memcpy(static_cast<void*>(result.data() + done), part.data(), part.size());
      } else {
        convert(&part.front(), result.data() + done, count);
      }
      done += count;
    }
    return result;
  }

  template <class T, class... Others, class Function>
  auto visit_held(Function& function) const {
    if constexpr (sizeof...(Others) > 0) {
      if (!holds<T>()) return visit_held<Others...>(function);
    }
    return function(view<T>());
  }

  detail::Window window_;
  DType type_ = DType::float64;
};

/// It is a template so that the printers of all the types are compiled only if it is used.
template <std::same_as<AnyArray> Any, class = detail::Target>
std::ostream& operator<<(std::ostream& stream, const Any& array) {
  if (array.template holds<std::string>()) return stream << array.template view<std::string>();
  array.visit([&](const auto& view) { stream << view; });
  return stream;
}

/// Strings that are to be saved as NumPy's `bytes`, and so need not be UTF-8.
template <ArrayLike X>
  requires std::same_as<ElementOf<X>, std::string>
[[nodiscard]] AnyArray as_bytes(X&& x) {
  return detail::Access::make<AnyArray>(detail::window_of(detail::stored(std::forward<X>(x))), DType::bytes);
}

}  // namespace nd
