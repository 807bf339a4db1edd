// The options of a Ring. But for the quotient, they never change a product.
#pragma once

#include <cstdint>

#include "ntt/config.hpp"

namespace NTT_NAMESPACE {

struct Negacyclic {};  ///< modulo x^n + 1; the default
struct Cyclic {};      ///< modulo x^n - 1

/// Modulo x^n + A x^K + B, for 0 < K < n.
template <std::uint64_t K, std::int64_t A, std::int64_t B>
struct Trinomial {};

struct Wiped {};    ///< calls clear their working memory, and values themselves when they end; the default
struct Unwiped {};  ///< nothing is cleared: for public data

/// The word that kernels compute in: a signed or unsigned integer of 16, 32 or 64 bits.
template <class T>
struct Word {};

namespace reduce {
struct Montgomery {};
struct Barrett {};
struct Shoup {};
struct Plantard {};
struct KRed {};    ///< for a prime k 2^m + l with small l
struct Fermat {};  ///< for 65537
struct Naive {};   ///< by %, and NOT in constant time
/// The user's own, written against <ntt/extend.hpp>.
template <class T>
struct Custom {};
}  // namespace reduce

struct CooleyTukey {};
struct GentlemanSande {};
template <class Forward, class Inverse>
struct Butterflies {};

struct Lazy {};   ///< reduces only where the word would overflow; the default
struct Eager {};  ///< keeps every value in [0, q)
/// Runs all layers. Bit i reduces every value before that direction's layer i, and nothing else is reduced.
template <std::uint64_t ForwardMask, std::uint64_t InverseMask>
struct ReduceAt {};

namespace arch {
struct Scalar {};
struct Avx2 {};
struct Avx512 {};    ///< with IFMA where the processor has it, and it is the faster
struct Swar {};      ///< two coefficients in a 64-bit integer, in portable C++
struct Mips64 {};    ///< the same, with MIPS64r2 instructions
struct CortexM4 {};  ///< and later M-profile cores with the DSP instructions
struct Neon {};      ///< on AArch64
struct Simd {};      ///< on xsimd's batches; it needs <ntt/simd.hpp>
}  // namespace arch

/// The root of unity of the standard transform.
template <std::uint64_t R>
struct Root {};
/// How many layers a product splits through before it multiplies.
template <unsigned K>
struct Layers {};
/// A pass over memory does at most K layers. Those within a register come on top, in the last pass.
template <unsigned K>
struct Merge {};

/// Products of coefficients go through exactly these helper primes: up to five, in any order.
template <std::uint64_t... P>
struct Primes {};

namespace method {
struct Ntt {};
/// A length 3 x 2^k, as three transforms of length 2^k after Good's permutation.
struct Good {};
struct Toom {};
struct Karatsuba {};
struct Schoolbook {};
/// These splits, outermost first, then schoolbook. 2 is Karatsuba's; 3 and 4 are Toom's.
template <unsigned... Ways>
struct Split {};
}  // namespace method

namespace detail {
/// Makes a modulus of 0 stand for 2^64.
struct ModuloWord {};
}  // namespace detail

}  // namespace NTT_NAMESPACE
