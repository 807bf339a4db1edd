ntt_add_program(tfhe SOURCES main.cpp LIBRARIES ntt::compiled)
if(NTT_BUILD_TESTS)
  ntt_add_command_test(tfhe tfhe)
endif()
