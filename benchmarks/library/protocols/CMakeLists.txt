if(TARGET kem_protocols)
  ntt_add_benchmark(protocols SOURCES protocols.cpp LIBRARIES kem_protocols fmt::fmt)
endif()
