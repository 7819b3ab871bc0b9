# A test for each file of tests/misuse, run by CheckMisuse.cmake. A fixture precompiles the library for them all.
set(flags "${CMAKE_CURRENT_BINARY_DIR}/misuse/flags.txt")
set(header "${CMAKE_CURRENT_BINARY_DIR}/misuse/library.hpp")

file(CONFIGURE OUTPUT "${header}" CONTENT "#include <ndarray/ndarray.hpp>\n")
file(GENERATE OUTPUT "${flags}" CONTENT "${CMAKE_CXX_FLAGS} -std=c++${CMAKE_CXX_STANDARD}
$<JOIN:$<TARGET_PROPERTY:test_target,INTERFACE_COMPILE_OPTIONS>, >
$<$<BOOL:${NDARRAY_ENGINE_REFERENCE}>:-DNDARRAY_ENGINE_REFERENCE>
-I\"$<JOIN:$<TARGET_PROPERTY:test_target,INTERFACE_INCLUDE_DIRECTORIES>,\" -I\">\"
")

add_test(NAME misuse_header COMMAND "${CMAKE_CXX_COMPILER}" "@${flags}" -c -x c++-header "${header}" -o "${header}.gch")
set_tests_properties(misuse_header PROPERTIES FIXTURES_SETUP misuse_header LABELS misuse)

file(GLOB sources CONFIGURE_DEPENDS misuse/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_test(NAME misuse/${name}
    COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFLAGS=${flags}" "-DHEADER=${header}"
            "-DSOURCE=${source}" -P "${CMAKE_CURRENT_LIST_DIR}/CheckMisuse.cmake")
  set_tests_properties(misuse/${name} PROPERTIES FIXTURES_REQUIRED misuse_header LABELS misuse)
endforeach()
