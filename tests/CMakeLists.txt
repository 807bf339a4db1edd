# Optimising these examples would take longer than building all the tests.
foreach(example bigint demo drop_in signatures)
  if(TARGET ${example})
    target_compile_options(${example} PRIVATE ${NTT_LEAN})
  endif()
endforeach()
if(TARGET explain)
  target_compile_options(explain PRIVATE -O0)
endif()
if(TARGET reducer)
  target_compile_options(reducer PRIVATE ${NTT_ONE_BACK_END})
endif()
# The wide tests run the key exchanges a thousand times, and check their optimised code for constant time.
if(TARGET kem_protocols)
  target_compile_options(kem_protocols PRIVATE ${NTT_ONE_BACK_END} $<$<NOT:$<BOOL:${NTT_ALL_TESTS}>>:-O0>)
endif()

ntt_add_subdirectories()
