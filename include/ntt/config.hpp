// The build tag, which keeps apart the code of files that are built with different flags.
#pragma once

#if __cplusplus < 202002L
#error "ntt: needs C++20. Compile with -std=c++20."
#endif

#include "ntt/support/compiler.hpp"

// NTT_BIT(M) is 1 where the macro M is defined as 1, and 0 elsewhere.
#define NTT_BIT_PROBE_1 ~,
#define NTT_BIT_SECOND(first, second, ...) second
#define NTT_BIT_SPLIT(probe) NTT_BIT_SECOND(probe 1, 0, ~)  // NOLINT(bugprone-macro-parentheses)
#define NTT_BIT_PASTE(value) NTT_BIT_SPLIT(NTT_BIT_PROBE_##value)
#define NTT_BIT(macro) NTT_BIT_PASTE(macro)

// Every function's symbol names the instruction sets it was built for. Otherwise the linker could keep
// the copy from a file built with -mavx2 and hand it to a file built without.
#define NTT_ISA_PASTE(a, b, c, d, e, f, g, h, i, j, k, l, m) isa##a##b##c##d##e##f##g##h##i##j##k##l##m
#define NTT_ISA_JOIN(...) NTT_ISA_PASTE(__VA_ARGS__)
#define NTT_ISA                                                                                            \
  NTT_ISA_JOIN(NTT_BIT(__SSE3__), NTT_BIT(__SSSE3__), NTT_BIT(__SSE4_1__), NTT_BIT(__SSE4_2__),            \
               NTT_BIT(__AVX__), NTT_BIT(__AVX2__), NTT_BIT(__FMA__), NTT_BIT(__BMI__), NTT_BIT(__BMI2__), \
               NTT_BIT(__AVX512F__), NTT_BIT(__AVX512BW__), NTT_BIT(__AVX512VL__),                         \
               NTT_BIT(__ARM_FEATURE_SVE))
#define NTT_QUOTE_TOKENS(tokens) #tokens
#define NTT_QUOTE(macro) NTT_QUOTE_TOKENS(macro)

#define NTT_DETAIL_BEGIN  \
  namespace ntt::detail { \
  inline namespace NTT_ISA {
#define NTT_DETAIL_END \
  }                    \
  }

/// Marks a public function. Public types carry no such mark, so that values pass between files.
#define NTT_PUBLIC NTT_SYMBOL_TAG(NTT_QUOTE(NTT_ISA))

/// The copy and move operations of a public value type, marked like its other functions.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define NTT_REGULAR(Type)                                \
  NTT_PUBLIC Type(const Type&) = default;                \
  NTT_PUBLIC Type(Type&&) noexcept = default;            \
  NTT_PUBLIC Type& operator=(const Type&) = default;     \
  NTT_PUBLIC Type& operator=(Type&&) noexcept = default; \
  NTT_PUBLIC ~Type() = default
// NOLINTEND(bugprone-macro-parentheses)

NTT_DETAIL_BEGIN

/// The one place where something derived from coefficients becomes public. A checker of constant time
/// defines NTT_DECLASSIFY(address, size) to learn of it.
inline bool declassify(bool verdict) noexcept {
#ifdef NTT_DECLASSIFY
  NTT_DECLASSIFY(&verdict, sizeof verdict);
#endif
  return opaque(verdict);
}

NTT_DETAIL_END
