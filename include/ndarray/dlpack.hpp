// Sharing arrays with NumPy, PyTorch and any other library that speaks DLPack.
#pragma once

#if !__has_include(<dlpack/dlpack.h>)
#error \
    "<ndarray/dlpack.hpp> needs the package dlpack: install it, add dlpack to NDARRAY_COMPONENTS and link ndarray::dlpack"
#else

#include <ndarray/interop/dlpack_export.hpp>
#include <ndarray/interop/dlpack_import.hpp>
#include <ndarray/ndarray.hpp>

#endif
