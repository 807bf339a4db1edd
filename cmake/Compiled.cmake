# The library ntt::compiled: the kernels of DynamicRing, Modulus and convolve, and the C interface.
add_library(ntt_compiled src/compiled.cpp src/c_interface.cpp src/c_modulus.cpp)
add_library(ntt::compiled ALIAS ntt_compiled)
target_link_libraries(ntt_compiled PUBLIC ntt)
target_compile_definitions(ntt_compiled PUBLIC NTT_COMPILED)
set_target_properties(ntt_compiled PROPERTIES
  OUTPUT_NAME ntt EXPORT_NAME compiled POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(NOT NTT_BUILD_COMPILED)
  set_target_properties(ntt_compiled PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# What a C compiler must be told to link with the static library.
set(ntt_runtime "")
if(NOT BUILD_SHARED_LIBS)
  set(ntt_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER ntt_runtime INCLUDE REGEX "^((std)?c[+][+]|m)$")
  list(REMOVE_DUPLICATES ntt_runtime)
endif()
foreach(library IN LISTS ntt_runtime)
  target_link_libraries(ntt_compiled INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
endforeach()
