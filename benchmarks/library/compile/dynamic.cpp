// A file that makes a DynamicRing, and its five calls on buffers.
#include <ntt/dynamic.hpp>
#include <span>

void calls(std::uint64_t q, std::span<std::uint64_t> a, std::span<std::uint64_t> b) {
  const ntt::DynamicRing ring(q, a.size());
  ring.multiply(a, a, b);
  ring.forward(a);
  ring.multiply_values(b, a, a);
  ring.multiply_add_values(b, a, a);
  ring.inverse(b);
}
