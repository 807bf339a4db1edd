// The steps in a DynamicRing.
#include <ntt/dynamic.hpp>

#include "ours.hpp"

namespace bench::wide {
namespace {

template <int Bits>
void add_rows() {
  for (const int log_n : {10, 13, 16}) {
    compare_steps("DynamicRing", Bits, log_n, [log_n](Step step) {
      const ntt::DynamicRing ring(prime_of(Bits), std::size_t{1} << log_n, {.wiped = false});
      return checked(step, ring.modulus(), ring.degree(), calls_of<WordFor<Bits>>(ring));
    });
  }
}

const Rows rows([] {
  add_rows<30>();
  add_rows<31>();
  add_rows<50>();
  add_rows<60>();
});

}  // namespace
}  // namespace bench::wide
