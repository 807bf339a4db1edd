set(NTT_PEERS_DIR "" CACHE PATH "Where benchmarks/peers/crate/build left the peers; empty to run alone")
if(NTT_PEERS_DIR)
  add_library(peers STATIC EXCLUDE_FROM_ALL peers.cpp
    jobs/dilithium.cpp jobs/mlkem_bytes.cpp jobs/mlkem_native.cpp jobs/peer_jobs.cpp jobs/tfhe.cpp)
  target_include_directories(peers PRIVATE .)
  target_link_libraries(peers PRIVATE
    ${NTT_PEERS_DIR}/libnative.a ${NTT_PEERS_DIR}/libcrates.a Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(peers INTERFACE -no-pie LINKER:-z,noexecstack)
else()
  add_library(peers STATIC EXCLUDE_FROM_ALL no_peers.cpp)
endif()
ntt_strict(peers)
target_link_libraries(peers PUBLIC ntt_compare ntt::compiled)
target_compile_definitions(peers PUBLIC NTT_NO_AVX512)  # these peers stop at AVX2, so we do too

# Each family of rows is also a benchmark of its own, so that tuning recompiles one file.
set(jobs mlkem_bytes mlkem_jobs mlkem_tuned mldsa_jobs mldsa_tuned mldsa_steps key_switch)
set(families ${jobs} mlkem mldsa newhope scalar saber ntru lac trinomial toom large dynamic convolve wiping)
foreach(family IN LISTS families)
  add_library(rows_${family} OBJECT EXCLUDE_FROM_ALL rows/${family}.cpp)
  ntt_strict(rows_${family})
  target_include_directories(rows_${family} PRIVATE .)
  target_link_libraries(rows_${family} PUBLIC peers)
  ntt_add_benchmark(${family} LIBRARIES rows_${family})
endforeach()
list(TRANSFORM jobs PREPEND rows_)
ntt_add_benchmark(jobs LIBRARIES ${jobs})
list(TRANSFORM families PREPEND rows_)
ntt_add_benchmark(peers LIBRARIES ${families})
