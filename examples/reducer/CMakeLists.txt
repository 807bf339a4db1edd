if(NOT fmt_FOUND)
  message(STATUS "ntt: skipping the example of a reducer, which prints with fmt")
  return()
endif()

ntt_add_program(reducer SOURCES reducer.cpp LIBRARIES fmt::fmt)
if(NTT_BUILD_TESTS)
  ntt_add_command_test(reducer reducer)
endif()
