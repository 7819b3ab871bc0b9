// ND4J's FlatArray table, on FlatBuffers.
#pragma once

#if !__has_include(<flatbuffers/flatbuffers.h>)
#error "<ndarray/flatarray.hpp> needs FlatBuffers: list flatarray in NDARRAY_COMPONENTS, and link ndarray::flatarray"
#else

#include <ndarray/io/flatarray.hpp>
#include <ndarray/ndarray.hpp>

#endif
