// Writing a table, a block at a time, with a part of each block for each thread.
#pragma once

#include <ndarray/core/convert.hpp>
#include <ndarray/core/dtype.hpp>
#include <ndarray/core/layout.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/text_bytes.hpp>
#include <ndarray/io/text_digits.hpp>
#include <ndarray/io/text_format.hpp>
#include <ndarray/io/text_options.hpp>
#include <ndarray/loop/operand.hpp>
#include <ndarray/loop/threads.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// A matrix of real numbers. Each complex one is two `parts`.
struct Sheet {
  const void* data;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t row_stride;
  std::int64_t column_stride;
  std::int64_t parts;
  RowFormat format;

  NDARRAY_NOINLINE Sheet(const void* elements, const Layout& layout, DType type, const SavetxtOptions& options)
      : data(elements), parts(kind(type) == Kind::complex ? 2 : 1) {
    if (layout.rank() != 1 && layout.rank() != 2) {
      fail<ShapeError>({"savetxt: shape ", layout.shape(), " has neither one axis nor two"});
    }
    rows = layout.extent(0);
    row_stride = layout.stride(0) * parts;
    columns = layout.rank() == 2 ? layout.extent(1) : 1;
    column_stride = layout.rank() == 2 ? layout.stride(1) * parts : 0;
    format = row_format(options, type, columns);
  }
};

/// %d has no spelling for NaN or infinity.
template <class T>
void require_whole_numbers(const Sheet& sheet) {
  const std::vector<Field>& fields = sheet.format.fields;
  bool any = false;
  for (const Field& field : fields) any = any || field.is_decimal_integer();
  for (std::int64_t row = 0; any && row < sheet.rows; ++row) {
    for (std::int64_t i = 0; i < sheet.columns * sheet.parts; ++i) {
      const std::int64_t column = sheet.parts == 1 ? i : i / 2;
      const T* const cell = static_cast<const T*>(sheet.data) + row * sheet.row_stride + column * sheet.column_stride;
      if (std::isfinite(cast<double>(cell[i - column * sheet.parts]))) continue;
      if (fields[static_cast<std::size_t>(i) % fields.size()].is_decimal_integer()) {
        fail<ValueError>(
            {"savetxt: element (", row, ", ", column, ") is not finite, so an integer fmt cannot write it"});
      }
    }
  }
}

/// Turns each "+-" into "-".
inline char* fold_signs(char* first, const char* end) {
  char* out = first;
  for (; first != end; ++first) {
    if (*first != '+' || first + 1 == end || first[1] != '-') *out++ = *first;
  }
  return out;
}

/// Appends `count` cells from the one at `start` in C order, each with the text that follows it.
template <class T>
NDARRAY_KERNEL void write_cells(const Sheet& sheet, std::int64_t start, std::int64_t count, Bytes& text) {
  using Wide =
      std::conditional_t<!Integer<T>, Carrier<T>, std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;
  const RowFormat& format = sheet.format;
  const bool repeats = static_cast<std::int64_t>(format.fields.size()) == sheet.parts;
  const std::string_view between = repeats ? format.between : std::string_view();
  const std::string_view newline = format.newline;
  std::int64_t row = start / sheet.columns;
  std::int64_t column = start % sheet.columns;
  for (; count > 0; --count) {
    const T* const cell = static_cast<const T*>(sheet.data) + row * sheet.row_stride + column * sheet.column_stride;
    const Field* field = format.fields.data() + (repeats ? 0 : column * sheet.parts);
    const bool ends_row = ++column == sheet.columns;
    for (std::int64_t part = 0; part < sheet.parts; ++part, ++field) {
      char* const first =
          text.room(number_room + field->before.size() + field->after.size() + between.size() + newline.size());
      char* out = put(put_number(put(first, field->before), cast<Wide>(cell[part]), *field), field->after);
      if (format.folds_signs) out = fold_signs(first, out);
      if (part + 1 == sheet.parts) out = put(out, ends_row ? newline : between);
      text.size += static_cast<std::size_t>(out - first);
    }
    row += ends_row;
    column = ends_row ? 0 : column;
  }
}

using WriteCells = void (*)(const Sheet& sheet, std::int64_t start, std::int64_t count, Bytes& text);

NDARRAY_NOINLINE inline void write_table(Sink& sink, const Sheet& sheet, const SavetxtOptions& options,
                                         WriteCells write) {
  constexpr std::int64_t part_cells = 16384;
  std::int64_t written = 0;
  const auto send = [&](std::string_view text) {
    if (text.empty()) return;
    sink.expect(written += static_cast<std::int64_t>(text.size()));
    sink.write(text.data(), static_cast<std::int64_t>(text.size()));
  };
  send(commented(options.header, options));
  const std::int64_t size = sheet.rows * sheet.columns;
  const int threads = threads_for(size, 32);
  std::vector<Bytes> parts(static_cast<std::size_t>(threads));
  for (std::int64_t start = 0; start < size; start += threads * part_cells) {
    const std::int64_t block = lesser(threads * part_cells, size - start);
    parallel_for(threads, threads, [&](std::int64_t begin, std::int64_t end) {
      for (std::int64_t i = begin; i < end; ++i) {
        Bytes text = std::move(parts[static_cast<std::size_t>(i)]);
        const std::int64_t first = block * i / threads;
        const std::int64_t count = block * (i + 1) / threads - first;
        text.size = 0;
        text.room(static_cast<std::size_t>(count) * 26 + 2 * number_room);
        write(sheet, start + first, count, text);
        parts[static_cast<std::size_t>(i)] = std::move(text);
      }
    });
    for (const Bytes& text : parts) send(text.view());
  }
  for (std::int64_t row = 0; sheet.columns == 0 && row < sheet.rows; ++row) send(sheet.format.newline);
  send(commented(options.footer, options));
  sink.finish();
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file
