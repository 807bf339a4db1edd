// What every protocol does with honest, altered and malformed input; and the RLWR simulation.
#include <cmath>
#include <set>

#include "helpers.hpp"
#include "kem/newhope_parts.hpp"
#include "kem/ntruencrypt.hpp"
#include "kem/simulation.hpp"
#include "kem/toolbox.hpp"
#include "support/catch.hpp"

namespace {

using kem::Bytes, kem::join, kem::Kem, kem::Rlwr, kem::View;

// The key that each specification prescribes for a ciphertext that fails its checks.
Bytes rejection_key(const Kem& protocol, View secret_key, View ciphertext) {
  const View z = secret_key.last(32);
  if (contains(protocol.name, "mlkem")) return kem::shake256(join({z, ciphertext}), 32);
  if (contains(protocol.name, "saber")) return kem::sha3_256(join({z, kem::sha3_256(ciphertext)}));
  if (contains(protocol.name, "ntru")) return kem::sha3_256(join({z, ciphertext}));
  const kem::Sizes& sizes = protocol.steps.sizes;
  Bytes key =
      kem::sha256(join({kem::sha256(secret_key.first(sizes.secret_key - sizes.public_key)), ciphertext}));
  key.resize(sizes.shared_secret);
  return key;
}

}  // namespace

TEST_CASE("every protocol agrees in each seeded round") {
  for (const Kem& protocol : kem::all_kems()) {
    CAPTURE(protocol.name);
    auto random = seeded(protocol.name);
    std::set<std::string> agreed;
    for (int round = 0; round < KEM_ROUNDS; ++round) {
      const kem::KeyPair alice = protocol.generate(random);
      const kem::Encapsulation bob = protocol.encapsulate(alice.public_key, random);
      if (protocol.decapsulate(alice.secret_key, bob.ciphertext) == bob.shared_secret)
        agreed.emplace(bob.shared_secret.begin(), bob.shared_secret.end());
    }
    REQUIRE(agreed.size() == KEM_ROUNDS);
    CHECK(agreed.begin()->size() == protocol.steps.sizes.shared_secret);
  }
}

TEST_CASE("an altered ciphertext gets what its scheme prescribes") {
  for (const Kem& protocol : kem::all_kems()) {
    auto random = seeded(protocol.name);
    const kem::KeyPair alice = protocol.generate(random);
    const kem::Encapsulation bob = protocol.encapsulate(alice.public_key, random);
    const std::size_t bits = 8 * bob.ciphertext.size();
    // The last byte holds the spare bits, where there are any.
    for (std::size_t k = 0; k < bits; k = k < bits - 8 ? std::min(k + 211, bits - 8) : k + 1) {
      CAPTURE(protocol.name, k);
      const Bytes altered = flipped(bob.ciphertext, k);
      const auto decapsulate = [&] { return protocol.decapsulate(alice.secret_key, altered); };
      switch (protocol.steps.on_tampering) {
        case kem::OnTampering::unnoticed: CHECK(decapsulate().size() == bob.shared_secret.size()); break;
        case kem::OnTampering::error: CHECK_THROWS_AS(decapsulate(), kem::Rejected); break;
        case kem::OnTampering::other_secret:
          CHECK(decapsulate() == rejection_key(protocol, alice.secret_key, altered));
          break;
      }
    }
  }
}

TEST_CASE("NTRU-HPS rejects a message of the wrong weight") {
  // Zero decrypts to r = m = 0, which passes every other check. HRSS accepts it.
  for (const Kem& protocol : kem::ntru_family()) {
    CAPTURE(protocol.name);
    auto random = seeded("weight");
    const Bytes secret_key = protocol.generate(random).secret_key, zero(protocol.steps.sizes.ciphertext);
    const Bytes expected = contains(protocol.name, "hps") ? rejection_key(protocol, secret_key, zero)
                                                          : kem::sha3_256(Bytes(280));
    CHECK(protocol.decapsulate(secret_key, zero) == expected);
  }
}

TEST_CASE("a key or ciphertext of the wrong length is an error with the numbers") {
  auto random = seeded("lengths");
  for (const Kem& protocol : kem::all_kems()) {
    const kem::Sizes sizes = protocol.steps.sizes;
    const auto check = [&](const std::string& what, std::size_t right, auto use) {
      for (const std::size_t wrong : {std::size_t{0}, right - 1, right + 1}) {
        CHECK(complaint([&] { return use(Bytes(wrong)); }) ==
              protocol.name + ": a " + what + " has " + std::to_string(right) + " bytes, but this one has " +
                  std::to_string(wrong));
      }
    };
    check("public key", sizes.public_key, [&](View key) { return protocol.encapsulate(key, random); });
    check("secret key", sizes.secret_key,
          [&](View key) { return protocol.decapsulate(key, Bytes(sizes.ciphertext)); });
    check("ciphertext", sizes.ciphertext,
          [&](View text) { return protocol.decapsulate(Bytes(sizes.secret_key), text); });
  }
}

TEST_CASE("fields outside their ranges are reduced or refused") {
  auto random = seeded("ones");
  for (const Kem& protocol : kem::all_kems()) {
    CAPTURE(protocol.name);
    const kem::Sizes sizes = protocol.steps.sizes;
    const auto encapsulate = [&] { return protocol.encapsulate(Bytes(sizes.public_key, 0xff), random); };
    const auto decapsulate = [&] {
      return protocol.decapsulate(Bytes(sizes.secret_key, 0xff), Bytes(sizes.ciphertext, 0xff));
    };
    if (contains(protocol.name, "mlkem")) {
      CHECK(contains(complaint(encapsulate), "not below 3329"));
      CHECK(contains(complaint(decapsulate), "hash in the secret key"));
      continue;
    }
    CHECK(encapsulate().ciphertext.size() == sizes.ciphertext);
    if (protocol.steps.on_tampering == kem::OnTampering::error) {
      CHECK_THROWS_AS(decapsulate(), kem::Rejected);
    } else {
      CHECK(decapsulate().size() == sizes.shared_secret);
    }
  }
}

TEMPLATE_TEST_CASE("NTRUEncrypt carries a message of any length that fits", "", ntt::schemes::NtruEncrypt443,
                   ntt::schemes::NtruEncrypt743) {
  using Pke = kem::NtruEncrypt<TestType>;
  STATIC_REQUIRE(Pke::max_message_size == (Pke::n == 443 ? 49 : 106));
  auto random = seeded("messages");
  const kem::KeyPair keys = Pke::generate(random), others = Pke::generate(random);
  for (std::size_t size = 0; size <= Pke::max_message_size; ++size) {
    for (const Bytes& message : {random.draw(size), Bytes(size), Bytes(size, 0xff)}) {
      const Bytes ciphertext = Pke::encrypt(keys.public_key, message, random);
      CHECK(Pke::decrypt(keys.secret_key, ciphertext) == message);
      CHECK(Pke::encrypt(keys.public_key, message, random) != ciphertext);
      CHECK_THROWS_AS(Pke::decrypt(others.secret_key, ciphertext), kem::Rejected);
    }
  }
  const Bytes too_long(Pke::max_message_size + 1);
  CHECK(contains(complaint([&] { return Pke::encrypt(keys.public_key, too_long, random); }),
                 "a message has at most"));
  CHECK(contains(complaint([&] { return Pke::encrypt(too_long, {}, random); }), "a public key has"));
  CHECK(contains(complaint([&] { return Pke::decrypt(keys.secret_key, too_long); }), "a ciphertext has"));
}

TEST_CASE("RLWR's first form fails as often as the thesis's program does") {
  // A separate program, written from the thesis's appendix, failed in 0, 0.3, 67 and 100 per cent of its
  // runs. Table 10 has 0, 2, 98 and 499 of 500; docs/schemes.md explains the 98. The limits are four sigma.
  auto random = seeded("failures");
  const auto simulate = [&](std::uint32_t p) {
    return kem::count_mismatches({Rlwr::Form::first, p}, 500, random);
  };
  CHECK(simulate(8).count() == 0);
  CHECK(simulate(16).count() <= 6);
  const kem::Mismatches at_32 = simulate(32);
  CHECK((at_32.count() >= 293 && at_32.count() <= 377));
  CHECK((at_32.count(20) >= 70 && at_32.count(20) <= 144));
  CHECK(simulate(64).count() >= 499);
}

TEST_CASE("RLWR's updated form fails only where its intervals are long") {
  auto random = seeded("updated");
  CHECK(kem::count_mismatches({Rlwr::Form::updated, 128}, 50, random).count() == 50);
  CHECK(kem::count_mismatches({Rlwr::Form::updated, 768}, 50, random).count() == 0);
  CHECK(kem::count_mismatches({Rlwr::Form::updated, 12289}, 50, random).count() == 0);
}

TEST_CASE("the ciphertext of RLWR's first form gives the key away") {
  // b t is far below q, so that rounding it hides nothing.
  const Kem protocol{"first", "the first form", Rlwr{Rlwr::Form::first, 8}.steps()};
  auto random = seeded("unhidden");
  for (int round = 0; round < 20; ++round) {
    const kem::Encapsulation bob = protocol.encapsulate(protocol.generate(random).public_key, random);
    const auto c = kem::unpack<1024>(View(bob.ciphertext).last(384), 3);
    CHECK(kem::sha3_256(kem::newhope::decode_key(c, 8)) == bob.shared_secret);
  }
}

TEST_CASE("the protocol named rlwr is the updated form") {
  const auto ciphertext_of = [](const Kem& protocol) {
    auto random = seeded("named");
    return protocol.encapsulate(protocol.generate(random).public_key, random).ciphertext;
  };
  CHECK(ciphertext_of(kem::find_kem("rlwr")) ==
        ciphertext_of({"", "", Rlwr{Rlwr::Form::updated, 1536}.steps()}));
}

TEST_CASE("the error's spread is that of the thesis's Table 12") {
  auto random = seeded("spread");
  const std::pair<unsigned, double> published[] = {{32, 8502.09}, {8, 2329.68}, {0, 2517.64}};
  for (const auto& [interval, sigma] : published) {
    // A sample's sigma wanders by about 0.4%.
    const kem::Spread spread = kem::spread_of(kem::error_product(interval, random));
    CHECK(std::abs(spread.sigma / sigma - 1) < 0.02);
    CHECK(std::abs(kem::predicted_sigma(interval) / sigma - 1) < 0.01);
    CHECK(std::abs(spread.mean) < sigma / 50);
    CHECK((spread.min < -3 * sigma && spread.min > -6 * sigma));
    CHECK((spread.max > 3 * sigma && spread.max < 6 * sigma));
  }
}
