// The small parts of the examples, against plain arithmetic.
#include <algorithm>
#include <set>

#include "helpers.hpp"
#include "kem/bch.hpp"
#include "kem/ternary.hpp"
#include "kem/toolbox.hpp"
#include "support/catch.hpp"
#include "support/inputs.hpp"

namespace {

using kem::Bytes;

// An error would first show just below a large multiple of D.
template <std::uint32_t D>
bool divides_exactly() {
  bool exact = true;
  for (std::uint32_t x = 0; x < 100000; ++x) {
    for (const std::uint32_t y : {x, 0x7fffffff - x})
      exact &= kem::divide<D>(y) == y / D && kem::modulo<D>(y) == y % D;
  }
  return exact;
}

}  // namespace

TEST_CASE("division by a constant is exact") {
  CHECK(divides_exactly<3>());
  CHECK(divides_exactly<3329>());
  CHECK(divides_exactly<12289>());
  CHECK(divides_exactly<2 * 12289>());
  CHECK(divides_exactly<8 * 12289>());
}

TEST_CASE("fields of every width are packed low bit first") {
  support::Random random(1);
  for (unsigned width = 1; width <= 32; ++width) {
    const auto fields =
        kem::tabulate<37>([&](std::size_t) { return static_cast<std::uint32_t>(random.next()); });
    Bytes expected((37 * width + 7) / 8);
    for (std::size_t k = 0; k < 37 * width; ++k) {
      if ((fields[k / width] >> k % width & 1) != 0) expected = flipped(expected, k);
    }
    if (width <= 16) CHECK(kem::pack<37>(width, [&](std::size_t i) { return fields[i]; }) == expected);
    const auto low = [&](std::size_t i) { return fields[i] << (32 - width) >> (32 - width); };
    CHECK(kem::unpack<37, std::uint32_t>(expected, width) == kem::tabulate<37>(low));
  }
}

TEST_CASE("the sorting network sorts every length") {
  support::Random random(2);
  for (std::size_t size = 0; size < 830; size += size < 70 ? 1 : 13) {
    std::vector<std::int32_t> keys(size);
    for (auto& key : keys) key = static_cast<std::int32_t>(random.next() >> (size % 2 == 0 ? 0 : 61));
    auto expected = keys;
    std::ranges::sort(expected);
    kem::sort_branchless(keys);
    CHECK(keys == expected);
  }
}

TEST_CASE("rejection sampling survives a stream that runs short") {
  // At this limit the first request, of 224 fields, holds 111 good ones about half the time.
  int short_streams = 0;
  for (std::uint8_t seed = 0; seed < 20; ++seed) {
    std::vector<std::uint16_t> expected;
    std::size_t read = 0;
    for (const Bytes stream = kem::shake128(Bytes{seed}, 1000); expected.size() < 111; ++read) {
      if (stream[read] < 128) expected.push_back(stream[read]);
    }
    short_streams += read > 224 ? 1 : 0;
    CHECK(std::ranges::equal(kem::sample_below<111>(128, 8, Bytes{seed}), expected));
  }
  CHECK(short_streams > 0);
}

TEST_CASE("a stream of SHAKE128 goes on where it stopped, and then ends") {
  const Bytes seed(32, 7);
  kem::Shake128Stream<3> stream(seed, 1, 2);
  Bytes given = kem::copy(stream());
  kem::append(given, stream());
  CHECK(given == kem::shake128(kem::join({seed, Bytes{1, 2}}), 1008));
  CHECK(stream().empty());
}

TEST_CASE("LAC's codes correct every number of errors up to their limit") {
  struct Code {
    std::size_t message_size;
    unsigned errors;
    std::size_t bits;
  };
  const Code set = GENERATE(Code{16, 8, 192}, Code{32, 8, 328}, Code{32, 20, 427});
  const kem::Bch code(set.message_size, set.errors);

  auto source = seeded("codes");
  support::Random random(3);
  const auto corrects = [&](const std::set<std::size_t>& places) {
    const Bytes message = source.draw(set.message_size);
    Bytes received = code.encode(message);
    for (const std::size_t k : places) received = flipped(received, k ^ 7);
    return code.decode(received) == message;
  };

  for (std::size_t k = 0; k < 8 * code.codeword_size(); ++k) CHECK(corrects({k}));
  for (std::size_t trial = 0; trial < 50 * (set.errors + 1); ++trial) {
    std::set<std::size_t> places;
    while (places.size() < trial % (set.errors + 1))
      places.insert(static_cast<std::size_t>(random.below(set.bits)));
    CHECK(corrects(places));
  }
  std::set<std::size_t> burst;
  while (burst.size() < set.errors) burst.insert(burst.size());
  CHECK(corrects(burst));
  burst.insert(burst.size());
  CHECK_FALSE(corrects(burst));
}
