# Optimising these examples would take longer than building all the tests.
foreach(example bigint demo drop_in explain reducer signatures)
  if(TARGET ${example})
    target_compile_options(${example} PRIVATE ${NTT_LEAN})
  endif()
endforeach()
# The wide tests run the key exchanges a thousand times, and check their optimised code for constant time.
if(TARGET kem_protocols)
  target_compile_options(kem_protocols PRIVATE ${NTT_ONE_BACK_END} $<$<NOT:$<BOOL:${NTT_ALL_TESTS}>>:-O0>)
endif()

ntt_add_subdirectories()
