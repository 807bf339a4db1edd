# Both sides at the processor's full width. The peers are other builds of crates that bench_peers links, so
# this is a program of its own.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  message(STATUS "ntt: skipping bench_wide: needs x86-64")
  return()
endif()

add_library(wide_peers STATIC EXCLUDE_FROM_ALL steps.cpp)
ntt_strict(wide_peers)
target_include_directories(wide_peers PUBLIC . ../peers ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(wide_peers PUBLIC ntt_compare)

set(NTT_WIDE_PEERS_DIR "" CACHE PATH "Where benchmarks/wide/crate/build left the peers; empty to run alone")
if(NTT_WIDE_PEERS_DIR)
  target_sources(wide_peers PRIVATE tfhe_steps.cpp)
  target_link_libraries(wide_peers PRIVATE
    ${NTT_WIDE_PEERS_DIR}/libwide_peers.a Threads::Threads ${CMAKE_DL_LIBS})
else()
  target_sources(wide_peers PRIVATE no_peers.cpp)
endif()

# Each family of rows is also a benchmark of its own, so that tuning recompiles one file.
ntt_add_benchmark(wide)
function(add_wide_rows name)
  add_library(rows_wide_${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  ntt_strict(rows_wide_${name})
  target_link_libraries(rows_wide_${name} PUBLIC wide_peers)
  ntt_add_benchmark(wide_${name} LIBRARIES rows_wide_${name})
  target_link_libraries(bench_wide PRIVATE rows_wide_${name})
endfunction()

add_wide_rows(dynamic rows/dynamic.cpp)
foreach(bits 30 31 50 60)
  foreach(log_n 10 13 16)
    add_wide_rows(ring_${bits}_${log_n} static_ring.cpp)
    target_compile_definitions(rows_wide_ring_${bits}_${log_n} PRIVATE BITS=${bits} LOG_N=${log_n})
  endforeach()
endforeach()
add_wide_rows(own rows/own.cpp on_avx2.cpp)
add_wide_rows(cliffs rows/cliffs.cpp)

find_library(NTT_GMP_LIBRARY gmp)
if(NTT_GMP_LIBRARY)
  add_wide_rows(bigint rows/bigint.cpp)
  target_link_libraries(rows_wide_bigint PUBLIC ${NTT_GMP_LIBRARY})
else()
  message(STATUS "ntt: skipping bench_wide_bigint: needs GMP")
endif()
