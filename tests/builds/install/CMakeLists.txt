function(add_way way)
  if(fmt_FOUND)
    ntt_add_command_test(install:${way} ${CMAKE_CURRENT_SOURCE_DIR}/consume ${way})
  else()
    ntt_skip_test(install:${way} "it needs fmt")
  endif()
endfunction()

add_way(find_package)

ntt_wide_tests_follow()

foreach(way cpack fetch_content add_subdirectory pkg_config include_path single_header)
  add_way(${way})
endforeach()
foreach(way installed conan)
  ntt_add_command_test(install:compiled_${way} ${CMAKE_CURRENT_SOURCE_DIR}/consume_compiled ${way})
endforeach()
