if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  message(STATUS "ntt: skipping bench_twisting: needs x86-64")
  return()
endif()

ntt_add_benchmark(twisting SOURCES twisting.cpp LIBRARIES ntt_compare)
