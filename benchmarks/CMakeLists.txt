# Benchmarks are built on request: `./dev bench NAME`, or all of them through this target.
add_custom_target(benchmarks)

# A main that prints a table of ratios; see support/compare.hpp.
add_library(ntt_compare STATIC EXCLUDE_FROM_ALL support/compare.cpp)
ntt_strict(ntt_compare)
target_include_directories(ntt_compare PUBLIC support)
target_link_libraries(ntt_compare PUBLIC ntt_support benchmark::benchmark)
# Google Benchmark wants a unit on times from version 1.8, and refuses one before it.
target_compile_definitions(ntt_compare PRIVATE
  NTT_SECONDS_SUFFIX="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")

ntt_add_subdirectories()
