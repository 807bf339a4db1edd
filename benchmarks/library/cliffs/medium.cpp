#include "cliffs.hpp"

const bench::Rows rows([] {
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<40961, 2048>>());
  bench::compare_to_nearest(bench::sample<bench::UnwipedRing<65537, 1024>>());
  bench::sweep<20, 256>();
  bench::sweep<22, 512>();
  bench::sweep<24, 1024, ntt::Cyclic>();
  bench::sweep<26, 2048>();
  bench::sweep<28, 8192>();
  bench::sweep<29, 16384>();
  bench::sweep<30, 1024>();
  bench::sweep<31, 4096>();
  bench::sweep<27, 131072>();
});
