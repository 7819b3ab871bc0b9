// How the cpu engine shares out a stack of decompositions, and which of them count as small.
#pragma once

#include <ndarray/engine/cpu/small_factor.hpp>
#include <ndarray/engine/cpu/small_jacobi.hpp>
#include <ndarray/engine/problems.hpp>
#include <ndarray/loop/threads.hpp>

#include <atomic>
#include <cstdint>

namespace nd::detail::inline NDARRAY_TARGET {
namespace cpu {

template <class Problem>
concept HasSmallPath = requires(const Problem& problem) { grouped::decompose(problem, grouped::Group{}); };

template <class Problem>
inline constexpr bool iterates = requires(Problem problem) { problem.values; };

/// The shape of one matrix decides, and never the length of the stack.
template <HasSmallPath Problem>
bool is_small(const Problem& problem) {
  const auto& a = problem.a.first;
  if constexpr (requires { problem.b; }) {
    if (problem.b.first.columns > grouped::max_side) return false;
  }
  return a.rows <= grouped::max_side && a.columns <= (iterates<Problem> ? grouped::max_rotated : grouped::max_side);
}

/// Calls `decompose` with the index of every `step`th matrix, and tells whether all the calls succeeded.
template <class Problem, class Decompose>
bool share_out(const Problem& problem, std::int64_t step, const Decompose& decompose) {
  const auto& a = problem.a.first;
  const std::int64_t count = problem.a.size();
  const std::int64_t cost = lesser(a.rows * a.columns, 1 << 16) * (iterates<Problem> ? 32 : 4);
  std::atomic<bool> succeeded{true};
  parallel_for(divide_up(count, step), threads_for(count, static_cast<int>(cost)),
               [&](std::int64_t begin, std::int64_t end) {
                 for (; begin < end; ++begin) {
                   if (!decompose(begin * step)) succeeded = false;
                 }
               });
  return succeeded;
}

/// Decomposes small matrices side by side, and leaves any others to `large()`.
template <class Problem, class Large>
bool small_or(const Problem& problem, const Large& large) {
  if constexpr (HasSmallPath<Problem>) {
    if (is_small(problem)) {
      return share_out(problem, grouped::width, [&](std::int64_t first) {
        return grouped::decompose(problem, grouped::Group{first, problem.a.size()});
      });
    }
  }
  return large();
}

}  // namespace cpu
}  // namespace nd::detail::inline NDARRAY_TARGET
