ntt_add_benchmark(timing SOURCES timing.cpp)
