// The `kem` command.
#include "helpers.hpp"
#include "support/catch.hpp"

namespace {

// The value on the first line `name = value`.
std::string field(const std::string& text, const std::string& name) {
  const std::size_t line = ("\n" + text).find("\n" + name + " = ");
  REQUIRE(line != std::string::npos);
  const std::size_t start = line + name.size() + 3;
  return text.substr(start, text.find('\n', start) - start);
}

}  // namespace

TEST_CASE("every listed protocol runs on the system's randomness") {
  std::istringstream lines(run({"--list"}).out);
  std::string line;
  std::getline(lines, line);  // the heading
  std::size_t listed = 0;
  for (; std::getline(lines, line); ++listed) {
    const std::string name = line.substr(0, line.find(' '));
    CAPTURE(name);
    const Outcome outcome = run({name});
    CHECK(outcome.status == 0);
    CHECK(outcome.out.ends_with("The secrets agree.\n"));
    CHECK(outcome.out != run({name}).out);
  }
  CHECK(listed == kem::all_kems().size());
}

TEST_CASE("a seed repeats a run") {
  CHECK(run({"saber", "--seed", "one"}).out == run({"saber", "--seed", "one"}).out);
  CHECK(run({"saber", "--seed", "one"}).out != run({"saber", "--seed", "two"}).out);

  const std::string record = run({"saber", "--kat", "1"}).out;
  CHECK(field(record, "seed").starts_with("061550234D158C5E"));
  CHECK(contains(run({"saber", "--seed", field(record, "seed")}).out, field(record, "ss")));
}

TEST_CASE("a seed may be any text, a count is decimal, and --help wins") {
  for (const char* seed : {"", "-1", "--flip", "a=b,c"}) CHECK(run({"saber", "--seed", seed}).status == 0);
  CHECK(run({"saber", "--kat", "010"}).out == run({"saber", "--kat", "10"}).out);
  for (const Outcome& help : {run({"-h"}), run({"--help"}), run({"sabre", "--kat", "--help"})}) {
    CHECK(help.status == 0);
    CHECK(contains(help.out, "--interval"));
  }
}

TEST_CASE("keys and ciphertexts pass through the command line") {
  const std::string record = run({"mlkem768", "--kat", "1"}).out;
  const std::string sent = run({"mlkem768", "--pk", field(record, "pk")}).out;
  const Outcome received = run({"mlkem768", "--sk", field(record, "sk"), "--ct", field(sent, "ct")});
  CHECK(received.out == "ss = " + field(sent, "ss") + "\n");
}

TEST_CASE("a failed exchange has status 1") {
  const Outcome implicit = run({"saber", "--flip", "0"}), refused = run({"ntruencrypt443", "--flip", "0"});
  CHECK(implicit.status == 1);
  CHECK(implicit.log == "kem: the secrets differ\n");
  CHECK(refused.status == 1);
  CHECK(refused.log == "kem: the ciphertext is not valid for this key\n");
}

TEST_CASE("bad arguments get a reason, status 2 and no output") {
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{}, "usage"},
      {{"sabre"}, "no protocol 'sabre'"},
      {{"saber", "3"}, "3 is not an option"},
      {{"saber", "--kat"}, "--kat needs a value"},
      {{"saber", "--kat", "-1"}, "whole number"},
      {{"saber", "--kat", "3x"}, "not '3x'"},
      {{"saber", "--kat", "99999999999999999999"}, "whole number"},
      {{"saber", "--kat", "1", "--kat", "1"}, "given twice"},
      {{"saber", "--kat", "1", "--seed", "x"}, "--seed does not apply"},
      {{"saber", "--flip", "8704"}, "below 8704"},
      {{"saber", "--pk", "00"}, "a public key has 992 bytes, but this one has 1"},
      {{"saber", "--pk", "0g"}, "hexadecimal"},
      {{"saber", "--pk", "000"}, "hexadecimal"},
      {{"saber", "--sk", "00"}, "--ct is missing"},
      {{"--list", "--seed", "x"}, "does not apply"},
      {{"rlwr-failures", "--p", "8,1"}, "p must be from 2 to 12289, not 1"},
      {{"rlwr-failures", "--p", "8,"}, "commas"},
      {{"rlwr-failures", "--runs", "0"}, "from 1"},
      {{"rlwr-failures", "--noise", "17"}, "multiple of 16"},
      {{"rlwr-failures", "--form", "third"}, "first or updated"},
      {{"rlwr-spread", "--interval", "8,33"}, "at most 32, not 33"},
  };
  for (const auto& entry : cases) {
    const Outcome outcome = run(entry.first);
    CAPTURE(entry.second, outcome.log);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(contains(outcome.log, entry.second));
  }
}

TEST_CASE("with no rounding the two sides of RLWR agree, and with p = 8 nearly all coefficients do") {
  const Outcome exact = run({"rlwr-differences", "--p", "12289", "--runs", "2", "--seed", "1"});
  CHECK(contains(exact.out, "c - v      count\n       0       2048 "));
  const Outcome rounded = run({"rlwr-differences", "--p", "8", "--runs", "10", "--seed", "1"});
  const long agreeing = std::stol(rounded.out.substr(rounded.out.find("\n       0 ") + 10));
  CHECK(agreeing > 9000);
  CHECK(agreeing < 10240);
}

TEST_CASE("the simulations keep their progress line out of their results") {
  const Outcome failures = run({"rlwr-failures", "--p", "8,128", "--runs", "250", "--seed", "1"});
  CHECK(contains(
      failures.out,
      "\n     8        250          0                0\n   128        250        250              250\n"));
  CHECK(contains(failures.out,
                 "p = 128\nwrong bits       runs\n         0          0 \n      1-19          0 \n"));
  CHECK(contains(failures.log, "p = 128: run 250 of 250"));

  const Outcome spread = run({"rlwr-spread", "--interval", "8", "--seed", "1"});
  CHECK(contains(spread.log, "multiplying"));
  std::istringstream histogram(spread.out.substr(spread.out.find("count\n") + 6));
  long total = 0;
  for (std::string line; std::getline(histogram, line);) total += std::stol(line.substr(8));
  CHECK(total == 100000);
}
