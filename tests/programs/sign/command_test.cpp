// The `sign` command, against published answers and another implementation.
#include "sign/command.hpp"

#include <map>
#include <sstream>

#include "common/hex.hpp"
#include "common/symmetric.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace {

using Words = std::vector<std::string>;

struct Outcome {
  int status;
  std::string out, log;
};

Outcome run(const Words& words) {
  std::ostringstream out, log;
  const int status = dsa::run_command(words, out, log);
  return {status, out.str(), log.str()};
}

std::map<std::string, std::string> fields_of(const std::string& text) {
  std::map<std::string, std::string> fields;
  std::istringstream lines(text);
  for (std::string name, equals, value; lines >> name >> equals >> value;) fields[name] = value;
  return fields;
}

const std::string seed(64, 'A');

}  // namespace

TEST_CASE("sign prints the published keys and signatures, and verifies them") {
  const std::string level = GENERATE("mldsa44", "mldsa65", "mldsa87");
  for (const support::Record& record : support::read_vectors("mldsa/" + level + ".rsp")) {
    CAPTURE(level, record.text("count"));
    const std::string &msg = record.text("msg"), &ctx = record.text("ctx");
    const std::string &pk = record.text("pk"), &sk = record.text("sk"), &sig = record.text("sig");
    std::ostringstream published;
    published << "pk = " << pk << "\nsk = " << sk << "\nsig = " << sig << '\n';
    CHECK(run({level, "--seed", record.text("seed"), "--msg", msg, "--ctx", ctx}).out == published.str());
    CHECK(run({level, "--pk", pk, "--sig", sig, "--msg", msg, "--ctx", ctx}).status == 0);
  }
}

TEST_CASE("sign agrees with another implementation") {
  // The first eight bytes of the SHA-256 of 40 outputs, as dilithium-py 1.5.1 computes them. Run i has a seed
  // of 32 bytes i, a message of 7 i such bytes and a context of 6 i.
  const std::map<std::string, std::string> digests{
      {"mldsa44", "11587A7E364E8601"}, {"mldsa65", "35C446704D3CEFF9"}, {"mldsa87", "5827911120E18104"}};
  for (const auto& [level, expected] : digests) {
    examples::Bytes all;
    for (std::uint8_t i = 0; i < 40; ++i) {
      const auto hex = [i](std::size_t size) { return examples::to_hex(examples::Bytes(size, i)); };
      const std::string out =
          run({level, "--seed", hex(32), "--msg", hex(7UL * i), "--ctx", hex(6UL * i)}).out;
      all.insert(all.end(), out.begin(), out.end());
    }
    CHECK(examples::to_hex(examples::sha256(all)).substr(0, 16) == expected);
  }
}

TEST_CASE("the message and the context may be empty") {
  const Outcome signing = run({"mldsa65", "--seed", seed, "--msg", "", "--ctx", ""});
  REQUIRE(signing.status == 0);
  CHECK(run({"mldsa65", "--seed", seed, "--msg", ""}).out == signing.out);

  const auto fields = fields_of(signing.out);
  const auto verify = [&](const char* msg, const char* ctx) {
    return run({"mldsa65", "--pk", fields.at("pk"), "--sig", fields.at("sig"), "--msg", msg, "--ctx", ctx});
  };
  CHECK(verify("", "").out == "The signature is valid.\n");
  for (const Outcome& refused : {verify("00", ""), verify("", "00")}) {
    CHECK(refused.status == 1);
    CHECK(refused.out.empty());
    CHECK(refused.log == "sign: the signature is not valid for this key, message and context\n");
  }
}

TEST_CASE("a secret key signs with fresh randomness, unless told not to") {
  const auto fields = fields_of(run({"mldsa44", "--seed", seed, "--msg", "00"}).out);
  const std::string hedged =
      fields_of(run({"mldsa44", "--sk", fields.at("sk"), "--msg", "00"}).out).at("sig");
  CHECK(hedged != fields.at("sig"));
  CHECK(run({"mldsa44", "--pk", fields.at("pk"), "--sig", hedged, "--msg", "00"}).status == 0);
  CHECK(run({"mldsa44", "--sk", fields.at("sk"), "--msg", "00", "--deterministic"}).out ==
        "sig = " + fields.at("sig") + "\n");
}

TEST_CASE("letter case and the order of the options make no difference") {
  const Outcome upper = run({"mldsa44", "--seed", seed, "--msg", "ABCDEF", "--ctx", "FF"});
  REQUIRE(upper.status == 0);
  CHECK(run({"--ctx=ff", "--msg", "aBcDeF", "mldsa44", "--seed", std::string(64, 'a')}).out == upper.out);
}

TEST_CASE("sign gives bad arguments a reason, status 2 and no output") {
  const auto with_message = [](const char* text) { return Words{"mldsa44", "--seed", seed, "--msg", text}; };
  const std::pair<Words, std::string> cases[] = {
      {{}, "usage"},
      {{"mldsa66", "--seed", seed, "--msg", ""}, "no level 'mldsa66'"},
      {{"mldsa44", "--msg", ""}, "give --seed"},
      {{"mldsa44", "--seed", seed}, "--msg is required"},
      {{"mldsa44", "--seed", seed, "--msg"}, "--msg needs a value"},
      {{"mldsa44", "--seed", seed, "--msg", "--ctx", "00"}, "--msg: needs a value"},
      {{"mldsa44", "--seed", seed, "--msg", "00", "--msg", "00"}, "--msg is given twice"},
      {{"mldsa44", "--seed", seed, "--msg", "00", "11"}, "11 is not an option"},
      {{"mldsa44", "--seed", seed, "--msg", "00", "--fast"}, "unknown option '--fast'"},
      {{"mldsa44", "--seed", "", "--msg", ""}, "a seed has 32 bytes, but this one has 0"},
      {{"mldsa44", "--seed", seed + "00", "--msg", ""}, "a seed has 32 bytes, but this one has 33"},
      {{"mldsa44", "--seed", seed, "--msg", "", "--ctx", std::string(512, '0')}, "at most 255 bytes"},
      {{"mldsa44", "--seed", seed, "--msg", "", "--pk", "00", "--sig", "00"}, "excludes"},
      {{"mldsa44", "--msg", "", "--pk", "00"}, "--pk requires --sig"},
      {{"mldsa44", "--msg", "", "--pk", "00", "--sig", "00"}, "a public key has 1312 bytes"},
      {{"mldsa44", "--msg", "", "--pk", std::string(2624, '0'), "--sig", "00"}, "a signature has 2420 bytes"},
      {with_message("A"), "an odd number: 1"},
      {with_message("ABC"), "an odd number: 3"},
      {with_message("0xAB"), "no 0x, spaces or colons, but character 2"},
      {with_message("AB CD"), "character 3"},
      {with_message("AB:CD"), "character 3"},
      {with_message("AB\n"), "character 3"},
      {with_message("+1"), "character 1"},
      {with_message("hello"), "--msg takes hexadecimal"},
  };
  for (const auto& entry : cases) {
    const Outcome outcome = run(entry.first);
    CAPTURE(entry.second, outcome.log);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(outcome.log.find(entry.second) != std::string::npos);
  }
}

TEST_CASE("a failed write has status 1") {
  // Like a full disk, it takes the text and fails at the flush.
  struct Full final : std::stringbuf {
    int sync() override { return -1; }
  };
  for (const Words& words : {Words{"mldsa44", "--seed", seed, "--msg", ""}, Words{"--help"}}) {
    Full full;
    std::ostream out(&full);
    std::ostringstream log;
    CHECK(dsa::run_command(words, out, log) == 1);
    CHECK(log.str() == "sign: the output could not be written\n");
  }
}
