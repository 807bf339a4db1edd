ntt_add_benchmark(primes SOURCES primes.cpp LIBRARIES ntt_compare OPTIONS -DNTT_NO_AVX512)
