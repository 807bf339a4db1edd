ntt_add_program(rns SOURCES rns.cpp)
if(NTT_BUILD_TESTS)
  ntt_add_command_test(rns rns)
endif()
