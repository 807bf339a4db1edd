# Helpers for the project's own programs. Executables land in <build>/bin.

# The warnings as a list, for commands that call a compiler themselves.
set(NTT_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow)
if(NTT_WERROR)
  list(APPEND NTT_WARNINGS -Werror)
endif()

# Gives `#include "support/..."`: the reference arithmetic, inputs and vector readers of tests/support.
add_library(ntt_support INTERFACE)
target_include_directories(ntt_support INTERFACE ${PROJECT_SOURCE_DIR}/tests)
cmake_path(SET vectors NORMALIZE ${PROJECT_SOURCE_DIR}/../shared/vectors)
set(NTT_VECTORS_DIR ${vectors} CACHE PATH "The public test vectors; tests skip what is absent")
target_compile_definitions(ntt_support INTERFACE NTT_VECTORS_DIR="${NTT_VECTORS_DIR}")

# Adds every folder one or two levels down that has a CMakeLists.txt, or those that NTT_ONLY names.
function(ntt_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} */CMakeLists.txt */*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder PARENT_PATH group)
    if(NOT NTT_ONLY OR folder IN_LIST NTT_ONLY OR group IN_LIST NTT_ONLY)
      add_subdirectory(${PROJECT_SOURCE_DIR}/${folder})
    endif()
  endforeach()
endfunction()

# Builds a target against the library, under the project's warnings.
function(ntt_strict target)
  target_link_libraries(${target} PRIVATE ntt::ntt)
  target_compile_options(${target} PRIVATE ${NTT_WARNINGS})
endfunction()

# ntt_add_program(<target> SOURCES <file>... [LIBRARIES <target>...] [OPTIONS <flag>...])
function(ntt_add_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;OPTIONS")
  add_executable(${target} ${arg_SOURCES})
  ntt_strict(${target})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
  target_compile_options(${target} PRIVATE ${arg_OPTIONS})
endfunction()

# ntt_add_benchmark(<name> <as for ntt_add_program>) makes bench_<name>, for `./dev bench <name>`.
# Link benchmark::benchmark_main for the stock main, or ntt_compare for a table of ratios.
function(ntt_add_benchmark name)
  ntt_add_program(bench_${name} ${ARGN})
  target_link_libraries(bench_${name} PRIVATE ntt_support benchmark::benchmark)
  set_target_properties(bench_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(benchmarks bench_${name})
endfunction()
