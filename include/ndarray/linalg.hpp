// Products and decompositions of matrices.
#pragma once

#include <ndarray/ndarray.hpp>
