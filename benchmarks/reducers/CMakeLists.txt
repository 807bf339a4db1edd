ntt_add_benchmark(reducers SOURCES papers.cpp friendly.cpp lifted.cpp LIBRARIES ntt_compare)
