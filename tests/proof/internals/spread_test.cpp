// Each reducer meets each word, butterfly, policy and other option once, on a checking back end.
#include "checked_ring.hpp"

namespace internals {
namespace {

using namespace ntt;
using CT = CooleyTukey;
using GS = GentlemanSande;

template <class Reducer, std::uint64_t Q, class Vector>
void spread_narrow() {
  check_ring<Ring<Q, 32, Reducer, Word<std::int16_t>, Vector, Lazy, Butterflies<GS, CT>>>();
  check_ring<Ring<257, 32, Reducer, Word<std::uint16_t>, CheckedScalar, Cyclic>>();
}

/// `Root64` has order 64 modulo Q.
template <class Reducer, std::uint64_t Q, std::uint64_t Root64, std::uint64_t Large, class Vector>
void spread_wide() {
  using Rooted = Ring<Q, 32, Reducer, Word<std::int32_t>, Vector, ReduceAt<0b01010, 0b10101>, Root<Root64>>;
  static_assert(Rooted::root() == Root64);
  check_ring<Rooted>();
  check_ring<Ring<Q, 16, Reducer, Word<std::uint32_t>, Vector, Eager, Butterflies<GS, GS>>>();
  check_ring<Ring<Large, 4, Reducer, Word<std::int64_t>, CheckedScalar, Butterflies<CT, CT>, Cyclic>>();
  check_ring<Ring<Large, 8, Reducer, Word<std::uint64_t>, Vector, Layers<1>, method::Ntt>>();
}

template <class Reducer, class Vector = CheckedVector, std::uint64_t Narrow = 3329,
          std::uint64_t Large = (27ULL << 56) + 1>
void spread() {
  spread_narrow<Reducer, Narrow, Vector>();
  spread_wide<Reducer, 12289, support::pow_mod(11, 12288 / 64, 12289), Large, Vector>();
}

TEST_CASE("Montgomery with every option") {
  if (has_vectors()) spread<reduce::Montgomery>();
}
TEST_CASE("Barrett with every option") {
  if (has_vectors()) spread<reduce::Barrett>();
}
TEST_CASE("Shoup with every option") {
  if (has_vectors()) spread<reduce::Shoup>();
}
TEST_CASE("Plantard with every option") {
  if (has_vectors()) spread<reduce::Plantard>();
}
TEST_CASE("KRed with every option") {
  if (has_vectors()) spread<reduce::KRed, CheckedVector, 1409, (3ULL << 41) + 1>();
}
TEST_CASE("Naive with every option") { spread<reduce::Naive, CheckedScalar>(); }

TEST_CASE("Fermat with every option") {
  if (!has_vectors()) return;
  spread_wide<reduce::Fermat, 65537, support::pow_mod(3, 65536 / 64, 65537), 65537, CheckedVector>();
  check_ring<Ring<65537, 16, reduce::Fermat, CheckedVector, Lazy, Butterflies<GS, CT>>>();
}

}  // namespace
}  // namespace internals
