# Optimising these examples would take longer than building all the tests.
foreach(example bigint demo explain kem_protocols signatures)
  if(TARGET ${example})
    target_compile_options(${example} PRIVATE ${NTT_SPARING_OPTIONS})
  endif()
endforeach()

ntt_add_subdirectories()
