// Reading and writing files.
#pragma once

#include <ndarray/io/memmap.hpp>
#include <ndarray/io/npy.hpp>
#include <ndarray/io/raw.hpp>
#include <ndarray/io/text.hpp>
#include <ndarray/ndarray.hpp>
