// The protocols against published answers, and against digests of their own output.
#include <deque>
#include <map>

#include "common/hex.hpp"
#include "helpers.hpp"
#include "kem/bch.hpp"
#include "kem/toolbox.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace {

using kem::Bytes, kem::Kem;
using support::read_vectors, support::Record;

// Hands out recorded draws, and insists on their sizes.
struct Replay final : kem::Random {
  std::deque<Bytes> draws;

  explicit Replay(std::deque<Bytes> recorded) : draws(std::move(recorded)) {}
  Bytes draw(std::size_t size) override {
    REQUIRE(!draws.empty());
    Bytes bytes = draws.front();
    draws.pop_front();
    REQUIRE(bytes.size() == size);
    return bytes;
  }
};

// "saber/lightsaber" for LightSaber, or nothing if the protocol has no file in NIST's format.
std::string nist_file(const Kem& protocol) {
  const std::string name = base_name(protocol);
  if (name.starts_with("ntruencrypt")) return "";
  for (const std::string family : {"saber", "ntru", "lac", "mlkem"}) {
    if (contains(name, family)) return std::string(family).append("/").append(name);
  }
  return "";
}

}  // namespace

TEST_CASE("kat mode prints the published records") {
  int checked = 0;
  for (const Kem& protocol : kem::all_kems()) {
    if (nist_file(protocol).empty()) continue;
    auto file = support::open_vectors(nist_file(protocol) + ".rsp");
    if (!file) return;
    CAPTURE(protocol.name);
    const std::string published(std::istreambuf_iterator<char>(*file), {});
    const std::string three = run({protocol.name, "--kat", "3"}).out;
    // LAC128 has record 22 besides, whose sampler needs a second block of spare bytes.
    const std::size_t extra = published.find("count = 22");
    CHECK(three == published.substr(0, extra));
    if (extra != std::string::npos)
      CHECK(run({protocol.name, "--kat", "23"}).out.ends_with(published.substr(extra)));
    ++checked;
  }
  CHECK(checked >= 13);
}

TEST_CASE("kat mode keeps its digests") {
  // The first eight bytes of `kem NAME --kat 25 | sha256sum`.
  const std::map<std::string, std::string> digests{
      {"mlkem512", "c2f9d7eebe942e8b"},       {"mlkem768", "25b7d1f9c3480ba7"},
      {"mlkem1024", "d6859a284a4c15c9"},      {"lightsaber", "fe157b5c61834736"},
      {"saber", "883519ec9c633f0b"},          {"firesaber", "8fb5f5e813295c0b"},
      {"ntruhps2048509", "5e7c033a56323e0e"}, {"ntruhps2048677", "c5d4432e2235fbce"},
      {"ntruhps4096821", "a78ca41bc897f972"}, {"ntruhrss701", "a9fb907364e68b27"},
      {"ntruencrypt443", "610683526789e127"}, {"ntruencrypt743", "e7c28bc5b57dca3b"},
      {"lac128", "9766fd830fdb6636"},         {"lac192", "9cfba53ea829e4a6"},
      {"lac256", "6dcd199371cb375d"},         {"newhope", "4404381854dca2ad"},
      {"newhope-simple", "2bf90e6b0c2470e4"}, {"rlwr", "0a769f16515b9660"},
  };
  for (const Kem& protocol : kem::all_kems()) {
    CAPTURE(protocol.name);
    const Outcome outcome = run({protocol.name, "--kat", "25"});
    CHECK(outcome.status == 0);
    CHECK(outcome.log.empty());
    Bytes digest = kem::sha256(bytes_of(outcome.out));
    digest.resize(8);
    CHECK(digest == examples::from_hex("a digest", digests.at(base_name(protocol))));
  }
}

TEST_CASE("Saber and NTRU give the published rejection keys") {
  for (const Kem& protocol : kem::all_kems()) {
    const std::string file = nist_file(protocol);
    if (!file.starts_with("saber") && !file.starts_with("ntru")) continue;
    for (const Record& record : read_vectors(file + "-reject.rsp")) {
      CAPTURE(protocol.name, record.text("count"));
      CHECK(protocol.decapsulate(record.bytes("sk"), record.bytes("ct")) == record.bytes("ss"));
    }
  }
}

TEST_CASE("NewHope gives the published exchanges") {
  for (const Kem& protocol : kem::newhope_family()) {
    const bool simple = protocol.name == "newhope-simple";
    for (const Record& record :
         read_vectors(simple ? "newhope-simple/newhope-simple.rsp" : "newhope/newhope2016.rsp")) {
      CAPTURE(protocol.name, record.text("count"));
      Replay random({record.bytes("rand_a"), record.bytes("noise_a"), record.bytes("noise_b")});
      if (simple) random.draws.push_back(record.bytes("rand_b"));
      const kem::KeyPair alice = protocol.generate(random);
      const kem::Encapsulation bob = protocol.encapsulate(alice.public_key, random);
      CHECK(alice.public_key == record.bytes("msg_a"));
      CHECK(bob.ciphertext == record.bytes("msg_b"));
      CHECK(bob.shared_secret == record.bytes("key"));
      CHECK(protocol.decapsulate(alice.secret_key, bob.ciphertext) == record.bytes("key"));
      CHECK(random.draws.empty());
    }
  }
}

TEST_CASE("ML-KEM passes the ACVP and CCTV cases") {
  const std::string set = GENERATE("512", "768", "1024");
  const Kem& protocol = kem::find_kem("mlkem" + set);
  const auto check_encapsulation = [&](const Record& record, const std::string& secret) {
    Replay random({record.bytes("m")});
    const kem::Encapsulation result = protocol.encapsulate(record.bytes("ek"), random);
    CHECK(result.ciphertext == record.bytes("c"));
    CHECK(result.shared_secret == record.bytes(secret));
    CHECK(protocol.decapsulate(record.bytes("dk"), record.bytes("c")) == record.bytes(secret));
  };
  CAPTURE(set);
  for (const Record& record : read_vectors("mlkem/acvp-keygen-" + set + ".rsp")) {
    Replay random({kem::join({record.bytes("d"), record.bytes("z")})});
    const kem::KeyPair keys = protocol.generate(random);
    CHECK(keys.public_key == record.bytes("ek"));
    CHECK(keys.secret_key == record.bytes("dk"));
  }
  for (const Record& record : read_vectors("mlkem/acvp-encap-" + set + ".rsp"))
    check_encapsulation(record, "k");
  for (const Record& record : read_vectors("mlkem/acvp-decap-" + set + ".rsp")) {
    CHECK(protocol.decapsulate(record.bytes("dk"), record.bytes("c")) == record.bytes("k"));
  }
  // These derive their keys as the draft standard did, so only the later steps apply.
  for (const Record& record : read_vectors("mlkem/cctv-intermediate-" + set + ".txt"))
    check_encapsulation(record, "K");
}

TEST_CASE("LAC's code gives the published codewords and corrections") {
  const std::pair<std::string, kem::Bch> codes[] = {{"128", {16, 8}}, {"192", {32, 8}}, {"256", {32, 20}}};
  for (const auto& [set, code] : codes) {
    for (const Record& record : read_vectors("lac/lac" + set + "-bch.rsp")) {
      CHECK(code.encode(record.bytes("m")) == record.bytes("codeword"));
      CHECK(code.decode(record.bytes("received")) == record.bytes("m"));
    }
  }
}
