if(NOT fmt_FOUND)
  message(STATUS "ntt: skipping the demo, which prints with fmt")
  return()
endif()

ntt_add_program(demo SOURCES demo.cpp LIBRARIES fmt::fmt)
if(NTT_BUILD_TESTS)
  ntt_add_command_test(demo demo)
endif()
