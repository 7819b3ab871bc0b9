// Reading and writing files.
#pragma once

#include <ndarray/io/npy.hpp>
#include <ndarray/ndarray.hpp>
