// Random numbers.
#pragma once

#include <ndarray/ndarray.hpp>
#include <ndarray/random/generator.hpp>
