# These only have to compile.
add_library(errors_that_compile OBJECT tampered.cpp verdict_test.cpp)
ntt_strict(errors_that_compile)
target_link_libraries(errors_that_compile PRIVATE ntt_support)

set(check ${CMAKE_CURRENT_SOURCE_DIR}/check_errors.py)
ntt_add_python_test(errors ${check} ${CMAKE_CXX_COMPILER})
set(faults ${CMAKE_CURRENT_SOURCE_DIR}/check_faults.py)
ntt_add_python_test(errors:planted_faults ${faults} ${CMAKE_CXX_COMPILER})

ntt_wide_tests_follow()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  find_program(NTT_OTHER_COMPILER NAMES clang++-19 clang++)
else()
  find_program(NTT_OTHER_COMPILER NAMES g++)
endif()
if(NTT_OTHER_COMPILER)
  ntt_add_python_test(errors:other_compiler ${check} ${NTT_OTHER_COMPILER})
  ntt_add_python_test(errors:planted_faults:other_compiler ${faults} ${NTT_OTHER_COMPILER})
else()
  ntt_skip_test(errors:other_compiler "it needs both g++ and clang++")
endif()
