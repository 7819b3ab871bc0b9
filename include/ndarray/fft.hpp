// Discrete Fourier transforms.
#pragma once

#include <ndarray/fft/frequencies.hpp>
#include <ndarray/fft/transforms.hpp>
#include <ndarray/ndarray.hpp>
