add_executable(digits digits.cpp)
target_compile_definitions(digits PRIVATE DIGITS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/data/digits.npy")
target_compile_options(digits PRIVATE -O2)
target_link_libraries(digits PRIVATE ndarray::native ndarray_warnings)

add_custom_target(run_digits COMMAND digits USES_TERMINAL)

add_test(NAME examples/digits COMMAND digits)
set_tests_properties(examples/digits PROPERTIES PASS_REGULAR_EXPRESSION "879 of 898")
