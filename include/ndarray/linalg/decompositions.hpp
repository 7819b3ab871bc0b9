// Decompositions of matrices, and all that is computed from them.
#pragma once

#include <ndarray/linalg/cholesky.hpp>
#include <ndarray/linalg/cond.hpp>
#include <ndarray/linalg/det.hpp>
#include <ndarray/linalg/eig.hpp>
#include <ndarray/linalg/eigh.hpp>
#include <ndarray/linalg/lstsq.hpp>
#include <ndarray/linalg/matrix_power.hpp>
#include <ndarray/linalg/polyfit.hpp>
#include <ndarray/linalg/qr.hpp>
#include <ndarray/linalg/rank.hpp>
#include <ndarray/linalg/roots.hpp>
#include <ndarray/linalg/solve.hpp>
#include <ndarray/linalg/svd.hpp>
