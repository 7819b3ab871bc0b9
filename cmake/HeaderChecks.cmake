# Two targets outside the default build. `each_header` compiles every header alone, and all of them in reverse order.
# `all_headers` is one file that includes them all, through which clang-tidy reads the library once.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/include/*.hpp")

set(header_sources "")
set(every_include "")
set(backward "")
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT "headers/${header}.cpp" CONTENT "#include <${header}>\n")
  list(APPEND header_sources "${PROJECT_BINARY_DIR}/headers/${header}.cpp")
  string(APPEND every_include "#include <${header}>\n")
  string(PREPEND backward "#include <${header}>\n")
endforeach()
file(CONFIGURE OUTPUT headers/all.cpp CONTENT "${every_include}")
file(CONFIGURE OUTPUT headers/backward.cpp CONTENT "${backward}")
list(APPEND header_sources "${PROJECT_BINARY_DIR}/headers/backward.cpp")

add_library(each_header OBJECT EXCLUDE_FROM_ALL ${header_sources})
add_library(all_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/headers/all.cpp")
target_link_libraries(each_header PRIVATE ndarray::native ndarray_whole ndarray_warnings)
target_link_libraries(all_headers PRIVATE ndarray::native ndarray_whole ndarray_warnings)
