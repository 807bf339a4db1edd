if(NOT TARGET example_bytes OR NOT TARGET example_command_line)
  message(STATUS "ntt: skipping examples/kem, which needs OpenSSL 3, fmt and CLI11")
  return()
endif()

# Compiled once for the command, the tests and the benchmark.
add_library(kem_protocols STATIC
  bch.cpp command.cpp kem.cpp lac.cpp mlkem.cpp newhope.cpp ntru.cpp ntruencrypt.cpp random.cpp
  rlwr.cpp saber.cpp simulation.cpp system_random.cpp ternary.cpp)
ntt_strict(kem_protocols)
# Some twenty rings are instantiated here, and -O3 would only make that slower.
target_compile_options(kem_protocols PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(command.cpp kem.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(kem_protocols PUBLIC example_bytes PRIVATE example_command_line OpenSSL::Crypto fmt::fmt)

ntt_add_program(kem SOURCES main.cpp LIBRARIES kem_protocols)
