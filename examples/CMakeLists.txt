# An example is the program NAME, the target run_NAME, and a test of one line that it prints.
function(ndarray_add_example name expected)
  add_executable(${name} ${name}.cpp)
  target_compile_definitions(${name} PRIVATE DIGITS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/data/digits.npy")
  target_compile_options(${name} PRIVATE -O2)
  target_link_libraries(${name} PRIVATE ndarray::native ndarray_warnings)
  add_custom_target(run_${name} COMMAND ${name} USES_TERMINAL)
  add_test(NAME examples/${name} COMMAND ${name})
  set_tests_properties(examples/${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

ndarray_add_example(digits "879 of 898")
ndarray_add_example(components "0.149 0.136 0.118 0.084.*21 components keep 90%")
ndarray_add_example(spectrum "3 tones in 16000 samples")
