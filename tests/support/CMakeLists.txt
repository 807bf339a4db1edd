ntt_add_test(support SOURCES support_test.cpp OPTIONS -O0)
