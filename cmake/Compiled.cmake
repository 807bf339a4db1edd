# The library ntt::compiled.
add_library(ntt_compiled src/compiled.cpp)
add_library(ntt::compiled ALIAS ntt_compiled)
target_link_libraries(ntt_compiled PUBLIC ntt)
target_compile_definitions(ntt_compiled INTERFACE NTT_COMPILED)
if(NOT NTT_BUILD_COMPILED)
  set_target_properties(ntt_compiled PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
