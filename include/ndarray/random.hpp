// Random numbers.
#pragma once

#include <ndarray/ndarray.hpp>
