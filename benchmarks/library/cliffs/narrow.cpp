#include "cliffs.hpp"

const bench::Rows rows([] {
  bench::compare_to_nearest(bench::sample<ntt::Ring<257, 128>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<769, 256>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<3137, 256>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<7681, 256>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<7681, 512>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<10753, 1024>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<12289, 2048>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<13313, 512>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<15361, 1024, ntt::Cyclic>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<18433, 1024>>());
  bench::compare_to_nearest(bench::sample<ntt::Ring<32257, 256>>());
});
