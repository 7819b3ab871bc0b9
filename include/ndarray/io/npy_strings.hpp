// NumPy's fixed-width strings: UTF-32 or bytes, padded with nulls. In memory, UTF-32 becomes UTF-8.
#pragma once

#include <ndarray/core/layout.hpp>
#include <ndarray/io/blocks.hpp>
#include <ndarray/io/byte_order.hpp>
#include <ndarray/io/elements.hpp>
#include <ndarray/io/npy_types.hpp>
#include <ndarray/io/source.hpp>

#include <cstddef>
#include <cstdint>
#include <cwchar>
#include <locale>
#include <string>
#include <string_view>

namespace nd::detail::inline NDARRAY_TARGET {

/// Strings of width 0 take no room in a file, so its size cannot vouch for their number.
inline constexpr std::int64_t most_strings_of_no_width = std::int64_t{1} << 20;

/// The standard library's conversion, which no locale changes.
class Unicode {
 public:
  /// Whether `text` is valid. `utf8` has room for four bytes a character, and ends at `end`.
  bool encode(std::u32string_view text, char8_t* utf8, char8_t*& end) const {
    std::mbstate_t state{};
    const char32_t* stop = nullptr;
    return facet_.out(state, text.data(), text.data() + text.size(), stop, utf8, utf8 + 4 * text.size(), end) ==
           Facet::ok;
  }

  /// The number of characters, which `target` must have room for, or -1 if `text` is not UTF-8.
  std::int64_t decode(const std::string& text, char32_t* target, std::int64_t room) const {
    if (text.empty()) return 0;
    std::mbstate_t state{};
    const auto* first = reinterpret_cast<const char8_t*>(text.data());
    const char8_t* stop = nullptr;
    char32_t* end = nullptr;
    const auto result = facet_.in(state, first, first + text.size(), stop, target, target + room, end);
    return result == Facet::ok ? end - target : -1;
  }

 private:
  using Facet = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const Facet& facet_ = std::use_facet<Facet>(std::locale::classic());
};

template <class Character>
std::basic_string_view<Character> without_padding(const char* cell, std::int64_t bytes) {
  const std::basic_string_view<Character> text(reinterpret_cast<const Character*>(cell),
                                               static_cast<std::size_t>(bytes) / sizeof(Character));
  return text.substr(0, text.find_last_not_of(Character{}) + 1);
}

/// Throws unless the source holds so many strings.
NDARRAY_NOINLINE inline void require_strings(Source& source, const StoredType& stored, const Shape& shape) {
  if (kind(stored.type) != Kind::other) fail_unsafe_cast(source, stored.type, DType::str);
  stored_count(source, shape, sizeof(std::string));
  const std::int64_t size = stored_count(source, shape, stored.bytes);
  if (stored.bytes == 0 && size > most_strings_of_no_width) {
    source.fail({"it claims ", size, " strings of width 0; the limit is ", most_strings_of_no_width});
  }
  source.require(size * stored.bytes, "the data");
}

NDARRAY_NOINLINE inline void read_strings(Source& source, const StoredType& stored, std::string* strings,
                                          std::int64_t size) {
  if (size == 0 || stored.bytes == 0) return;
  const std::int64_t step = block_count(size, stored.bytes);
  const Scratch block(step * stored.bytes);
  const Scratch utf8(stored.type == DType::str ? stored.bytes : 0);
  const Unicode unicode;
  for (std::int64_t first = 0; first < size; first += step) {
    const std::int64_t count = size - first < step ? size - first : step;
    source.read(block.data(), count * stored.bytes, "a block of the data");
    if (stored.swapped) swap_byte_order<std::uint32_t>(block.data(), count * stored.bytes);
    for (std::int64_t i = 0; i < count; ++i) {
      const char* cell = block.data() + i * stored.bytes;
      char8_t* end = nullptr;
      if (stored.type == DType::bytes) {
        strings[first + i] = without_padding<char>(cell, stored.bytes);
      } else if (unicode.encode(without_padding<char32_t>(cell, stored.bytes), utf8.data<char8_t>(), end)) {
        strings[first + i].assign(utf8.data(), static_cast<std::size_t>(end - utf8.data<char8_t>()));
      } else {
        source.fail({"string ", first + i, " is not valid Unicode"});
      }
    }
  }
}

/// As ElementBlocks, for strings. Construction refuses any that NumPy would not give back whole.
class StringBlocks {
 public:
  StringBlocks(const FileContext& file, const std::string* strings, const Layout& layout, DType type)
      : strings_(strings),
        layout_(layout),
        stored_{type, false, widest(file, type) * character_bytes(type)},
        capacity_(block_count(stored_count(file, layout.shape(), stored_.bytes), stored_.bytes)),
        scratch_(capacity_ * stored_.bytes) {}

  [[nodiscard]] const StoredType& stored() const { return stored_; }

  NDARRAY_NOINLINE std::string_view next() {
    const std::int64_t count = layout_.size() - index_ < capacity_ ? layout_.size() - index_ : capacity_;
    const auto bytes = static_cast<std::size_t>(count * stored_.bytes);
    std::memset(scratch_.data(), 0, bytes);
    for (char* cell = scratch_.data(); cell != scratch_.data() + bytes; cell += stored_.bytes) {
      const std::string& text = strings_[layout_.offset_of(index_++)];
      if (stored_.type == DType::bytes) {
        text.copy(cell, text.size());
      } else {
        unicode_.decode(text, reinterpret_cast<char32_t*>(cell), stored_.bytes / 4);
      }
    }
    return {scratch_.data(), bytes};
  }

 private:
  /// In characters, and at least 1, as in NumPy.
  [[nodiscard]] NDARRAY_NOINLINE std::int64_t widest(const FileContext& file, DType type) const {
    std::int64_t width = 1;
    std::u32string characters;
    for (std::int64_t i = 0; i < layout_.size(); ++i) {
      const std::string& text = strings_[layout_.offset_of(i)];
      if (text.ends_with('\0')) file.fail({"string ", i, " ends with a null, which the format takes for padding"});
      auto length = static_cast<std::int64_t>(text.size());
      if (type == DType::str) {
        if (characters.size() < text.size()) characters.resize(text.size());
        length = unicode_.decode(text, characters.data(), length);
      }
      if (length < 0) file.fail({"string ", i, " is not UTF-8; save nd::as_bytes(x) to keep its bytes"});
      if (length * character_bytes(type) > longest_npy_string) file.fail({"string ", i, " needs 2 GiB or more"});
      if (length > width) width = length;
    }
    return width;
  }

  Unicode unicode_;
  const std::string* strings_;
  const Layout& layout_;
  StoredType stored_;
  std::int64_t capacity_;
  Scratch scratch_;
  std::int64_t index_ = 0;
};

}  // namespace nd::detail::inline NDARRAY_TARGET
