# The test `hot`. g++ does not vectorise the loops of a function that always calls a cold one.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT NDARRAY_TEST_SANITIZERS)
  add_library(hot_caller OBJECT hot/caller.cpp)
  target_link_libraries(hot_caller PRIVATE test_common test_target)
  set_source_files_properties(hot/caller.cpp PROPERTIES COMPILE_OPTIONS -O2)
  add_test(NAME hot COMMAND "${CMAKE_OBJDUMP}" --disassemble=users_function $<TARGET_OBJECTS:hot_caller>)
  set_tests_properties(hot PROPERTIES PASS_REGULAR_EXPRESSION mulps)
endif()
