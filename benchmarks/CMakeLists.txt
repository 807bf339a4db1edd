# Benchmarks are built on request: `./dev bench NAME`, or all of them through this target.
add_custom_target(benchmarks)

ntt_add_subdirectories()
