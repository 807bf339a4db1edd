/* Stands for the C code base: one row of ML-DSA's t = A s1 + s2, checked against schoolbook. */
#include <stdio.h>
#include <string.h>

#include "ntt.h"

#define L 4

/* Marsaglia's xorshift. */
static int32_t draw(int32_t low, int32_t high) {
  static uint32_t state = 1;
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return low + (int32_t)(state % (uint32_t)(high - low + 1));
}

/* As the C code has it: sums are left unreduced, and one conditional addition ends in [0, Q). */
static void by_transforms(int32_t t[N], int32_t a[L][N], int32_t s1[L][N], const int32_t s2[N]) {
  int32_t product[N];
  memset(t, 0, sizeof product);
  for (int j = 0; j < L; ++j) {
    ntt(a[j]);
    ntt(s1[j]);
    pointwise_montgomery(product, a[j], s1[j]);
    for (int i = 0; i < N; ++i) t[i] += product[i];
  }
  invntt_tomont(t);
  for (int i = 0; i < N; ++i) {
    t[i] += s2[i];
    t[i] += (t[i] >> 31) & Q;
  }
}

static void by_schoolbook(int32_t t[N], int32_t a[L][N], int32_t s1[L][N], const int32_t s2[N]) {
  for (int k = 0; k < N; ++k) {
    int64_t sum = s2[k];
    for (int j = 0; j < L; ++j) {
      for (int i = 0; i < N; ++i) sum += a[j][i] * (i <= k ? s1[j][k - i] : -s1[j][N + k - i]);
    }
    t[k] = (int32_t)((sum % Q + Q) % Q);
  }
}

/* Whether both agree when A's coefficients lie in [-size, size]. */
static int agree(int32_t size) {
  int32_t a[L][N], s1[L][N], s2[N], expected[N], t[N];
  for (int i = 0; i < N; ++i) {
    for (int j = 0; j < L; ++j) {
      a[j][i] = draw(-size, size);
      s1[j][i] = draw(-2, 2);
    }
    s2[i] = draw(-2, 2);
  }
  by_schoolbook(expected, a, s1, s2);
  by_transforms(t, a, s1, s2);
  return memcmp(t, expected, sizeof t) == 0;
}

int main(void) {
  /* A small A puts t near zero, where an inverse that is not centred goes wrong. */
  int right = agree(Q / 2);
  for (int i = 0; i < 20; ++i) right &= agree(1);
  if (!right) {
    fputs("drop_in: t differs from schoolbook\n", stderr);
    return 1;
  }
  if (puts("t = A s1 + s2 agrees with schoolbook") < 0 || fflush(stdout) != 0) {
    fputs("drop_in: the output could not be written\n", stderr);
    return 1;
  }
  return 0;
}
