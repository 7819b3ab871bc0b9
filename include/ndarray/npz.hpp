// NumPy's .npz archives, on libzip.
#pragma once

#if !__has_include(<zip.h>)
#error "<ndarray/npz.hpp> needs libzip: list npz in NDARRAY_COMPONENTS, and link ndarray::npz"
#else

#include <ndarray/io/npz_read.hpp>
#include <ndarray/io/npz_write.hpp>
#include <ndarray/ndarray.hpp>

#endif
