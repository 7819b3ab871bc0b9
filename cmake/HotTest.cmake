# The test `hot`. g++ puts a function that always calls a cold one in .text.unlikely, and does not vectorise its loops.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT NDARRAY_TEST_SANITIZERS)
  add_library(hot_caller OBJECT hot/caller.cpp)
  target_link_libraries(hot_caller PRIVATE test_common test_target)
  target_compile_options(hot_caller PRIVATE -fno-reorder-blocks-and-partition -freorder-functions)
  add_test(NAME hot COMMAND "${CMAKE_OBJDUMP}" --syms $<TARGET_OBJECTS:hot_caller>)
  set_tests_properties(hot PROPERTIES PASS_REGULAR_EXPRESSION "F \\.text\t[^\n]* users_function\n")
endif()
