cmake_minimum_required(VERSION 3.25)
project(ndarray VERSION 0.1.0 DESCRIPTION "NumPy for C++20" LANGUAGES CXX)

include(cmake/Dependencies.cmake)
ndarray_require(xsimd)
find_package(Threads REQUIRED)

add_library(ndarray INTERFACE)
add_library(ndarray::ndarray ALIAS ndarray)
target_include_directories(ndarray INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_compile_features(ndarray INTERFACE cxx_std_20)
target_link_libraries(ndarray INTERFACE xsimd Threads::Threads)

# The library with the instruction set of the machine that compiles it.
add_library(ndarray_native INTERFACE)
add_library(ndarray::native ALIAS ndarray_native)
target_compile_options(ndarray_native INTERFACE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-march=native>")
target_link_libraries(ndarray_native INTERFACE ndarray)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(NDARRAY_BUILD_TESTS "Build the tests" ON)
option(NDARRAY_BUILD_EXAMPLES "Build the examples" ON)
option(NDARRAY_BUILD_ORACLE "Build the Python modules that compare the library with NumPy" OFF)
option(NDARRAY_BUILD_BENCHMARKS "Build the benchmarks" OFF)

set(CMAKE_CXX_STANDARD 20 CACHE STRING "The C++ standard of the tests, examples and benchmarks")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(ndarray_warnings INTERFACE)
target_compile_options(ndarray_warnings INTERFACE -Wall -Wextra -Wconversion -Wshadow)

enable_testing()
include(cmake/HeaderChecks.cmake)
if(NDARRAY_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(NDARRAY_BUILD_ORACLE)
  add_subdirectory(tests/oracle)
endif()
if(NDARRAY_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(NDARRAY_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
