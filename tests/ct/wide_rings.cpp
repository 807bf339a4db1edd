// Rings that are large enough for 512-bit vectors, in each word. Only public calls are used, so a probe takes
// the back end that a user would get.
#include <cstdio>

#include "rings.hpp"

namespace {

using ct::keep;

template <class R>
struct Announced {
  explicit Announced(const char* probe) {
    const std::string_view backend = ntt::backend<R>();
    std::printf("# %s %.*s\n", probe, static_cast<int>(backend.size()), backend.data());
  }
};

template <class R>
void transform(const ct::Secrets& secrets) {
  const auto a = ct::poly<R>(secrets);
  const auto b = ct::poly<R>(secrets, 1);
  keep(a * b - b * secrets.any[0]);
  const std::array v{ntt::forward(a), ntt::forward(b)};
  keep(v[0].values());
  keep(ntt::inverse(ntt::dot(v, v) + v[0] * v[1]));
}

}  // namespace

#define RING_PROBE(name, function, ...)                                  \
  static const Announced<ct::Ring<__VA_ARGS__>> announced_##name(#name); \
  CT_PROBE(name, 0) { function<ct::Ring<__VA_ARGS__>>(secrets); }

RING_PROBE(ring_16, transform, 3329, 256)
RING_PROBE(ring_32, transform, 8380417, 256)
RING_PROBE(ring_49, ct::multiply, ntt::find_prime(49, 128), 128)
RING_PROBE(ring_61, ct::multiply, ntt::find_prime(61, 128), 128)
RING_PROBE(ring_lifted, ct::multiply, 8192, 256)
RING_PROBE(ring_full_lanes, ct::multiply, (std::uint64_t{1} << 61) - 1, 128, ntt::method::Ntt)
