foreach(check links assumptions)
  ntt_add_python_test(docs:${check} ${CMAKE_CURRENT_SOURCE_DIR}/check_pages.py ${check})
endforeach()

find_package(Python3 3.10 QUIET)
if(NOT Python3_FOUND OR NOT fmt_FOUND)
  ntt_skip_test(docs "it needs Python 3.10 and fmt")
  return()
endif()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
ntt_add_command_test(docs ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/compile_blocks.py ${pages})
