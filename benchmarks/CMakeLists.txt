ndarray_require(benchmark)

set(NDARRAY_PEERS "" CACHE PATH "A prefix with Eigen, xtensor and its xsimd, to build the peers' programs too")

add_library(benchmark_common INTERFACE)
target_include_directories(benchmark_common INTERFACE .)
target_compile_options(benchmark_common INTERFACE -march=native)
target_link_libraries(benchmark_common INTERFACE benchmark::benchmark ndarray_warnings)

add_library(benchmark_main OBJECT support/main.cpp)
target_link_libraries(benchmark_main PUBLIC benchmark_common)

file(GLOB sources CONFIGURE_DEPENDS ops/*.cpp)
add_library(workloads OBJECT ${sources} support/ndarray.cpp)
target_link_libraries(workloads PUBLIC benchmark_common ndarray::ndarray)

add_executable(time_ndarray)
target_link_libraries(time_ndarray PRIVATE workloads benchmark_main)

add_executable(measure_memory support/memory.cpp)
target_link_libraries(measure_memory PRIVATE workloads)

add_executable(time_workspace workspace.cpp)
target_link_libraries(time_workspace PRIVATE benchmark_common ndarray::ndarray)

add_library(compile_ndarray OBJECT EXCLUDE_FROM_ALL compile/ndarray.cpp)
target_link_libraries(compile_ndarray PRIVATE ndarray::ndarray)

# compare.py times the compile samples with this compiler and these include directories, one to a line.
file(GENERATE OUTPUT toolchain.txt
  CONTENT "${CMAKE_CXX_COMPILER}\n$<JOIN:$<TARGET_PROPERTY:compile_ndarray,INCLUDE_DIRECTORIES>,\n>\n")

if(NOT NDARRAY_PEERS)
  return()
endif()

# xtensor needs an older xsimd than the library's, so the peers' programs use none of the library's dependencies.
add_library(peer_common INTERFACE)
target_include_directories(peer_common SYSTEM INTERFACE "${NDARRAY_PEERS}/include" "${NDARRAY_PEERS}/include/eigen3")
target_compile_definitions(peer_common INTERFACE XTENSOR_USE_XSIMD)
# g++ 12 reports these inside its own AVX-512 intrinsics, and the last inside xtensor.
target_compile_options(peer_common INTERFACE
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-uninitialized;-Wno-array-bounds>")

foreach(peer eigen xtensor)
  file(GLOB sources CONFIGURE_DEPENDS peers/${peer}/*.cpp)
  add_executable(time_${peer} ${sources})
  target_link_libraries(time_${peer} PRIVATE peer_common benchmark_main)
endforeach()

add_library(compile_xtensor OBJECT EXCLUDE_FROM_ALL compile/xtensor.cpp)
target_link_libraries(compile_xtensor PRIVATE peer_common)
