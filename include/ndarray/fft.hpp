// Discrete Fourier transforms.
#pragma once

#include <ndarray/ndarray.hpp>
