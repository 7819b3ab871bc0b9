// The program of ndarray.cpp, written for xtensor.
#include <xtensor/containers/xarray.hpp>
#include <xtensor/core/xmath.hpp>
#include <xtensor/io/xio.hpp>
#include <xtensor/misc/xmanipulation.hpp>
#include <xtensor/views/xview.hpp>

#include <iostream>

int main() {
  xt::xarray<double> a{{1, 2, 3}, {4, 5, 6}};
  xt::xarray<double> b{1, 2, 3};
  xt::xarray<double> c = xt::exp(a) * b + 1.0;
  xt::view(c, xt::all(), xt::range(0, 2)) = xt::view(a, xt::all(), xt::range(1, 3)) * 2.0;
  xt::xarray<double> m = xt::where(c > 4.0, c, xt::mean(c)());
  std::cout << xt::sum(c, {0}) << m << xt::amax(xt::transpose(a), {1});
}
