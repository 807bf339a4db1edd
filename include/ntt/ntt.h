/* The C interface of the library ntt::compiled: the calls of DynamicRing and Modulus, and convolve.
 *
 * A buffer has the ring's n numbers, with any values. Results are in [0, q), and may overlap the operands.
 * A call that fails returns a status other than NTT_OK, and has written nothing. Threads may share a ring,
 * a spectrum or a modulus. */
#ifndef NTT_NTT_H
#define NTT_NTT_H

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NTT_OK = 0, NTT_BAD_ARGUMENT = 1, NTT_OUT_OF_RESOURCES = 2 };

/* Why this thread's latest failed call failed, or "". The next failure overwrites it. */
const char* ntt_last_error(void);

/* Z_q[x]/(x^n + 1), or if `cyclic` is not 0, Z_q[x]/(x^n - 1). */
typedef struct ntt_ring ntt_ring;

int ntt_ring_create(ntt_ring** ring, uint64_t q, size_t n, int cyclic);
/* With this root of unity for the standard transform, in place of the smallest. */
int ntt_ring_create_with_root(ntt_ring** ring, uint64_t q, size_t n, int cyclic, uint64_t root);
/* Modulo 2^64. */
int ntt_ring_create_wrapping(ntt_ring** ring, size_t n, int cyclic);
/* A null ring is ignored. */
void ntt_ring_destroy(ntt_ring* ring);

/* These two fail where the ring has no standard transform. */
int ntt_ring_root(const ntt_ring* ring, uint64_t* root);
int ntt_ring_block_size(const ntt_ring* ring, size_t* size);

int ntt_multiply_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, const uint32_t* b);
int ntt_multiply_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, const uint64_t* b);

/* To and from the values of the standard transform. */
int ntt_forward_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a);
int ntt_forward_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a);
int ntt_inverse_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a);
int ntt_inverse_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a);

/* The same in place, on each column of a matrix of n rows, which lies row by row. */
int ntt_forward_columns_u32(const ntt_ring* ring, uint32_t* matrix, size_t width);
int ntt_forward_columns_u64(const ntt_ring* ring, uint64_t* matrix, size_t width);
int ntt_inverse_columns_u32(const ntt_ring* ring, uint32_t* matrix, size_t width);
int ntt_inverse_columns_u64(const ntt_ring* ring, uint64_t* matrix, size_t width);

/* On such values: a b; sum + a b; and the sum of u[j] v[j] for j below `count`. */
int ntt_multiply_values_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, const uint32_t* b);
int ntt_multiply_values_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, const uint64_t* b);
int ntt_multiply_add_values_u32(const ntt_ring* ring, uint32_t* sum, const uint32_t* a, const uint32_t* b);
int ntt_multiply_add_values_u64(const ntt_ring* ring, uint64_t* sum, const uint64_t* a, const uint64_t* b);
int ntt_dot_values_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* const* u,
                       const uint32_t* const* v, size_t count);
int ntt_dot_values_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* const* u,
                       const uint64_t* const* v, size_t count);

/* On coefficients or values: a + b; a - b; -a; c a; and sum + c a. */
int ntt_add_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, const uint32_t* b);
int ntt_add_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, const uint64_t* b);
int ntt_subtract_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, const uint32_t* b);
int ntt_subtract_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, const uint64_t* b);
int ntt_negate_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a);
int ntt_negate_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a);
int ntt_scale_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, uint32_t c);
int ntt_scale_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, uint64_t c);
int ntt_scale_add_u32(const ntt_ring* ring, uint32_t* sum, const uint32_t* a, uint32_t c);
int ntt_scale_add_u64(const ntt_ring* ring, uint64_t* sum, const uint64_t* a, uint64_t c);

/* a(c x); a x^k; and a(x^k), of coefficients and of values. k is public. */
int ntt_scale_powers_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, uint32_t c);
int ntt_scale_powers_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, uint64_t c);
int ntt_shift_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, int64_t k);
int ntt_shift_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, int64_t k);
int ntt_automorphism_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, int64_t k);
int ntt_automorphism_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, int64_t k);
int ntt_automorphism_values_u32(const ntt_ring* ring, uint32_t* out, const uint32_t* a, int64_t k);
int ntt_automorphism_values_u64(const ntt_ring* ring, uint64_t* out, const uint64_t* a, int64_t k);

/* A transformed polynomial, for many products in a ring with a standard transform or without. */
typedef struct ntt_spectrum ntt_spectrum;

/* It fails unless all centred coefficients are within the bound. UINT64_MAX admits any. */
int ntt_spectrum_create_u32(const ntt_ring* ring, ntt_spectrum** spectrum, const uint32_t* a, uint64_t bound);
int ntt_spectrum_create_u64(const ntt_ring* ring, ntt_spectrum** spectrum, const uint64_t* a, uint64_t bound);
/* A null spectrum is ignored. */
void ntt_spectrum_destroy(ntt_spectrum* spectrum);

/* The coefficients of the sum of u[j] v[j] for j below `count`. */
int ntt_dot_u32(const ntt_ring* ring, uint32_t* out, ntt_spectrum* const* u, ntt_spectrum* const* v,
                size_t count);
int ntt_dot_u64(const ntt_ring* ring, uint64_t* out, ntt_spectrum* const* u, ntt_spectrum* const* v,
                size_t count);

/* The integers modulo q, with no ring and no table. Each array of its calls has `size` numbers. */
typedef struct ntt_modulus ntt_modulus;

int ntt_modulus_create(ntt_modulus** modulus, uint64_t q);
/* 2^64. */
int ntt_modulus_create_wrapping(ntt_modulus** modulus);
/* A null modulus is ignored. */
void ntt_modulus_destroy(ntt_modulus* modulus);

/* a; -a; a + b; a - b; a b; sum + a b; c a; and sum + c a. */
int ntt_modulus_reduce_u32(const ntt_modulus* modulus, uint32_t* out, const uint32_t* a, size_t size);
int ntt_modulus_reduce_u64(const ntt_modulus* modulus, uint64_t* out, const uint64_t* a, size_t size);
int ntt_modulus_negate_u32(const ntt_modulus* modulus, uint32_t* out, const uint32_t* a, size_t size);
int ntt_modulus_negate_u64(const ntt_modulus* modulus, uint64_t* out, const uint64_t* a, size_t size);
int ntt_modulus_add_u32(const ntt_modulus* modulus, uint32_t* out, const uint32_t* a, const uint32_t* b,
                        size_t size);
int ntt_modulus_add_u64(const ntt_modulus* modulus, uint64_t* out, const uint64_t* a, const uint64_t* b,
                        size_t size);
int ntt_modulus_subtract_u32(const ntt_modulus* modulus, uint32_t* out, const uint32_t* a, const uint32_t* b,
                             size_t size);
int ntt_modulus_subtract_u64(const ntt_modulus* modulus, uint64_t* out, const uint64_t* a, const uint64_t* b,
                             size_t size);
int ntt_modulus_multiply_u32(const ntt_modulus* modulus, uint32_t* out, const uint32_t* a, const uint32_t* b,
                             size_t size);
int ntt_modulus_multiply_u64(const ntt_modulus* modulus, uint64_t* out, const uint64_t* a, const uint64_t* b,
                             size_t size);
int ntt_modulus_multiply_add_u32(const ntt_modulus* modulus, uint32_t* sum, const uint32_t* a,
                                 const uint32_t* b, size_t size);
int ntt_modulus_multiply_add_u64(const ntt_modulus* modulus, uint64_t* sum, const uint64_t* a,
                                 const uint64_t* b, size_t size);
int ntt_modulus_scale_u32(const ntt_modulus* modulus, uint32_t* out, const uint32_t* a, uint32_t c,
                          size_t size);
int ntt_modulus_scale_u64(const ntt_modulus* modulus, uint64_t* out, const uint64_t* a, uint64_t c,
                          size_t size);
int ntt_modulus_scale_add_u32(const ntt_modulus* modulus, uint32_t* sum, const uint32_t* a, uint32_t c,
                              size_t size);
int ntt_modulus_scale_add_u64(const ntt_modulus* modulus, uint64_t* sum, const uint64_t* a, uint64_t c,
                              size_t size);

/* The sum of factors[j] rows[j] for j below `count`. */
int ntt_modulus_combine_u32(const ntt_modulus* modulus, uint32_t* out, const uint32_t* const* rows,
                            const uint32_t* factors, size_t count, size_t size);
int ntt_modulus_combine_u64(const ntt_modulus* modulus, uint64_t* out, const uint64_t* const* rows,
                            const uint64_t* factors, size_t count, size_t size);

/* c^e for a public e; and 1/c for a public c, which fails if there is none. */
int ntt_modulus_power(const ntt_modulus* modulus, uint64_t* out, uint64_t c, uint64_t e);
int ntt_modulus_inverse(const ntt_modulus* modulus, uint64_t* out, uint64_t c);

/* The a_size + b_size - 1 terms of the plain product, or none if an operand is empty. */
int ntt_convolve_u32(uint32_t* out, const uint32_t* a, size_t a_size, const uint32_t* b, size_t b_size,
                     uint64_t modulus);
int ntt_convolve_u64(uint64_t* out, const uint64_t* a, size_t a_size, const uint64_t* b, size_t b_size,
                     uint64_t modulus);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
