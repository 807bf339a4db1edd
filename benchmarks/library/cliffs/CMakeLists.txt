ntt_add_benchmark(cliffs SOURCES yardsticks.cpp narrow.cpp medium.cpp wide.cpp LIBRARIES ntt_compare)
