# The NumPy oracle: an extension module for each topic, optimised because benchmarks/functions.py times them too.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2 CONFIG REQUIRED)
nanobind_build_library(nanobind-static AS_SYSINCLUDE)

add_library(oracle_common OBJECT module.cpp)
set_target_properties(oracle_common PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(oracle_common PUBLIC ..)
target_compile_options(oracle_common PUBLIC -O2 -march=native)
target_link_libraries(oracle_common PUBLIC ndarray_whole ndarray_warnings nanobind-static)

file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
foreach(test IN LISTS tests)
  string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" topic "${test}")
  nanobind_add_module(oracle_${topic} NOMINSIZE NB_SUPPRESS_WARNINGS ${topic}.cpp)
  target_link_libraries(oracle_${topic} PRIVATE oracle_common)
endforeach()

# The topic nd4j runs the calls of docs/nd4j.md, and is never timed.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS nd4j_page.py "${PROJECT_SOURCE_DIR}/docs/nd4j.md")
execute_process(COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/nd4j_page.py"
  OUTPUT_VARIABLE rows COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT nd4j_rows.inc CONTENT "@rows@" @ONLY)
target_include_directories(oracle_nd4j PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(nd4j.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The modules behind the Array API suite, which only the target array_api builds. They are many, and are never timed.
add_custom_target(array_api)
file(GLOB sources CONFIGURE_DEPENDS ../array_api/*.cpp)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM topic)
  nanobind_add_module(oracle_api_${topic} NOMINSIZE NB_SUPPRESS_WARNINGS ${source})
  set_target_properties(oracle_api_${topic} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_link_libraries(oracle_api_${topic} PRIVATE oracle_common)
  add_dependencies(array_api oracle_api_${topic})
endforeach()
