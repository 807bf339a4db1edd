ntt_add_program(bigint SOURCES bigint.cpp)
if(NTT_BUILD_TESTS)
  ntt_add_command_test(bigint bigint)
endif()
