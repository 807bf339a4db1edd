if(NOT TARGET example_bytes OR NOT TARGET example_command_line)
  message(STATUS "ntt: skipping examples/sign, which needs OpenSSL 3, fmt and CLI11")
  return()
endif()

# Compiled once for the command and the tests.
add_library(signatures STATIC command.cpp levels.cpp ring.cpp)
ntt_strict(signatures)
target_compile_options(signatures PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(signatures PUBLIC example_bytes PRIVATE example_command_line OpenSSL::Crypto)

ntt_add_program(sign SOURCES main.cpp LIBRARIES signatures)
