# These two only have to compile.
add_library(errors_that_compile OBJECT tampered.cpp verdict_test.cpp)
ntt_strict(errors_that_compile)
target_link_libraries(errors_that_compile PRIVATE ntt_support)

find_package(Python3 QUIET)
find_program(NTT_ERRORS_gcc NAMES g++)
find_program(NTT_ERRORS_clang NAMES clang++-19 clang++)
foreach(compiler gcc clang)
  if(Python3_FOUND AND NTT_ERRORS_${compiler})
    ntt_add_command_test(errors:${compiler}
      ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_errors.py ${NTT_ERRORS_${compiler}})
  else()
    ntt_skip_test(errors:${compiler} "it needs Python 3 and ${compiler}")
  endif()
endforeach()
