// The rings and convolutions of <ntt/ntt.h>, on the C++ calls.
#include "c_calls.hpp"
#include "ntt/convolve.hpp"
#include "ntt/dynamic.hpp"

struct ntt_ring : ntt::DynamicRing {};
struct ntt_spectrum : ntt::DynamicSpectrum {};

using namespace ntt::c_calls;

namespace {

/// Gives a call the ring, and then its pointers as buffers of n numbers.
template <class Word, class... Operands>
int on_buffers(const ntt_ring* handle, auto call, Word* out, const Operands*... operands) {
  return status_of([&] {
    const ntt::DynamicRing& ring = pointee(handle, "the ring");
    on_arrays(ring, ring.degree(), call, out, operands...);
  });
}

template <class Word>
int dot_values(const ntt_ring* handle, Word* out, const Word* const* u, const Word* const* v,
               std::size_t count) {
  const auto call = [&](const ntt::DynamicRing& ring, std::span<Word> sum) {
    ring.dot_values(sum, arrays(u, count, ring.degree()), arrays(v, count, ring.degree()));
  };
  return on_buffers(handle, call, out);
}

template <class Word>
int create_spectrum(const ntt_ring* handle, ntt_spectrum** spectrum, const Word* a, std::uint64_t bound) {
  return create(spectrum, [&] {
    const ntt::DynamicRing& ring = pointee(handle, "the ring");
    return ring.spectrum(array(a, ring.degree(), "an operand"), bound);
  });
}

template <class Word>
int on_columns(const ntt_ring* handle, auto call, Word* matrix, std::size_t width) {
  return status_of([&] {
    const ntt::DynamicRing& ring = pointee(handle, "the ring");
    if (width > PTRDIFF_MAX / sizeof(Word) / ring.degree())
      ntt::detail::fail("the matrix is larger than any memory");
    call(ring, array(matrix, ring.degree() * width, "the matrix"));
  });
}

template <class Word>
int dot(const ntt_ring* handle, Word* out, ntt_spectrum* const* u, ntt_spectrum* const* v,
        std::size_t count) {
  const auto call = [&](const ntt::DynamicRing& ring, std::span<Word> sum) {
    const auto spectra = std::views::transform(
        [](const ntt_spectrum* one) -> const ntt::DynamicSpectrum& { return pointee(one, "a spectrum"); });
    ring.dot(sum, array(u, count, "a list of spectra") | spectra,
             array(v, count, "a list of spectra") | spectra);
  };
  return on_buffers(handle, call, out);
}

template <class Word>
int convolve(Word* out, const Word* a, std::size_t a_size, const Word* b, std::size_t b_size,
             std::uint64_t modulus) {
  return status_of([&] {
    const std::size_t terms = ntt::detail::checked_terms(a_size, b_size);
    ntt::convolve_into(array(out, terms, "the output"), array(a, a_size, "an operand"),
                       array(b, b_size, "an operand"), modulus);
  });
}

}  // namespace

const char* ntt_last_error() { return last_error; }

int ntt_ring_create(ntt_ring** ring, uint64_t q, size_t n, int cyclic) {
  return create(ring, [&] { return ntt::DynamicRing(q, n, {.cyclic = cyclic != 0}); });
}

int ntt_ring_create_with_root(ntt_ring** ring, uint64_t q, size_t n, int cyclic, uint64_t root) {
  return create(ring, [&] { return ntt::DynamicRing(q, n, {.cyclic = cyclic != 0, .root = root}); });
}

int ntt_ring_create_wrapping(ntt_ring** ring, size_t n, int cyclic) {
  return create(ring, [&] { return ntt::DynamicRing::wrapping(n, {.cyclic = cyclic != 0}); });
}

void ntt_ring_destroy(ntt_ring* ring) { delete ring; }
void ntt_spectrum_destroy(ntt_spectrum* spectrum) { delete spectrum; }

int ntt_ring_root(const ntt_ring* ring, uint64_t* root) {
  return status_of([&] { pointee(root, "the output") = pointee(ring, "the ring").root(); });
}

int ntt_ring_block_size(const ntt_ring* ring, size_t* size) {
  return status_of([&] { pointee(size, "the output") = pointee(ring, "the ring").block_size(); });
}

// Each shape of call, as ntt_<name>_u<bits>.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define NTT_UNARY(name, bits, Word)                                                          \
  int ntt_##name##_u##bits(const ntt_ring* ring, Word* out, const Word* a) {                 \
    return on_buffers(ring, [](auto& on, auto... buffers) { on.name(buffers...); }, out, a); \
  }
#define NTT_BINARY(name, bits, Word)                                                            \
  int ntt_##name##_u##bits(const ntt_ring* ring, Word* out, const Word* a, const Word* b) {     \
    return on_buffers(ring, [](auto& on, auto... buffers) { on.name(buffers...); }, out, a, b); \
  }
#define NTT_WITH_NUMBER(name, bits, Word, Number)                                                     \
  int ntt_##name##_u##bits(const ntt_ring* ring, Word* out, const Word* a, Number number) {           \
    return on_buffers(ring, [&](auto& on, auto... buffers) { on.name(buffers..., number); }, out, a); \
  }
#define NTT_ON_COLUMNS(name, bits, Word)                                                              \
  int ntt_##name##_u##bits(const ntt_ring* ring, Word* matrix, size_t width) {                        \
    return on_columns(ring, [=](auto& on, auto numbers) { on.name(numbers, width); }, matrix, width); \
  }
#define NTT_CALLS(bits, Word)                                                                             \
  NTT_UNARY(forward, bits, Word)                                                                          \
  NTT_UNARY(inverse, bits, Word)                                                                          \
  NTT_ON_COLUMNS(forward_columns, bits, Word)                                                             \
  NTT_ON_COLUMNS(inverse_columns, bits, Word)                                                             \
  NTT_UNARY(negate, bits, Word)                                                                           \
  NTT_BINARY(multiply, bits, Word)                                                                        \
  NTT_BINARY(multiply_values, bits, Word)                                                                 \
  NTT_BINARY(multiply_add_values, bits, Word)                                                             \
  NTT_BINARY(add, bits, Word)                                                                             \
  NTT_BINARY(subtract, bits, Word)                                                                        \
  NTT_WITH_NUMBER(scale, bits, Word, Word)                                                                \
  NTT_WITH_NUMBER(scale_add, bits, Word, Word)                                                            \
  NTT_WITH_NUMBER(scale_powers, bits, Word, Word)                                                         \
  NTT_WITH_NUMBER(shift, bits, Word, int64_t)                                                             \
  NTT_WITH_NUMBER(automorphism, bits, Word, int64_t)                                                      \
  NTT_WITH_NUMBER(automorphism_values, bits, Word, int64_t)                                               \
  int ntt_dot_values_u##bits(const ntt_ring* ring, Word* out, const Word* const* u, const Word* const* v, \
                             size_t count) {                                                              \
    return dot_values(ring, out, u, v, count);                                                            \
  }                                                                                                       \
  int ntt_spectrum_create_u##bits(const ntt_ring* ring, ntt_spectrum** spectrum, const Word* a,           \
                                  uint64_t bound) {                                                       \
    return create_spectrum(ring, spectrum, a, bound);                                                     \
  }                                                                                                       \
  int ntt_dot_u##bits(const ntt_ring* ring, Word* out, ntt_spectrum* const* u, ntt_spectrum* const* v,    \
                      size_t count) {                                                                     \
    return dot(ring, out, u, v, count);                                                                   \
  }                                                                                                       \
  int ntt_convolve_u##bits(Word* out, const Word* a, size_t a_size, const Word* b, size_t b_size,         \
                           uint64_t modulus) {                                                            \
    return convolve(out, a, a_size, b, b_size, modulus);                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

NTT_CALLS(32, uint32_t)
NTT_CALLS(64, uint64_t)
