// Reading a whole table, a block at a time, with a stretch of each block for each thread.
#pragma once

#include <ndarray/core/shape.hpp>
#include <ndarray/io/source.hpp>
#include <ndarray/io/text_input.hpp>
#include <ndarray/io/text_kernel.hpp>
#include <ndarray/io/text_marks.hpp>
#include <ndarray/io/text_request.hpp>
#include <ndarray/io/text_rows.hpp>
#include <ndarray/io/text_table.hpp>
#include <ndarray/loop/operand.hpp>
#include <ndarray/loop/threads.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace nd::detail::inline NDARRAY_TARGET::text_file {

class TableReader {
 public:
  NDARRAY_NOINLINE TableReader(Source& source, const Request& request, const Dialect& given, const Elements& elements)
      : request_(request),
        elements_(elements),
        input_(source, given, request.options.skip_footer),
        table_(input_, request, given),
        doubt_(request, given, table_) {
    for (std::size_t needed = 0; rows_ < request.options.max_rows;) {
      // Blocks start small, so that little is read beyond max_rows.
      const std::size_t most = stretch_bytes * static_cast<std::size_t>(get_num_threads());
      const std::size_t block = consumed_ < most ? consumed_ : most;
      input_.reach(1 + (needed > block ? needed : block));
      if (input_.text().empty()) break;
      needed = read_block(needed);
    }
    doubt_.settle(input_);
    // Blank cells that end every row come from a delimiter after the last column.
    columns_ = table_.columns();
    if (request.allows_missing && request.usecols().empty()) columns_ = larger(table_.filled, filled_);
    if (auto* const names = request.options.names) {
      names->clear();
      for (std::int64_t i = 0; i < columns_ && !table_.heading.names.empty(); ++i) {
        names->push_back(table_.name(table_.sources[static_cast<std::size_t>(i)]));
      }
    }
  }

  [[nodiscard]] Shape shape() const { return {rows_, columns_}; }
  [[nodiscard]] std::size_t unused_bytes() const { return input_.unused(); }

  NDARRAY_NOINLINE void move_to(void* result) {
    char* target = static_cast<char*>(result);
    const std::size_t held = table_.sources.size() * elements_.bytes;
    const std::size_t kept = static_cast<std::size_t>(columns_) * elements_.bytes;
    for (Bytes& stored : store_) {
      const Bytes values = std::move(stored);
      const std::size_t step = held == kept ? values.size : held;
      for (std::size_t offset = 0; offset < values.size; offset += step) {
        const std::size_t bytes = step - (held - kept);
        std::memcpy(target, values.data() + offset, bytes);
        target += bytes;
      }
    }
  }

 private:
  static constexpr std::size_t stretch_bytes = std::size_t{256} << 10U;
  static constexpr std::size_t store_bytes = std::size_t{32} << 20U;

  /// Cuts the text at the ends of lines. With `whole`, a row has proved longer than a stretch, so nothing is cut.
  void cut(bool whole) {
    std::string_view text = input_.text();
    const auto count = static_cast<std::size_t>(whole ? 1 : threads_for(static_cast<std::int64_t>(text.size()), 4));
    const std::size_t share =
        whole || text.size() / count < 4 * stretch_bytes ? text.size() / count : 4 * stretch_bytes;
    stretches_.clear();
    while (stretches_.size() < count && !text.empty()) {
      const char* const last = text.data() + text.size();
      const std::string_view part(text.data(),
                                  share < text.size() ? next_line(line_end(text.data() + share), last) : last);
      text.remove_prefix(part.size());
      stretches_.push_back({part, text.empty() && input_.ended(), input_.line(), request_.options.max_rows - rows_});
    }
    if (values_.size() < stretches_.size()) values_.resize(stretches_.size());
  }

  /// Only the first stretch is known to start at a row, and on which line. So a later one counts only if those before
  /// it were read to their ends, and one that fails is read again as the first. Returns how much text was too little
  /// for the next row, or 0.
  std::size_t read_block(std::size_t too_little) {
    cut(too_little > 0);
    const auto count = static_cast<std::int64_t>(stretches_.size());
    parallel_for(count, static_cast<int>(count), [&](std::int64_t begin, std::int64_t end) {
      for (auto i = static_cast<std::size_t>(begin); i < static_cast<std::size_t>(end); ++i) read_stretch(i);
    });
    for (std::size_t i = 0; i < stretches_.size(); ++i) {
      const Stretch& stretch = stretches_[i];
      if (stretch.stop == Stretch::Stop::failed || stretch.rows > request_.options.max_rows - rows_) return 0;
      keep(stretch, values_[i]);
      if (stretch.stop == Stretch::Stop::needs_mark) find_decimal_mark(input_, request_, table_);
      if (stretch.stop == Stretch::Stop::needs_text) return stretch.text.size() - stretch.used;
      if (stretch.used < stretch.text.size()) break;
    }
    return 0;
  }

  void read_stretch(std::size_t i) {
    // Copies, so that threads do not write to one cache line.
    Stretch stretch = stretches_[i];
    Bytes values = std::move(values_[i]);
    values.size = 0;
    values.room(stretch.text.size() / 8 * elements_.bytes);
    if (i > 0) stretch.first_line = all_rows / 2;
    try {
      RowReader(input_, request_, table_, elements_, stretch, values).read();
    } catch (const FileError&) {
      if (i == 0) throw;
      stretch.stop = Stretch::Stop::failed;
    }
    stretches_[i] = stretch;
    values_[i] = std::move(values);
  }

  void keep(const Stretch& stretch, const Bytes& values) {
    doubt_.see(stretch.text.substr(0, stretch.used), input_.line());
    input_.consume(stretch.used, stretch.lines);
    consumed_ += stretch.used;
    rows_ += stretch.rows;
    filled_ = larger(filled_, stretch.filled);
    if (store_.empty() || store_.back().spare() < values.size) {
      store_.emplace_back().room(stored_ < store_bytes ? stored_ + values.size : store_bytes);
    }
    store_.back().append(values.view());
    stored_ += values.size;
  }

  const Request& request_;
  const Elements& elements_;
  Input input_;
  Table table_;
  OneColumnDoubt doubt_;
  std::vector<Stretch> stretches_;
  std::vector<Bytes> values_;  // For each stretch.
  std::vector<Bytes> store_;   // Whole rows, in blocks that never move.
  std::size_t stored_ = 0;
  std::size_t consumed_ = 0;
  std::int64_t rows_ = 0;
  std::int64_t filled_ = 0;
  std::int64_t columns_ = 0;
};

}  // namespace nd::detail::inline NDARRAY_TARGET::text_file
