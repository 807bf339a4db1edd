// The build tag, which keeps apart the code of files that are built with different flags.
#pragma once

#if __cplusplus < 202002L
#error "ntt: needs C++20. Compile with -std=c++20."
#endif

#include "ntt/support/compiler.hpp"
#include "ntt/support/features.hpp"

// The other choices that change a function's body.
#ifdef __cpp_exceptions
#define NTT_WITH_EXCEPTIONS 1
#endif
#ifdef __cpp_threadsafe_static_init
#define NTT_WITH_GUARDED_STATICS 1
#endif
// NTT_FAIL and NTT_DECLASSIFY count as defined or not, so all files that define one must agree on it.
#ifdef NTT_FAIL
#define NTT_WITH_OWN_FAIL 1
#endif
#ifdef NTT_DECLASSIFY
#define NTT_WITH_DECLASSIFY 1
#endif
#ifdef NTT_CHECK_REDUCED
#define NTT_WITH_REDUCED_CHECK 1
#endif

// A prefix is pasted where it stands: as an argument it would be expanded, if it were a program's macro.
#define NTT_ISA_TOKENS(a, b, c) isa##a##b##c
#define NTT_ISA_OF(a, b, c) NTT_ISA_TOKENS(a, b, c)

/// Every function's symbol holds this tag. Otherwise the linker could keep the copy from a file built with
/// -mavx2 or -fno-exceptions, and hand it to a file built without.
#define NTT_ISA                                                                                         \
  NTT_ISA_OF(                                                                                           \
      NTT_FEATURES,                                                                                     \
      NTT_DIGIT(NTT_WITH_EXCEPTIONS, NTT_WITH_GUARDED_STATICS, NTT_WITH_OWN_FAIL, NTT_WITH_DECLASSIFY), \
      NTT_DIGIT(NTT_WITH_REDUCED_CHECK, NTT_HAS_AVX512, 0, 0))

#define NTT_QUOTE_TOKENS(tokens) #tokens
#define NTT_QUOTE(macro) NTT_QUOTE_TOKENS(macro)

#define NTT_DETAIL_BEGIN            \
  namespace NTT_NAMESPACE::detail { \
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
