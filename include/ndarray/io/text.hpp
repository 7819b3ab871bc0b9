// loadtxt, genfromtxt and savetxt: tables of numbers as text.
#pragma once

#include <ndarray/array/evaluate.hpp>
#include <ndarray/io/path.hpp>
#include <ndarray/io/sink.hpp>
#include <ndarray/io/source.hpp>
#include <ndarray/io/text_options.hpp>
#include <ndarray/io/text_read.hpp>
#include <ndarray/io/text_write.hpp>
#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/creation.hpp>

#include <cstddef>
#include <istream>
#include <limits>
#include <ostream>
#include <utility>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

/// NumPy drops the axes of length 1 from a table, as far as `ndmin` allows.
inline Shape squeezed(const Shape& table, std::int64_t ndmin) {
  if (ndmin == 2 || (table[0] != 1 && table[1] != 1)) return table;
  const std::int64_t size = table[0] * table[1];
  return size == 1 && ndmin == 0 ? Shape() : Shape{size};
}

/// Leaves a stream just past the last row that was read, or else failed, so that no later read misses rows unnoticed.
NDARRAY_NOINLINE inline void give_back(std::istream& stream, std::size_t bytes) {
  std::ios_base::iostate state = stream.rdstate() & ~std::ios_base::failbit;
  if (bytes > 0) {
    const auto position =
        stream.rdbuf()->pubseekoff(-static_cast<std::streamoff>(bytes), std::ios_base::cur, std::ios_base::in);
    state = position == std::streampos(-1) ? std::ios_base::failbit : std::ios_base::goodbit;
  }
  try {
    stream.clear(state);
  } catch (const std::ios_base::failure&) {  // NOLINT(bugprone-empty-catch): the state is set, and the table is whole.
  }
}

template <Number T, class Origin>
NDArray<T> read(Origin& origin, const Request& request) {
  constexpr bool is_stream = std::same_as<Origin, std::istream>;
  check_counts(request);
  const Dialect dialect = given_dialect(request);
  std::conditional_t<is_stream, StreamSource, FileSource> source(request.function, origin);
  TableReader reader(source, request, dialect, elements_of<T>);
  if constexpr (is_stream) give_back(origin, request.options.max_rows == all_rows ? 0 : reader.unused_bytes());
  NDArray<T> result = nd::empty<T>(squeezed(reader.shape(), request.options.ndmin));
  reader.move_to(result.data());
  if (request.options.unpack && result.ndim() == 2) return evaluate<T>(nd::transpose(result));
  return result;
}

template <Number T, class Origin>
NDArray<T> read_with_gaps(Origin& origin, const GenfromtxtOptions<T>& given) {
  const LoadtxtOptions options{.comments = given.comments,
                               .delimiter = given.delimiter,
                               .skiprows = given.skip_header,
                               .usecols = given.usecols,
                               .unpack = given.unpack,
                               .ndmin = given.ndmin,
                               .max_rows = given.max_rows,
                               .quotechar = given.quotechar,
                               .skip_footer = given.skip_footer,
                               .names = given.names,
                               .header = given.header,
                               .decimal = given.decimal,
                               .thousands = given.thousands};
  T filling{};
  bool fills = true;
  if constexpr (std::integral<T>) {
    filling = given.filling_values.value_or(0);
    fills = filling == given.filling_values.value_or(1);
  } else {
    filling = given.filling_values.value_or(cast<T>(std::numeric_limits<double>::quiet_NaN()));
  }
  return read<T>(origin, {"genfromtxt", "skip_header", options, dtype_of<T>, true, fills ? &filling : nullptr,
                          given.missing_values.list, choice_of(given.skip_blank_rows)});
}

/// All that can be refused is refused before the destination is opened.
template <class SinkType, class Destination, class X>
void write(Destination& destination, X&& x, const SavetxtOptions& options) {
  using T = ElementOf<X>;
  static_assert(Number<T>, "nd::savetxt takes arrays of bool, integers, floating or complex numbers");
  if constexpr (Number<T>) {
    const auto view = as_view(std::forward<X>(x));
    const Sheet sheet(view.data(), layout_of(view), dtype_of<T>, options);
    if constexpr (!std::integral<T>) require_whole_numbers<Real<T>>(sheet);
    SinkType sink("savetxt", destination);
    write_table(sink, sheet, options, &write_cells<Real<T>>);
  }
}

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file

namespace nd::inline NDARRAY_TARGET {

/// Reads a table of numbers, and finds its delimiter, decimal mark, title and header. Where a file has two readings, it
/// throws a FileError that names the option to set.
template <Number T = double>
[[nodiscard]] NDArray<T> loadtxt(const Path& path, const LoadtxtOptions& options = {}) {
  return detail::text_file::read<T>(path, {"loadtxt", "skiprows", options, detail::dtype_of<T>});
}

/// With `max_rows`, a stream that can seek is left just past the last row read.
template <Number T = double>
[[nodiscard]] NDArray<T> loadtxt(std::istream& stream, const LoadtxtOptions& options = {}) {
  return detail::text_file::read<T>(stream, {"loadtxt", "skiprows", options, detail::dtype_of<T>});
}

/// As loadtxt, but blank cells and markers such as NA become NaN, or `filling_values`.
template <Number T = double>
[[nodiscard]] NDArray<T> genfromtxt(const Path& path, const GenfromtxtOptions<T>& options = {}) {
  return detail::text_file::read_with_gaps<T>(path, options);
}

template <Number T = double>
[[nodiscard]] NDArray<T> genfromtxt(std::istream& stream, const GenfromtxtOptions<T>& options = {}) {
  return detail::text_file::read_with_gaps<T>(stream, options);
}

/// Writes an array of one or two axes, a row to a line. If it fails, a file that was there is left whole.
template <ArrayLike X>
void savetxt(const Path& path, X&& x, const SavetxtOptions& options = {}) {
  detail::text_file::write<detail::FileSink>(path, std::forward<X>(x), options);
}

/// Writes to a stream, and flushes it.
template <ArrayLike X>
void savetxt(std::ostream& stream, X&& x, const SavetxtOptions& options = {}) {
  detail::text_file::write<detail::StreamSink>(stream, std::forward<X>(x), options);
}

}  // namespace nd::inline NDARRAY_TARGET
