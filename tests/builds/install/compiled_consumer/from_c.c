#include <ntt/ntt.h>

int main(void) {
  ntt_ring* ring = NULL;
  uint64_t x[2] = {0, 1};
  if (ntt_ring_create(&ring, 1, 2, 0) != NTT_BAD_ARGUMENT) return 1;
  if (ntt_ring_create(&ring, 17, 2, 0) != NTT_OK || ntt_multiply_u64(ring, x, x, x) != NTT_OK) return 1;
  ntt_ring_destroy(ring);
  return x[0] == 16 && x[1] == 0 ? 0 : 1;
}
