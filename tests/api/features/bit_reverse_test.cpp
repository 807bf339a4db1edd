// bit_reverse at the sizes where it works in tiles.
#include <ntt/bit_reverse.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/inputs.hpp"

TEMPLATE_TEST_CASE("bit_reverse moves every element, whatever its size", "", std::uint8_t, std::int16_t,
                   std::uint32_t, std::uint64_t, double) {
  support::Random random(1);
  for (unsigned bits = 11; bits <= 17; ++bits) {
    std::vector<TestType> items(std::size_t{1} << bits);
    std::vector<TestType> wanted(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      std::size_t reversed = 0;
      for (unsigned bit = 0; bit < bits; ++bit) reversed = 2 * reversed + (i >> bit & 1);
      wanted[reversed] = items[i] = static_cast<TestType>(random.next());
    }
    ntt::bit_reverse(items);
    CAPTURE(bits);
    CHECK((items == wanted));
  }
}
