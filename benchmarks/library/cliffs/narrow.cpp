#include "cliffs.hpp"

const bench::Rows rows([] {
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<257, 128>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<769, 256>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<3137, 256>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<7681, 256>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<7681, 512>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<10753, 1024>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<12289, 2048>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<13313, 512>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<15361, 1024, ntt::Cyclic>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<18433, 1024>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<32257, 256>>());
});
