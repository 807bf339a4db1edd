// The moduli of <ntt/ntt.h>, on the C++ calls.
#include "c_calls.hpp"

struct ntt_modulus : ntt::Modulus {};

using namespace ntt::c_calls;

namespace {

int on_buffers(const ntt_modulus* modulus, std::size_t size, auto call, auto... pointers) {
  return status_of([&] { on_arrays(pointee(modulus, "the modulus"), size, call, pointers...); });
}

}  // namespace

int ntt_modulus_create(ntt_modulus** modulus, uint64_t q) {
  return create(modulus, [&] { return ntt::Modulus(q); });
}

int ntt_modulus_create_wrapping(ntt_modulus** modulus) {
  return create(modulus, [] { return ntt::Modulus::wrapping(); });
}

void ntt_modulus_destroy(ntt_modulus* modulus) { delete modulus; }

int ntt_modulus_power(const ntt_modulus* modulus, uint64_t* out, uint64_t c, uint64_t e) {
  return status_of([&] { pointee(out, "the output") = pointee(modulus, "the modulus").power(c, e); });
}

int ntt_modulus_inverse(const ntt_modulus* modulus, uint64_t* out, uint64_t c) {
  return status_of([&] {
    const std::optional<std::uint64_t> inverse = pointee(modulus, "the modulus").inverse(c);
    if (!inverse) ntt::detail::fail(c, " has no inverse: it shares a factor with the modulus");
    pointee(out, "the output") = *inverse;
  });
}

// Each shape of call, as ntt_modulus_<name>_u<bits>.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define NTT_UNARY(name, bits, Word)                                                                     \
  int ntt_modulus_##name##_u##bits(const ntt_modulus* modulus, Word* out, const Word* a, size_t size) { \
    return on_buffers(modulus, size, [](auto& on, auto... buffers) { on.name(buffers...); }, out, a);   \
  }
#define NTT_BINARY(name, bits, Word)                                                                     \
  int ntt_modulus_##name##_u##bits(const ntt_modulus* modulus, Word* out, const Word* a, const Word* b,  \
                                   size_t size) {                                                        \
    return on_buffers(modulus, size, [](auto& on, auto... buffers) { on.name(buffers...); }, out, a, b); \
  }
#define NTT_WITH_FACTOR(name, bits, Word)                                                                 \
  int ntt_modulus_##name##_u##bits(const ntt_modulus* modulus, Word* out, const Word* a, Word c,          \
                                   size_t size) {                                                         \
    return on_buffers(modulus, size, [&](auto& on, auto... buffers) { on.name(buffers..., c); }, out, a); \
  }
#define NTT_CALLS(bits, Word)                                                                     \
  NTT_UNARY(reduce, bits, Word)                                                                   \
  NTT_UNARY(negate, bits, Word)                                                                   \
  NTT_BINARY(add, bits, Word)                                                                     \
  NTT_BINARY(subtract, bits, Word)                                                                \
  NTT_BINARY(multiply, bits, Word)                                                                \
  NTT_BINARY(multiply_add, bits, Word)                                                            \
  NTT_WITH_FACTOR(scale, bits, Word)                                                              \
  NTT_WITH_FACTOR(scale_add, bits, Word)                                                          \
  int ntt_modulus_combine_u##bits(const ntt_modulus* modulus, Word* out, const Word* const* rows, \
                                  const Word* factors, size_t count, size_t size) {               \
    const auto call = [&](const ntt::Modulus& on, std::span<Word> sum) {                          \
      on.combine(sum, arrays(rows, count, size), array(factors, count, "the list of factors"));   \
    };                                                                                            \
    return on_buffers(modulus, size, call, out);                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

NTT_CALLS(32, uint32_t)
NTT_CALLS(64, uint64_t)
