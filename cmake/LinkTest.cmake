# The test `link`: one program from files built for different engines and instruction sets.
add_library(link_baseline OBJECT link/part.cpp)
target_compile_definitions(link_baseline PRIVATE PART=baseline NDARRAY_ENGINE_REFERENCE)
target_link_libraries(link_baseline PRIVATE test_common)

add_library(link_native OBJECT link/part.cpp)
target_compile_definitions(link_native PRIVATE PART=native)
target_link_libraries(link_native PRIVATE test_common ndarray::native)

# The objects are listed rather than linked, so that main.cpp inherits no flags from them.
add_executable(link_test link/main.cpp $<TARGET_OBJECTS:link_native> $<TARGET_OBJECTS:link_baseline>)
target_link_libraries(link_test PRIVATE test_common)
ndarray_add_test(link link_test)
