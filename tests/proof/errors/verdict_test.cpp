// What `supported` answers. It must never be a hard error, so this file has to compile.
#include <ntt/ntt.hpp>

namespace {

using namespace ntt;

static_assert(supported<2, 1> && supported<~0ULL, 1 << 24>);
static_assert(!supported<0, 4> && !supported<1, 4>);
static_assert(!supported<17, 0> && !supported<17, (1 << 24) + 1> && !supported<17, ~std::size_t{0}>);
static_assert(!supported<17, 4, int> && !supported<17, 4, Word<float>> && !supported<17, 4, Word<bool>>);
static_assert(!supported<17, 4, Butterflies<Lazy, CooleyTukey>>);
static_assert(!supported<17, 4, Cyclic, Cyclic> && !supported<17, 4, Cyclic, Lazy, Negacyclic>);

template <std::uint64_t... R>
constexpr int roots_accepted = ((supported<17, 4, Root<R>> ? 1 : 0) + ...);
static_assert(roots_accepted<2, 8, 9, 15> == 4 && roots_accepted<4, 16, 1, 0, 3, 19> == 0);

static_assert(supported<12289, 1024, reduce::KRed> && !supported<3215031751, 4, reduce::KRed>);
static_assert(supported<16001, 64, Word<std::int16_t>> && !supported<17921, 64, Word<std::int16_t>>);
static_assert(supported<32257, 64, Word<std::uint16_t>> && !supported<33409, 64, Word<std::uint16_t>>);
static_assert(!supported<8192, 256, Layers<~0U>> && !supported<17, 4, Layers<1>, ReduceAt<0, 0>>);

static_assert(supported<17, 4, Trinomial<3, 1, 1>> && !supported<17, 4, Trinomial<0, 1, 1>> &&
              !supported<17, 4, Trinomial<4, 1, 1>> && !supported<17, 4, Trinomial<1, 1, 1>, Cyclic>);

// No helper prime of 16 bits has a root for so long a transform, and the planner has to say so in time.
static_assert(!supported<16000, 1 << 20, Word<std::int16_t>, method::Ntt>);

// Each bit of these masks is needed.
template <std::uint64_t Forward, std::uint64_t Inverse>
constexpr bool fits =
    supported<7681, 256, Word<std::int16_t>, reduce::Montgomery, arch::Scalar, ReduceAt<Forward, Inverse>>;
static_assert(fits<0b10000, 0b10101010> && !fits<0, 0b10101010>);
static_assert(!fits<0b10000, 0b10101000>);
static_assert(!fits<0b10000, 0b10100010>);
static_assert(!fits<0b10000, 0b10001010>);
static_assert(!fits<0b10000, 0b00101010>);

}  // namespace
