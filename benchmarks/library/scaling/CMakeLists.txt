ntt_add_benchmark(scaling SOURCES scaling.cpp LIBRARIES ntt_compare ntt::compiled)
