# The two promises: programs written for a release still work, and what it stored still opens.
ntt_wide_tests_follow()

# Built twice: here against today's headers, and by check_release against the release's.
ntt_add_program(stored_transforms SOURCES stored_transforms.cpp LIBRARIES ntt_support OPTIONS ${NTT_LEAN})

foreach(release c794f48)
  ntt_add_command_test(releases:${release}
    ${CMAKE_CURRENT_SOURCE_DIR}/check_release ${release} $<TARGET_FILE:stored_transforms>)
endforeach()
