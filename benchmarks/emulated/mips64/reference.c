/* NewHope's kernels are static, so this includes their files and exports them. */
#include <stdint.h>

#include "precomp.c"
/* poly.c needs the tables above. */
#include "poly.c"

void reference_bit_reverse(uint16_t* a) { bitrev_vector(a); }
void reference_forward(uint16_t* a) { poly_ntt((poly*)a); }
void reference_inverse(uint16_t* a) { poly_invntt((poly*)a); }
void reference_pointwise(uint16_t* c, const uint16_t* a, const uint16_t* b) {
  poly_pointwise((poly*)c, (const poly*)a, (const poly*)b);
}
