// Copies between arrays and Eigen's sparse matrices.
#pragma once

#include <ndarray/array/values.hpp>
#include <ndarray/interop/eigen_dense.hpp>
#include <ndarray/ops/axes.hpp>
#include <ndarray/ops/nonzero.hpp>
#include <ndarray/ops/truth.hpp>

// After the library, which silences g++ 12's warnings about its own intrinsics when it first includes them.
#include <Eigen/SparseCore>

#include <concepts>
#include <cstdint>
#include <limits>
#include <numeric>
#include <type_traits>
#include <utility>

namespace nd {
namespace detail::inline NDARRAY_TARGET {

template <class T, EigenSparse X>
auto import_array(ImportAs<T> as, const X& object) {
  using Source = EigenType<X>;
  using Scalar = typename Source::Scalar;
  const Source& x = object.derived();
  if constexpr (std::derived_from<Source, Eigen::SparseCompressedBase<Source>>) {
    using Element = Chosen<T, Scalar>;
    auto result = Access::make<NDArray<Element>>("array", eigen_shape(x), Order::C, true);
    Element* const out = result.data();
    const std::int64_t outer_step = Source::IsRowMajor ? x.cols() : 1;
    const std::int64_t inner_step = Source::IsRowMajor ? 1 : x.cols();
    for (Eigen::Index outer = 0; outer < x.outerSize(); ++outer) {
      for (typename Eigen::SparseCompressedBase<Source>::InnerIterator entry(x, outer); entry; ++entry)
        out[outer * outer_step + entry.index() * inner_step] = cast<Element>(entry.value());
    }
    return result;
  } else {
    constexpr int order =
        (Eigen::internal::traits<Source>::Flags & Eigen::RowMajorBit) != 0 ? Eigen::RowMajor : Eigen::ColMajor;
    Eigen::SparseMatrix<Scalar, order, typename Source::StorageIndex> values;
    values = x;
    auto result = import_array(as, values);
    Access::reshape(result, eigen_shape(x));
    return result;
  }
}

inline void require_index(const char* what, std::int64_t count, std::int64_t largest) {
  if (count > largest) {
    fail<ValueError>({"to_sparse: ", count, " ", what, " are too many for an index type that holds at most ", largest,
                      ": name a SparseMatrix with a wider one"});
  }
}

/// Calls `visit(line, column, position)` for ascending positions in a C-order matrix, without dividing.
template <class Visit>
void for_each_position(const std::int64_t* position, std::int64_t count, std::int64_t width, const Visit& visit) {
  const std::int64_t* const end = position + count;
  for (std::int64_t line = 0, start = 0; position != end; ++line, start += width) {
    for (; position != end && *position < start + width; ++position) visit(line, *position - start, *position);
  }
}

/// Fills an empty matrix from a C-order one, whose rows are either its outer vectors or run `across` them.
template <class Sparse, class T>
void fill_sparse(Sparse& sparse, const View<const T>& lines, bool across) {
  using Index = typename Sparse::StorageIndex;
  constexpr std::int64_t largest = (std::numeric_limits<Index>::max)();
  if (lines.size() > largest) require_index("nonzero elements", nd::count_nonzero(lines), largest);
  const auto positions = nd::flatnonzero(lines);
  const std::int64_t width = lines.shape()[1];
  sparse.resizeNonZeros(positions.size());
  const T* const source = lines.data();
  T* const values = sparse.valuePtr();
  Index* const inner = sparse.innerIndexPtr();
  Index* const ends = sparse.outerIndexPtr() + 1;
  if (across) {
    for_each_position(positions.data(), positions.size(), width, [=](auto, auto column, auto) { ++ends[column]; });
    // Each starts where its vector does, and filling moves it to the end.
    std::exclusive_scan(ends, ends + width, ends, Index{0});
    for_each_position(positions.data(), positions.size(), width, [=](auto line, auto column, auto position) {
      const Index slot = ends[column]++;
      inner[slot] = static_cast<Index>(line);
      values[slot] = source[position];
    });
  } else {
    const std::int64_t* const position = positions.data();
    const std::int64_t count = positions.size();
    std::int64_t slot = 0;
    for (std::int64_t line = 0, start = 0; line < sparse.outerSize(); ++line, start += width) {
      for (; slot < count && position[slot] < start + width; ++slot) {
        inner[slot] = static_cast<Index>(position[slot] - start);
        values[slot] = source[position[slot]];
      }
      ends[line] = static_cast<Index>(slot);
    }
  }
}

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// A compressed copy of the elements of a matrix that are not zero, among them NaN. `Sparse` is an Eigen::SparseMatrix:
/// by default, the column-major one of the array's element type.
template <class Sparse = Inferred, ArrayLike X>
[[nodiscard]] auto to_sparse(X&& x) {
  using namespace detail;
  using Result = Chosen<Sparse, Eigen::SparseMatrix<ElementOf<X>>>;
  using T = typename Result::Scalar;
  static_assert(SameKind<ElementOf<X>, T>,
                "these elements do not convert to the matrix's as `same_kind`: use nd::astype");
  const auto source = reading(std::forward<X>(x));
  const Shape& shape = source.shape();
  require_rank("to_sparse", shape, 2, 2);
  constexpr std::int64_t largest = (std::numeric_limits<typename Result::StorageIndex>::max)();
  require_index("rows", shape[0], largest);
  require_index("columns", shape[1], largest);
  // The source is read in its own order, whichever the result has.
  const bool by_columns = !layout_of(source).contiguous() &&
                          magnitude(layout_of(source).stride(0)) < magnitude(layout_of(source).stride(1));
  Result result(shape[0], shape[1]);
  fill_sparse(result, packed_as<T>(by_columns ? nd::transpose(source) : source),
              by_columns == (Result::IsRowMajor != 0));
  return result;
}

}  // namespace NDARRAY_TARGET
}  // namespace nd
