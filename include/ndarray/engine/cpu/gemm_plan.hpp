// How a product of real matrices reaches the kernels: which way round, in which blocks, and what is copied first.
#pragma once

#include <ndarray/core/memory.hpp>
#include <ndarray/engine/cpu/gemm_kernels.hpp>
#include <ndarray/loop/matrix_copy.hpp>

#include <cstdint>
#include <optional>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

/// It is made for a whole product, and then run on any blocks of that. So how they are cut changes no sum.
template <class T>
class GemmPlan {
 public:
  explicit GemmPlan(Gemm<T> gemm) {
    const auto suits_dots = [](const Gemm<T>& g) {
      return g.columns() <= larger(lanes<T> / 2, 4) && g.depth() >= 2 * lanes<T> * g.columns() - lanes<T> &&
             g.a.column_stride == 1;
    };
    dots_ = suits_dots(gemm);
    if (!dots_) {
      dots_ = turned_ = gemm.rows() <= 4 && suits_dots(gemm.transposed());
      // A few long columns fill the registers better than many short rows.
      if (gemm.columns() < lanes<T> && gemm.rows() >= 2 * gemm.columns() && gemm.a.row_stride == 1 && gemm.depth() >= 8)
        turned_ = true;
    }
    if (turned_) gemm = gemm.transposed();
    if (dots_) {
      copy_b_ = !has_contiguous_rows(gemm.b.transposed());
      return;
    }
    const bool large = gemm.depth() * gemm.columns() > cached_elements;
    copy_b_ = !has_contiguous_rows(gemm.b) || (large && gemm.rows() >= 24);
    copy_a_ = copy_b_ && magnitude(gemm.a.column_stride) > block_rows && gemm.columns() > 2 * strip_columns;
    copy_c_ = !has_contiguous_rows(gemm.c);
    // Left where it is, a wide `b` is read along a few rows at a time, which the processor can fetch ahead. Rows at
    // round distances compete for the same places in the cache.
    if (large && !copy_b_ && gemm.columns() > strip_columns)
      block_depth_ = gemm.b.row_stride * size % 1024 == 0 ? 8 : 16;
    // With few terms the time goes on writing, which is quickest along a few rows at a time.
    if (gemm.depth() <= 32 && gemm.columns() > strip_columns) band_rows_ = 6;
    direct_ = !turned_ && !copy_b_ && !copy_c_ && gemm.depth() <= block_depth_ &&
              (gemm.rows() <= band_rows_ || gemm.columns() <= lanes<T>);
  }

  void operator()(const Gemm<T>& gemm) const {
    if (direct_) return multiply_strips(gemm, false);
    run(turned_ ? gemm.transposed() : gemm);
  }

  /// Multiplies part of a stack of small matrices with no call for each. Returns false if the stack does not suit.
  [[nodiscard]] bool run_series(const Gemms<T>& gemms, std::int64_t begin, std::int64_t end) const {
    if (!direct_ || !gemms.a.batch.regular() || !gemms.b.batch.regular() || !gemms.c.batch.regular()) return false;
    const Gemm<T> first = gemms[begin];
    // A matrix of several blocks is finished before the next, so that memory is read in order.
    const std::int64_t count = first.rows() <= 8 && first.columns() <= lanes<T> && first.depth() <= 16 ? 32 : 1;
    for (; begin < end; begin += count) {
      multiply_strips(gemms[begin], false,
                      {lesser(count, end - begin), gemms.a.batch.offset_of(1), gemms.b.batch.offset_of(1),
                       gemms.c.batch.offset_of(1)});
    }
    return true;
  }

 private:
  static constexpr std::int64_t size = sizeof(T);
  static constexpr std::int64_t strip_columns = widest_block * lanes<T>;
  static constexpr std::int64_t block_rows = 48;
  /// With the depth, half a MiB of `b`, which stays in the second cache.
  static constexpr std::int64_t block_columns = 2048 / size;
  static constexpr std::int64_t cached_elements = 32768 / size;

  /// Working memory, which is on the stack if it is small.
  class Space {
   public:
    explicit Space(std::int64_t count) {
      if (count > local_count) heap_.emplace(count * size);
    }
    T* data() { return heap_ ? heap_->data<T>() : local_; }

   private:
    static constexpr std::int64_t local_count = 8192 / size;
    alignas(register_bytes) T local_[local_count];
    std::optional<Scratch> heap_;
  };

  NDARRAY_NOINLINE void run(Gemm<T> gemm) const {
    if (dots_) {
      Space space(copy_b_ ? gemm.depth() * gemm.columns() : 0);
      if (copy_b_) gemm.b = copied(gemm.b.transposed(), space.data()).transposed();
      return multiply_dots(gemm);
    }
    const std::int64_t columns = copy_b_ || copy_c_ ? lesser(gemm.columns(), block_columns) : gemm.columns();
    const std::int64_t depth = lesser(gemm.depth(), block_depth_);
    Space b_space(copy_b_ ? depth * divide_up(columns, strip_columns) * strip_columns : 0);
    Space a_space(copy_a_ ? depth * block_rows : 0);
    Space c_space(copy_c_ ? gemm.rows() * columns : 0);
    for (std::int64_t column = 0; column < gemm.columns(); column += columns) {
      Gemm<T> part = gemm.block(0, column, gemm.rows(), lesser(columns, gemm.columns() - column));
      const Matrix<T> c = part.c;
      if (copy_c_) part.c = row_major(c_space.data(), c.rows, c.columns);
      for (std::int64_t k = 0; k < gemm.depth(); k += depth) {
        multiply_terms(part.terms(k, lesser(depth, gemm.depth() - k)), k > 0, a_space.data(), b_space.data());
      }
      if (copy_c_) copy_matrix(c, part.c);
    }
  }

  void multiply_terms(const Gemm<T>& gemm, bool add, T* a_space, T* b_space) const {
    const std::int64_t step = copy_b_ ? strip_columns : gemm.columns();
    for (std::int64_t row = 0; row < gemm.rows(); row += band_rows_) {
      Gemm<T> band = gemm.block(row, 0, lesser(band_rows_, gemm.rows() - row), gemm.columns());
      if (copy_a_) band.a = copied(band.a.transposed(), a_space).transposed();
      for (std::int64_t column = 0; column < gemm.columns(); column += step) {
        Gemm<T> strip = band.block(0, column, band.rows(), lesser(step, gemm.columns() - column));
        if (copy_b_) {
          T* panel = b_space + column * gemm.depth();
          strip.b = row == 0 ? copied(strip.b, panel) : row_major<const T>(panel, gemm.depth(), strip.columns());
        }
        multiply_strips(strip, add);
      }
    }
  }

  static Matrix<const T> copied(const Matrix<const T>& from, T* space) {
    const Matrix<T> to = row_major(space, from.rows, from.columns);
    copy_matrix(to, from);
    return to;
  }

  std::int64_t block_depth_ = 256;
  std::int64_t band_rows_ = block_rows;
  bool dots_ = false;
  bool turned_ = false;
  bool copy_a_ = false;
  bool copy_b_ = false;
  bool copy_c_ = false;
  bool direct_ = false;
};

}  // namespace cpu

}  // namespace nd::detail::inline NDARRAY_TARGET
