// The cpu engine's products: which go to Eigen, and how threads share them.
#pragma once

#include <ndarray/engine/cpu/gemm_plan.hpp>
#include <ndarray/engine/eigen/gemm.hpp>
#include <ndarray/loop/threads.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace nd::detail::inline NDARRAY_TARGET {

namespace cpu {

/// Eigen multiplies large real matrices, except where it would use its AVX-512 kernels. Those take ten seconds to
/// compile for each element type, and are no faster than the kernels that integers and small matrices need anyway.
template <class T>
inline constexpr bool eigen_serves = Floating<T> && register_bytes < 64;

/// Multiplies the blocks of products that are all like the one given.
template <class T>
class Multiplier {
 public:
  explicit Multiplier(const Gemm<T>& gemm)
      : plan_(gemm), on_eigen_(eigen_serves<T> && lesser(lesser(gemm.rows(), gemm.columns()), gemm.depth()) >= 96) {}

  /// Whether the way in which a product is cut into blocks can change how its sums round.
  [[nodiscard]] bool minds_blocks() const { return on_eigen_; }

  [[nodiscard]] bool run_series(const Gemms<T>& gemms, std::int64_t begin, std::int64_t end) const {
    return !on_eigen_ && plan_.run_series(gemms, begin, end);
  }

  void operator()(const Gemm<T>& gemm) const {
    if constexpr (eigen_serves<T>) {
      if (on_eigen_) return eigen::gemm(gemm);
    }
    plan_(gemm);
  }

 private:
  GemmPlan<T> plan_;
  bool on_eigen_;
};

template <Complex T>
struct Multiplier<T> {
  explicit Multiplier(const Gemm<T>& /*gemm*/) {}

  [[nodiscard]] bool minds_blocks() const { return true; }

  void operator()(const Gemm<T>& gemm) const {
    if (gemm.work() <= 64) return multiply_plainly(gemm);
    if (gemm.columns() == 1 || gemm.rows() == 1) return eigen::gemv(gemm.columns() == 1 ? gemm : gemm.transposed());
    eigen::gemm(gemm);
  }
};

/// How many threads could share `count` such products, on a machine that had them.
template <class T>
std::int64_t useful_threads(const Gemm<T>& gemm, std::int64_t count) {
  const auto elements =
      static_cast<double>((gemm.rows() + gemm.columns()) * gemm.depth() + gemm.rows() * gemm.columns());
  const double cost = (elements / 4 + gemm.work() / (2 * register_bytes)) * static_cast<double>(sizeof(T));
  return static_cast<std::int64_t>(
      std::clamp(cost * static_cast<double>(count) / work_per_thread, 1.0, double{max_threads}));
}

/// Cuts a result into at most `count` blocks, as square as can be.
struct Blocks {
  Blocks(std::int64_t rows, std::int64_t columns, std::int64_t count) {
    std::int64_t down = 1;
    for (std::int64_t factor = 2, left = count; left > 1; left /= factor) {
      while (left % factor != 0) ++factor;
      (rows * across > columns * down ? down : across) *= factor;
    }
    height = down == 1 ? rows : divide_up(rows, down * 12) * 12;
    width = across == 1 ? columns : divide_up(columns, across * 16) * 16;
    across = divide_up(columns, width);
    size = across * divide_up(rows, height);
  }

  template <class T>
  [[nodiscard]] Gemm<T> of(const Gemm<T>& gemm, std::int64_t index) const {
    const std::int64_t row = index / across * height;
    const std::int64_t column = index % across * width;
    return gemm.block(row, column, lesser(height, gemm.rows() - row), lesser(width, gemm.columns() - column));
  }

  std::int64_t across = 1;
  std::int64_t height;
  std::int64_t width;
  std::int64_t size;
};

/// For a small result of long sums. Threads take runs of terms, whose number depends on the shapes alone.
template <class T>
void multiply_by_terms(const Gemm<T>& gemm, std::int64_t run, int threads) {
  const std::int64_t runs = divide_up(gemm.depth(), run);
  const std::int64_t size = gemm.rows() * gemm.columns();
  const Scratch scratch(runs * size * std::int64_t{sizeof(T)});
  T* sums = scratch.data<T>();
  const auto part = [&](std::int64_t index) {
    Gemm<T> terms = gemm.terms(index * run, lesser(run, gemm.depth() - index * run));
    terms.c = row_major(sums + index * size, gemm.rows(), gemm.columns());
    return terms;
  };
  const Multiplier<T> multiply(part(0));
  parallel_for(runs, threads, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t i = begin; i < end; ++i) multiply(part(i));
  });
  for (std::int64_t index = 1; index < runs; ++index) {
    for (std::int64_t i = 0; i < size; ++i) sums[i] = lane::add(sums[i], sums[index * size + i]);
  }
  copy_matrix(gemm.c, part(0).c);
}

}  // namespace cpu

template <class T>
void gemm_on(CpuEngine /*engine*/, const Gemms<T>& gemms) {
  const Gemm<T> first = gemms[0];
  const std::int64_t count = gemms.size();
  const std::int64_t useful = cpu::useful_threads(first, count);
  const int threads = useful < 2 ? 1 : static_cast<int>(lesser(useful, get_num_threads()));
  const std::int64_t size = first.rows() * first.columns();
  if (constexpr std::int64_t run = 8192; count < 8 && size <= 4096 && first.depth() >= 2 * run) {
    const std::int64_t runs = lesser(first.depth() / run, (std::int64_t{1} << 16) / size);
    for (std::int64_t i = 0; i < count; ++i)
      cpu::multiply_by_terms(gemms[i], divide_up(first.depth(), runs * 64) * 64, threads);
    return;
  }
  const cpu::Multiplier<T> multiply(first);
  const std::int64_t wanted = multiply.minds_blocks() ? lesser(useful, larger(4, size >> 17)) : threads;
  if (count >= 4 * wanted || wanted == 1) {
    return parallel_for(count, threads, [&](std::int64_t begin, std::int64_t end) {
      if constexpr (!Complex<T>) {
        if (end - begin > 1 && multiply.run_series(gemms, begin, end)) return;
      }
      for (std::int64_t i = begin; i < end; ++i) multiply(gemms[i]);
    });
  }
  const cpu::Blocks blocks(first.rows(), first.columns(), wanted / std::gcd(wanted, count));
  parallel_for(count * blocks.size, threads, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t i = begin; i < end; ++i) multiply(blocks.of(gemms[i / blocks.size], i % blocks.size));
  });
}

}  // namespace nd::detail::inline NDARRAY_TARGET
