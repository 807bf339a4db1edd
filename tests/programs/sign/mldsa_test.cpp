// What ML-DSA's verification must refuse.
#include <algorithm>
#include <stdexcept>

#include "sign/encoding.hpp"
#include "sign/levels.hpp"
#include "sign/sampling.hpp"
#include "support/catch.hpp"

namespace {

using dsa::Bytes, dsa::View;

struct Signed {
  explicit Signed(const char* name) : level(dsa::find_level(name)) {}

  [[nodiscard]] bool accepts(View other) const {
    return level.verify(keys.public_key, message, context, other);
  }

  const dsa::Level& level;
  Bytes message{1, 2, 3}, context = Bytes(255, 4);
  dsa::KeyPair keys = level.generate(Bytes(32, 5));
  Bytes signature = level.sign(keys.secret_key, message, context, Bytes(32));
};

Bytes flipped(Bytes bytes, std::size_t place) {
  bytes.at(place) ^= static_cast<std::uint8_t>(1U << place % 8);
  return bytes;
}

}  // namespace

TEST_CASE("an altered signature, key, message or context is refused") {
  const Signed s(GENERATE("mldsa44", "mldsa65", "mldsa87"));
  CAPTURE(s.level.name);
  REQUIRE(s.accepts(s.signature));

  // Every byte of the hint, and a sample of the rest.
  const std::size_t size = s.signature.size();
  for (std::size_t place = 0; place < size; place += place + 120 < size ? 31U : 1U) {
    CAPTURE(place);
    CHECK(!s.accepts(flipped(s.signature, place)));
  }
  CHECK(!s.accepts(View(s.signature).first(size - 1)));
  CHECK(!s.accepts(dsa::join({s.signature, Bytes{0}})));
  CHECK(!s.accepts({}));

  const Bytes& key = s.keys.public_key;
  CHECK(!s.level.verify(flipped(key, 0), s.message, s.context, s.signature));
  CHECK(!s.level.verify(flipped(key, 100), s.message, s.context, s.signature));
  CHECK(!s.level.verify(View(key).first(100), s.message, s.context, s.signature));
  CHECK(!s.level.verify(key, flipped(s.message, 2), s.context, s.signature));
  CHECK(!s.level.verify(key, s.message, flipped(s.context, 254), s.signature));
  // The same bytes, with the context's last one moved into the message.
  CHECK(!s.level.verify(key, Bytes{4, 1, 2, 3}, View(s.context).first(254), s.signature));
}

TEST_CASE("another spelling of a signature's hint is refused") {
  const Signed s("mldsa65");
  constexpr std::size_t omega = ntt::schemes::MlDsa65::omega, k = ntt::schemes::MlDsa65::k;
  const auto accepts = [&](const auto& alter) {
    Bytes signature = s.signature;
    const auto hint = std::span(signature).last(omega + k);
    alter(hint.first(omega), hint.last(k));
    return s.accepts(signature);
  };
  REQUIRE(accepts([](auto, auto ends) { REQUIRE((ends[0] >= 2 && ends[k - 1] < omega)); }));
  CHECK(!accepts([](auto places, auto) { std::swap(places[0], places[1]); }));
  CHECK(!accepts([](auto places, auto) { places[omega - 1] = 1; }));
  CHECK(!accepts([](auto places, auto ends) {
    std::shift_right(places.begin(), places.end(), 1);  // the first place, twice
    for (std::uint8_t& end : ends) ++end;
  }));
}

TEST_CASE("a hint decodes only in the standard's form") {
  // Three polynomials, and room for four ones.
  const auto decode = [](const Bytes& bytes) { return dsa::decode_hint<3>(bytes, 4); };
  CHECK(decode({0, 2, 1, 3, 2, 2, 4}) == dsa::Vector<3>{dsa::Poly{1, 0, 1}, {}, dsa::Poly{0, 1, 0, 1}});
  CHECK(decode({0, 0, 0, 0, 0, 0, 0}) == dsa::Vector<3>{});
  CHECK(!decode({2, 0, 1, 3, 2, 2, 4}));    // out of order
  CHECK(!decode({0, 0, 0, 0, 2, 2, 2}));    // repeated
  CHECK(!decode({0, 2, 1, 3, 2, 1, 4}));    // an end falls
  CHECK(!decode({0, 2, 1, 3, 2, 2, 3}));    // padding
  CHECK(!decode({0, 1, 2, 3, 5, 5, 5}));    // too many
  CHECK(!decode({0, 1, 2, 3, 4, 4, 255}));  // past the last byte
}

TEST_CASE("a signature is refused once z reaches its bound") {
  // Under a key whose t1 is zero, anyone can sign with any z and no hint.
  using namespace dsa;
  using Scheme = ntt::schemes::MlDsa44;
  const Level& level = find_level("mldsa44");
  const Bytes key(level.public_key_size);
  const Bytes mu = shake256(join({shake256(key, 64), Bytes{0, 0}}), 64);
  const auto accepts = [&](int coefficient) {
    Vector<4> z;
    z[3].set(255, coefficient);
    const auto w1 = tabulate<4>([&](std::size_t row) {
      return Scheme::decompose(ntt::inverse(sample_uniform(Bytes(32), row, 3) * ntt::forward(z[3]))).high;
    });
    const Bytes c_tilde = shake256(join({mu, Format<0, 43>::encode(w1)}), 32);
    const Bytes z_bytes = Format<Scheme::gamma1 - 1, Scheme::gamma1>::encode(z);
    return level.verify(key, {}, {}, join({c_tilde, z_bytes, Bytes(Scheme::omega + 4)}));
  };
  constexpr int bound = (1 << 17) - 78;
  CHECK(accepts(bound - 1));
  CHECK(accepts(1 - bound));
  CHECK(!accepts(bound));
  CHECK(!accepts(-bound));
}

TEST_CASE("fresh randomness gives another valid signature") {
  const Signed s("mldsa44");
  const Bytes hedged = s.level.sign(s.keys.secret_key, s.message, s.context, Bytes(32, 6));
  CHECK(hedged != s.signature);
  CHECK(s.accepts(hedged));
}

TEST_CASE("inputs of the wrong size are errors") {
  const Signed s("mldsa44");
  CHECK_THROWS_AS(s.level.sign(s.keys.public_key, {}, {}, Bytes(32)), std::invalid_argument);
  CHECK_THROWS_AS(s.level.sign(s.keys.secret_key, {}, {}, Bytes(31)), std::invalid_argument);
  CHECK_THROWS_AS(s.level.sign(s.keys.secret_key, {}, Bytes(256), Bytes(32)), std::invalid_argument);
  CHECK_THROWS_AS(s.level.verify(s.keys.public_key, {}, Bytes(256), s.signature), std::invalid_argument);
}

TEST_CASE("a secret key with s1 or s2 out of range is refused") {
  const Signed s("mldsa44");
  for (const std::size_t place : {128U, 128U + 4 * 96, 128U + 8 * 96 - 3}) {
    Bytes key = s.keys.secret_key;
    key.at(place) |= 7;
    CHECK_THROWS_AS(s.level.sign(key, s.message, s.context), std::invalid_argument);
  }
}

TEST_CASE("signing takes fresh randomness unless it is given some") {
  const Signed s("mldsa44");
  const Bytes hedged = s.level.sign(s.keys.secret_key, s.message, s.context);
  CHECK(s.accepts(hedged));
  CHECK(hedged != s.signature);
  CHECK(hedged != s.level.sign(s.keys.secret_key, s.message, s.context));
}
