// Sharing elements with Eigen's dense matrices, in both directions, and converting to and from its sparse ones.
#pragma once

#include <ndarray/interop/eigen_dense.hpp>
#include <ndarray/interop/eigen_map.hpp>
#include <ndarray/interop/eigen_sparse.hpp>
#include <ndarray/ndarray.hpp>
