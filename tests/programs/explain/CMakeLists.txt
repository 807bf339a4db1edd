find_package(Python3 QUIET)
if(TARGET explain AND Python3_FOUND)
  ntt_add_command_test(explain
    ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_explain.py $<TARGET_FILE:explain>)
else()
  ntt_skip_test(explain "it needs Python 3, fmt, CLI11 and the examples")
endif()

ntt_wide_tests_follow()

# ./dev builds an explain of its own.
if(TARGET explain AND Python3_FOUND)
  ntt_add_command_test(papers ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_papers.py)
else()
  ntt_skip_test(papers "it needs Python 3, fmt, CLI11 and the examples")
endif()
