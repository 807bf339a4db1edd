ntt_add_benchmark(scenarios SOURCES scenarios.cpp)
