ndarray_require(Catch2)

option(NDARRAY_ENGINE_REFERENCE "Run the tests on the reference engine" OFF)
set(NDARRAY_TEST_ARCH native CACHE STRING "The -march of the tests; empty for the compiler's default")
set(NDARRAY_TEST_OPTIMIZATION 1 CACHE STRING "The -O level of the tests")
set(NDARRAY_TEST_SANITIZERS "" CACHE STRING "The -fsanitize list of the tests, such as address,undefined or thread")

# What every test shares, whatever its engine and instruction set.
add_library(test_common INTERFACE)
target_include_directories(test_common INTERFACE .)
target_compile_definitions(test_common INTERFACE NDARRAY_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(test_common INTERFACE -O${NDARRAY_TEST_OPTIMIZATION})
target_link_libraries(test_common INTERFACE ndarray_whole ndarray_warnings Catch2::Catch2WithMain)
if(NDARRAY_TEST_SANITIZERS)
  target_compile_options(test_common INTERFACE -fsanitize=${NDARRAY_TEST_SANITIZERS} -fno-sanitize-recover=all -g1)
  target_link_options(test_common INTERFACE -fsanitize=${NDARRAY_TEST_SANITIZERS})
endif()

# The engine and instruction set that the options choose.
add_library(test_target INTERFACE)
target_link_libraries(test_target INTERFACE ndarray::ndarray)
if(NDARRAY_TEST_ARCH)
  target_compile_options(test_target INTERFACE -march=${NDARRAY_TEST_ARCH})
endif()
# g++ 12 forgets the pragmas in a precompiled header, among them the one that core/batch.hpp needs for AVX-512.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(test_target INTERFACE -Wno-init-self)
endif()
if(NDARRAY_ENGINE_REFERENCE)
  target_compile_definitions(test_target INTERFACE NDARRAY_ENGINE_REFERENCE)
endif()

# Tests start threads after fork, and ask for more memory than there is. The caller's own settings come last, and win.
function(ndarray_add_test name program)
  add_test(NAME ${name} COMMAND ${program})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  set_property(TEST ${name} PROPERTY ENVIRONMENT_MODIFICATION
    "ASAN_OPTIONS=string_prepend:allocator_may_return_null=1:"
    "TSAN_OPTIONS=string_prepend:allocator_may_return_null=1:die_after_fork=0:"
    "UBSAN_OPTIONS=string_prepend:print_stacktrace=1:")
endfunction()

# CMake's own prologue marks all that is precompiled as system headers, which would silence the library's warnings.
set(CMAKE_PCH_PROLOGUE "")
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(test_header OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(test_header PRIVATE test_common test_target)
target_precompile_headers(test_header PRIVATE
  <catch2/catch_template_test_macros.hpp>
  <catch2/catch_test_macros.hpp>
  <catch2/matchers/catch_matchers_string.hpp>
  <ndarray/ndarray.hpp>)

# ops/math_test.cpp is the program ops_math_test and the test ops/math.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "_test\\.cpp$" "" name "${source}")
  string(REPLACE "/" "_" program "${name}_test")
  add_executable(${program} "${source}")
  target_link_libraries(${program} PRIVATE test_common test_target)
  target_precompile_headers(${program} REUSE_FROM test_header)
  ndarray_add_test(${name} ${program})
endforeach()

add_subdirectory(accuracy)
add_subdirectory(fuzz)
include("${PROJECT_SOURCE_DIR}/cmake/HotTest.cmake")
include("${PROJECT_SOURCE_DIR}/cmake/LinkTest.cmake")
include("${PROJECT_SOURCE_DIR}/cmake/MisuseTests.cmake")
# With AddressSanitizer the manual's examples take over five minutes to compile.
if(NOT NDARRAY_TEST_SANITIZERS MATCHES address)
  include("${PROJECT_SOURCE_DIR}/cmake/DocTests.cmake")
endif()
