ntt_add_program(ckks SOURCES main.cpp LIBRARIES ntt::compiled)
if(NTT_BUILD_TESTS)
  ntt_add_command_test(ckks ckks)
endif()
