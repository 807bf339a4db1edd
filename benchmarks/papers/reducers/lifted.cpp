// The benchmarked rings that have no transform: the default against each method.
#include "rivals.hpp"

namespace bench {
namespace {

using namespace ntt;

template <std::uint64_t Bound, std::uint64_t Q, std::size_t N, class... Quotient>
void vary(const char* name) {
  const Rivals<Bound, Q, N, Best, Quotient...> ring{name};
  ring.template against<method::Ntt, Word<std::int16_t>>("ntt-int16");
  ring.template against<method::Ntt, Word<std::int32_t>>("ntt-int32");
  ring.template against<method::Toom>("toom");
  ring.template against<method::Karatsuba>("karatsuba");
}

const Rows rows([] {
  vary<4, 8192, 256>("saber");
  vary<1, 2048, 509, Cyclic>("ntru509");
  vary<1, 2048, 677, Cyclic>("ntru677");
  vary<1, 8192, 701, Cyclic>("ntru701");
  vary<1, 4096, 821, Cyclic>("ntru821");
  vary<1, 251, 512>("lac512");
  vary<1, 251, 1024>("lac1024");
});

}  // namespace
}  // namespace bench
