ntt_add_program(lde SOURCES main.cpp LIBRARIES ntt::compiled)
if(NTT_BUILD_TESTS)
  ntt_add_command_test(lde lde)
endif()
