/* The three transform calls of a C code base for ML-DSA, by the names of Dilithium's reference code. */
#ifndef DROP_IN_NTT_H
#define DROP_IN_NTT_H

#include <stdint.h>

#define N 256
#define Q 8380417

void ntt(int32_t a[N]);
void pointwise_montgomery(int32_t c[N], const int32_t a[N], const int32_t b[N]);
void invntt_tomont(int32_t a[N]);

#endif
