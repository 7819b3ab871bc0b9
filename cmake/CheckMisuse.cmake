# cmake -DCOMPILER=<path> -DFLAGS=<response file> -DHEADER=<precompiled header> -DSOURCE=<file> -P CheckMisuse.cmake
#
# Passes if SOURCE compiles as it is, and with -DMISUSE gives one error that matches its first line, `// error: REGEX`.
cmake_minimum_required(VERSION 3.25)

file(READ "${SOURCE}" text)
if(NOT text MATCHES "^// error: ([^\r\n]+)")
  message(FATAL_ERROR "The first line of ${SOURCE} must be `// error: REGEX`")
endif()
set(expected "${CMAKE_MATCH_1}")

set(ENV{LC_ALL} C)
set(compile "${COMPILER}" "@${FLAGS}" -include "${HEADER}" -fsyntax-only "${SOURCE}")

function(fail reason)
  message("${output}")
  message(FATAL_ERROR "${SOURCE}: ${reason}")
endfunction()

execute_process(COMMAND ${compile} RESULT_VARIABLE refused ERROR_VARIABLE output)
if(refused)
  fail("the control, without MISUSE, does not compile")
endif()

execute_process(COMMAND ${compile} -DMISUSE RESULT_VARIABLE refused ERROR_VARIABLE output)
string(REGEX REPLACE "error:[^\n]*" "error:" one_to_a_line "${output}")
string(REGEX MATCHALL "error:" errors "${one_to_a_line}")
list(LENGTH errors count)
if(NOT refused)
  fail("the misuse compiles")
elseif(NOT count EQUAL 1)
  fail("the misuse gives ${count} errors, not one")
elseif(NOT output MATCHES "${expected}")
  fail("the error does not match `${expected}`")
endif()
