#include <cstddef>
#include <cstdint>
#include <xtensor/misc/xsort.hpp>
#include <xtensor/views/xindex_view.hpp>

#include "peers/xtensor/arrays.hpp"

namespace {

Vector<double> cumsum(const Vector<double>& a) { return xt::cumsum(a); }
WORKLOAD(cumsum);

Vector<float> select_mask(const Vector<float>& a) { return xt::filter(a, a > 0.5F); }
WORKLOAD(select_mask);

Matrix<float> take_rows(const Matrix<float>& a, const Vector<std::int64_t>& rows) {
  return xt::view(a, xt::keep(rows), xt::all());
}
WORKLOAD(take_rows);

Vector<float> sort(const Vector<float>& a) { return xt::sort(a); }
WORKLOAD(sort);

Vector<std::int64_t> argsort(const Vector<float>& a) { return xt::cast<std::int64_t>(xt::argsort(a)); }
WORKLOAD(argsort);

Vector<float> median_axis1(const Matrix<float>& a) { return xt::median(a, 1); }
WORKLOAD(median_axis1);

}  // namespace
