# The image is for another processor, so its test builds it.
if(NTT_BUILD_TESTS)
  ntt_wide_tests_follow()
  ntt_add_command_test(firmware ${CMAKE_CURRENT_SOURCE_DIR}/run ${CMAKE_CURRENT_BINARY_DIR}/firmware.elf)
  set_tests_properties(firmware PROPERTIES TIMEOUT 600)

  find_package(Python3 3.10 QUIET)
  if(Python3_FOUND)
    ntt_add_command_test(firmware:kem ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/kem/run.py
      --vectors ${NTT_VECTORS_DIR} --build ${CMAKE_CURRENT_BINARY_DIR}/kem)
    set_tests_properties(firmware:kem PROPERTIES TIMEOUT 900)
  else()
    ntt_skip_test(firmware:kem "it needs Python 3.10")
  endif()
endif()
