set(examples ${PROJECT_SOURCE_DIR}/examples)
ntt_add_benchmark(exchange LIBRARIES ntt_compare SOURCES exchange.cpp ${examples}/common/bytes.cpp
  ${examples}/common/portable/chacha20.cpp ${examples}/common/portable/keccak.cpp)
target_include_directories(bench_exchange PRIVATE ${examples})
