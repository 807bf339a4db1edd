# NTL is a second reference, beside schoolbook, which checks large products at a few places only.
find_path(NTT_NTL_INCLUDE_DIR NTL/ZZ_pX.h)
find_library(NTT_NTL_LIBRARY ntl)
add_library(dynamic_reference STATIC reference.cpp)
ntt_strict(dynamic_reference)
target_link_libraries(dynamic_reference PUBLIC ntt_catch)
if(NTT_NTL_INCLUDE_DIR AND NTT_NTL_LIBRARY)
  target_include_directories(dynamic_reference SYSTEM PRIVATE ${NTT_NTL_INCLUDE_DIR})
  target_link_libraries(dynamic_reference PRIVATE ${NTT_NTL_LIBRARY} Threads::Threads)
  target_compile_definitions(dynamic_reference PRIVATE NTT_HAS_NTL)
else()
  ntt_skip_test(dynamic:ntl "NTL is not installed")
endif()

ntt_add_test(dynamic QUICK SOURCES ring_test.cpp calls_test.cpp convolve_test.cpp c_interface_test.cpp arguments_test.cpp
  modulus_test.cpp columns_test.cpp LIBRARIES ntt::compiled Threads::Threads dynamic_reference)
ntt_add_test(classes SOURCES classes_test.cpp OPTIONS -O0)
ntt_add_test(memory SOURCES memory_test.cpp LIBRARIES ntt::compiled Threads::Threads OPTIONS -O0 ${NTT_ONE_BACK_END})
ntt_add_test(sharing SOURCES sharing_test.cpp LIBRARIES ntt::compiled Threads::Threads)
if(NOT NTT_SANITIZE)
  ntt_add_test(dynamic_wiped SOURCES wiped_test.cpp ../traces.cpp LIBRARIES ntt::compiled)
endif()

ntt_wide_tests_follow()

ntt_add_test(large SOURCES large_test.cpp LIBRARIES ntt::compiled dynamic_reference
  OPTIONS -O1 ${NTT_ONE_BACK_END})
ntt_add_test(boundary SOURCES boundary_test.cpp LIBRARIES ntt::compiled dynamic_reference OPTIONS -O0)

if(NTT_NTL_INCLUDE_DIR AND NTT_NTL_LIBRARY)
  ntt_add_test(ntl SOURCES ntl_test.cpp LIBRARIES ntt::compiled ${NTT_NTL_LIBRARY} OPTIONS -O0 ${NTT_ONE_BACK_END})
  target_include_directories(test_ntl SYSTEM PRIVATE ${NTT_NTL_INCLUDE_DIR})
endif()

# Without AVX2 the scalar classes do everything, long products included.
ntt_add_nehalem_test(dynamic:without_avx2 test_dynamic [portable])
