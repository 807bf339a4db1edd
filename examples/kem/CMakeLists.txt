find_package(OpenSSL 3 QUIET COMPONENTS Crypto)
if(NOT TARGET OpenSSL::Crypto OR NOT TARGET fmt::fmt)
  message(STATUS "ntt: skipping examples/kem, which needs OpenSSL 3 and fmt")
  return()
endif()

# Compiled once for the command, the tests and the benchmark.
add_library(kem_protocols STATIC
  bch.cpp command.cpp kem.cpp lac.cpp mlkem.cpp newhope.cpp ntru.cpp ntruencrypt.cpp random.cpp rlwr.cpp
  saber.cpp simulation.cpp symmetric.cpp)
ntt_strict(kem_protocols)
target_include_directories(kem_protocols INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(kem_protocols PRIVATE OpenSSL::Crypto fmt::fmt)

ntt_add_program(kem SOURCES main.cpp LIBRARIES kem_protocols)
