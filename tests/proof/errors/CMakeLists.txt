# These only have to compile.
add_library(errors_that_compile OBJECT refused_reducer.cpp tampered.cpp verdict_test.cpp)
ntt_strict(errors_that_compile)
target_link_libraries(errors_that_compile PRIVATE ntt_support)

set(check ${CMAKE_CURRENT_SOURCE_DIR}/check_errors.py)
ntt_add_python_test(errors ${check} ${CMAKE_CXX_COMPILER})
set(faults ${CMAKE_CURRENT_SOURCE_DIR}/check_faults.py)
ntt_add_python_test(errors:planted_faults ${faults} ${CMAKE_CXX_COMPILER})

ntt_add_command_test(errors:every_reducer ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -Iinclude
  ${CMAKE_CURRENT_SOURCE_DIR}/every_reducer.cpp)

function(ntt_add_refused_reducer_test reducer shown)
  ntt_add_command_test(errors:${reducer} ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -Iinclude -Itests
    -DREFUSED=${reducer} ${CMAKE_CURRENT_SOURCE_DIR}/refused_reducer.cpp)
  set_tests_properties(errors:${reducer} PROPERTIES PASS_REGULAR_EXPRESSION "${shown}")
endfunction()
ntt_add_refused_reducer_test(HalfBarrett "ReducerStep<5, [A-Za-z0-9_:]*Recipe::subtract>")
ntt_add_refused_reducer_test(WrongFactor "WrongAt<1>")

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
