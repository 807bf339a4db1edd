#include "cliffs.hpp"

const bench::Rows rows([] {
  bench::sweep<32, 4096>();
  bench::sweep<36, 2048>();
  bench::sweep<40, 8192>();
  bench::sweep<45, 32768>();
  bench::sweep<49, 4096>();
  bench::sweep<50, 65536, ntt::Cyclic>();
  bench::sweep<54, 8192>();
  bench::sweep<59, 32768>();
  bench::sweep<61, 4096>();
  bench::sweep<62, 16384>();
});
