// Products, norms and decompositions of matrices.
#pragma once

#include <ndarray/linalg/covariance.hpp>
#include <ndarray/linalg/cross.hpp>
#include <ndarray/linalg/decompositions.hpp>
#include <ndarray/linalg/einsum.hpp>
#include <ndarray/linalg/matmul.hpp>
#include <ndarray/linalg/multi_dot.hpp>
#include <ndarray/linalg/norm.hpp>
#include <ndarray/linalg/products.hpp>
#include <ndarray/linalg/vector_norm.hpp>
#include <ndarray/ndarray.hpp>
