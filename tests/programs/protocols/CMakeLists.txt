# Little of the running time is spent in these files, so they are not worth optimising hard.
ntt_add_test(schemes SOURCES reciprocal_test.cpp schemes_test.cpp OPTIONS ${NTT_LEAN})
# This one visits all of ML-DSA's eight million residues.
ntt_add_test(rounding SOURCES rounding_test.cpp)
ntt_add_test(lde SOURCES lde_test.cpp LIBRARIES ntt::compiled OPTIONS -O0)
target_include_directories(test_lde PRIVATE ${PROJECT_SOURCE_DIR}/examples)

# ntt_add_output_test(<program> <its status when it cannot write> [<argument>...])
function(ntt_add_output_test program status)
  if(TARGET ${program})
    ntt_add_command_test(output:${program}
      ${CMAKE_CURRENT_SOURCE_DIR}/unwritable_output ${status} $<TARGET_FILE:${program}> ${ARGN})
  else()
    ntt_skip_test(output:${program} "examples/${program} is not built")
  endif()
endfunction()

string(REPEAT 00 32 seed)
ntt_add_output_test(bigint 1 6 7)
ntt_add_output_test(ckks 1)
ntt_add_output_test(demo 1)
ntt_add_output_test(drop_in 1)
ntt_add_output_test(explain 2 17 4)
ntt_add_output_test(kem 1 saber)
ntt_add_output_test(lde 1)
ntt_add_output_test(sign 1 mldsa44 --seed ${seed} --msg 00)
ntt_add_output_test(tfhe 1)

if(NOT TARGET kem_protocols)
  ntt_skip_test(protocols "examples/kem is not built; it needs OpenSSL 3, fmt and CLI11")
  return()
endif()

set(ntt_label optimised)  # under NTT_ALL_TESTS, so CI runs these again
ntt_add_test(protocols SOURCES answers_test.cpp command_test.cpp exchange_test.cpp parts_test.cpp
  LIBRARIES kem_protocols OPTIONS ${NTT_LEAN})
set(ntt_label host)
# A thousand rounds need the protocols to be optimised.
set_source_files_properties(exchange_test.cpp PROPERTIES
  COMPILE_DEFINITIONS KEM_ROUNDS=$<IF:$<BOOL:${NTT_ALL_TESTS}>,1000,10>)

find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)  # examples/kem has found it, but only for its own folder
file(GLOB portable CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/common/portable/*.cpp)
ntt_add_test(portable SOURCES portable_test.cpp ${portable} ${PROJECT_SOURCE_DIR}/examples/common/bytes.cpp
  LIBRARIES OpenSSL::Crypto OPTIONS ${NTT_LEAN})
target_include_directories(test_portable PRIVATE ${PROJECT_SOURCE_DIR}/examples)

ntt_wide_tests_follow()

find_program(NTT_VALGRIND valgrind)
find_path(NTT_VALGRIND_INCLUDE_DIR valgrind/memcheck.h)
if(NTT_VALGRIND AND NTT_VALGRIND_INCLUDE_DIR AND NOT NTT_SANITIZE)
  ntt_add_program(protocols_secrets SOURCES secrets.cpp LIBRARIES kem_protocols OPTIONS -O0)
  target_include_directories(protocols_secrets SYSTEM PRIVATE ${NTT_VALGRIND_INCLUDE_DIR})
  target_link_options(protocols_secrets PRIVATE LINKER:--strip-debug)  # Valgrind 3.19 trips on DWARF 5
  ntt_add_command_test(protocols:secrets ${NTT_VALGRIND} -q $<TARGET_FILE:protocols_secrets>)
else()
  ntt_skip_test(protocols:secrets "needs Valgrind, and a build without sanitizers")
endif()
