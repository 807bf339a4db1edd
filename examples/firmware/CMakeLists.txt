# The image is for another processor, so its test builds it.
if(NTT_BUILD_TESTS)
  ntt_add_command_test(firmware ${CMAKE_CURRENT_SOURCE_DIR}/run ${CMAKE_CURRENT_BINARY_DIR}/firmware.elf)
  set_tests_properties(firmware PROPERTIES TIMEOUT 600)
endif()
