# Helpers that register tests with CTest.
include(Catch)

# The tests marked QUICK, which CI repeats under the sanitizers: build this target, then run `ctest -L quick`.
add_custom_target(quick_tests)

# Ends the file here unless NTT_ALL_TESTS is on. The tests after it have the label `wide`.
set(ntt_label host)
macro(ntt_wide_tests_follow)
  if(NOT NTT_ALL_TESTS)
    return()
  endif()
  set(ntt_label wide)
endmacro()

add_library(ntt_catch INTERFACE)
target_compile_definitions(ntt_catch INTERFACE NTT_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
if(NOT TARGET Catch2::Catch2WithMain)  # optional in Catch2 2
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(catch_main STATIC ${PROJECT_BINARY_DIR}/catch_main.cpp)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  add_library(Catch2::Catch2WithMain ALIAS catch_main)
endif()
target_link_libraries(ntt_catch INTERFACE ntt_support Catch2::Catch2WithMain Threads::Threads)

include(CheckCXXSourceRuns)
set(CMAKE_REQUIRED_QUIET ON)

# Sets `missing` to what this machine lacks of the programs, and of the x86 features.
function(ntt_find_missing programs features)
  set(missing "")
  foreach(program IN LISTS programs)
    find_program(path_of_${program} ${program} NO_CACHE)
    if(NOT path_of_${program})
      list(APPEND missing ${program})
    endif()
  endforeach()
  foreach(feature IN LISTS features)
    string(MAKE_C_IDENTIFIER NTT_CPU_HAS_${feature} found)
    check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"${feature}\"); }" ${found})
    if(NOT ${found})
      list(APPEND missing "a processor with ${feature}")
    endif()
  endforeach()
  list(JOIN missing ", " missing)
  set(missing "${missing}" PARENT_SCOPE)
endfunction()

# Most of a test's time goes to compiling each ring for each back end. A lean build is unoptimised, and holds
# only the back end that this processor counts on. The conformance suite and a few other tests take the rest.
ntt_find_missing("" "avx2;fma")
set(NTT_ONE_BACK_END -DNTT_NO_AVX512)
if(NOT missing)
  list(APPEND NTT_ONE_BACK_END -mavx2 -mfma)
endif()
set(NTT_LEAN -O0 ${NTT_ONE_BACK_END})

# With these OPTIONS a program finds AVX-512 and IFMA on any processor with AVX2, and runs their real back ends on
# emulated instructions. It must not link ntt::compiled, whose functions have the same names.
set(NTT_EMULATED_AVX512 -iquote${PROJECT_SOURCE_DIR}/tests/support/emulated -Wno-psabi)
# The same, only where this processor lacks the real instructions.
ntt_find_missing("" "avx512ifma;avx512bw;avx512dq;avx512vl")
set(NTT_EVERY_BACK_END "")
if(missing AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(NTT_EVERY_BACK_END ${NTT_EMULATED_AVX512})
endif()

# Catch2 and the library take 2 s to parse, so they are precompiled: once with the build's flags, and once lean.
# CMake's own prologue would make them system headers, and so silence the library's warnings.
set(CMAKE_PCH_PROLOGUE "")
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(target precompiled precompiled_lean)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  ntt_strict(${target})
  target_link_libraries(${target} PRIVATE ntt_catch)
  target_precompile_headers(${target} PRIVATE <ntt/ntt.hpp> <support/catch.hpp>)
endforeach()
target_compile_options(precompiled_lean PRIVATE ${NTT_LEAN})

# ntt_add_test(<name> [QUICK] <as for ntt_add_program>) makes the Catch2 program test_<name>. Each of
# its cases becomes the test "<name>:<case>", which counts as skipped if it called support::skip and
# nothing failed. With no OPTIONS, or NTT_LEAN alone, its files start from the precompiled headers.
# A sanitizer leaves out the cases tagged [long].
function(ntt_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "QUICK" "" "SOURCES;LIBRARIES;OPTIONS")
  ntt_add_program(test_${name} SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES} ntt_catch OPTIONS ${arg_OPTIONS})
  if(NOT arg_OPTIONS)
    target_precompile_headers(test_${name} REUSE_FROM precompiled)
  elseif("${arg_OPTIONS}" STREQUAL "${NTT_LEAN}")
    target_precompile_headers(test_${name} REUSE_FROM precompiled_lean)
  endif()
  set(label ${ntt_label})
  if(arg_QUICK)
    set(label quick)
    add_dependencies(quick_tests test_${name})
  endif()
  set(cases "")
  if(NTT_SANITIZE)
    set(cases TEST_SPEC "~[long]~[.]")
  endif()
  catch_discover_tests(test_${name} ${cases} TEST_PREFIX "${name}:" PROPERTIES LABELS ${label}
    SKIP_REGULAR_EXPRESSION "SKIPPED:.*(All.tests.passed|1.passed.assertions:.-.none)")
endfunction()

# ntt_add_command_test(<name> <command>...) runs a command in the checkout, with the compiler in CXX and
# the warnings in NTT_WARNINGS. Exit status 77 means skipped.
function(ntt_add_command_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  list(JOIN NTT_WARNINGS " " warnings)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS ${ntt_label}
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};NTT_WARNINGS=${warnings}")
endfunction()

# ntt_skip_test(<name> <reason>) stands in for a test that this machine cannot build or run.
function(ntt_skip_test name reason)
  message(STATUS "ntt: skipping ${name}: ${reason}")
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" LABELS ${ntt_label})
endfunction()

# ntt_add_nehalem_test(<name> <target> [<argument>...]) runs a program on an emulated x86-64 with no AVX.
find_program(NTT_QEMU_X86_64 qemu-x86_64)
function(ntt_add_nehalem_test name target)
  if(NTT_QEMU_X86_64 AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT NTT_SANITIZE)
    ntt_add_command_test(${name} ${NTT_QEMU_X86_64} -cpu Nehalem $<TARGET_FILE:${target}> ${ARGN})
  else()
    ntt_skip_test(${name} "it needs qemu-x86_64, and an x86-64 build with no sanitizer")
  endif()
endfunction()

# ntt_add_python_test(<name> <script> [<argument>...]) is a command test in Python.
find_package(Python3 3.10 QUIET)
function(ntt_add_python_test name)
  if(Python3_FOUND)
    ntt_add_command_test(${name} ${Python3_EXECUTABLE} -B ${ARGN})
  else()
    ntt_skip_test(${name} "it needs Python 3.10")
  endif()
endfunction()
