ntt_add_benchmark(reducers SOURCES papers.cpp friendly.cpp lifted.cpp LIBRARIES ntt_compare)
ntt_add_benchmark(reducers_papers SOURCES papers.cpp LIBRARIES ntt_compare)
