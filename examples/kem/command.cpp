#include "command.hpp"

#include <fmt/format.h>

#include <memory>
#include <numeric>
#include <ostream>

#include "arguments.hpp"
#include "common/command_line.hpp"
#include "kem.hpp"
#include "simulation.hpp"

namespace kem {
namespace {

void declare_options(CLI::App& app) {
  app.add_option("NAME",
                 "a protocol, to run one exchange; or rlwr-failures, rlwr-differences or rlwr-spread");
  app.add_flag("--list")->description("name the protocols");
  app.add_option("--seed", "repeat a run; 96 hexadecimal digits are the seed of a known answer")
      ->type_name("TEXT");
  app.footer("Without --seed, randomness comes from the system.");

  app.option_defaults()->group("With a protocol");
  app.add_option("--flip", "alter that bit of the ciphertext on its way")->type_name("BIT");
  app.add_option("--kat", "print the first known answers, in NIST's .rsp format")->type_name("COUNT");
  app.add_option("--pk", "encapsulate to this public key")->type_name("HEX");
  app.add_option("--sk", "decapsulate with this secret key")->type_name("HEX");
  app.add_option("--ct", "the ciphertext to decapsulate")->type_name("HEX");

  app.option_defaults()->group(
      "rlwr-failures counts RLWR exchanges whose keys differ, and rlwr-differences draws by how much the "
      "sides do");
  app.add_option("--form", "first or updated")->type_name("FORM")->default_str("first");
  app.add_option("--p", "the moduli to round to")->type_name("P,...")->default_str("8,16,32,64");
  app.add_option("--runs", "exchanges for each p")->type_name("COUNT")->default_str("500");
  app.add_option("--noise", "secrets are binomial in [-K, K]")->type_name("K")->default_str("16");

  app.option_defaults()->group("rlwr-spread shows the spread of an error term of 100,000 coefficients");
  app.add_option("--interval", "0 stands for RLWE")->type_name("L,...")->default_str("32,16,12,10,8,6,4,0");
}

std::unique_ptr<Random> make_random(const Options& options) {
  if (!options.has("--seed")) return std::make_unique<SystemRandom>();
  const std::string text = options.text("--seed");
  const bool is_raw_seed =
      text.size() == 2 * SeededRandom::seed_size && text.find_first_not_of(hex_digits) == std::string::npos;
  return std::make_unique<SeededRandom>(is_raw_seed ? options.bytes("--seed")
                                                    : Bytes(text.begin(), text.end()));
}

void list(std::ostream& out) {
  constexpr const char* row = "{:<21}{:>6}{:>6}{:>6}  {}\n";
  out << fmt::format(row, "name", "pk", "sk", "ct", "protocol");
  for (const Kem& kem : all_kems()) {
    const Sizes& sizes = kem.steps.sizes;
    out << fmt::format(row, kem.name, sizes.public_key, sizes.secret_key, sizes.ciphertext, kem.title);
  }
}

void known_answers(const Kem& kem, unsigned count, std::ostream& out) {
  Bytes first_seed(SeededRandom::seed_size);
  std::iota(first_seed.begin(), first_seed.end(), std::uint8_t{0});
  SeededRandom seeds(first_seed);
  out << "# " << kem.title << "\n\n";
  for (unsigned i = 0; i < count && out; ++i) {
    const Bytes seed = seeds.draw(SeededRandom::seed_size);
    SeededRandom random(seed);
    const KeyPair alice = kem.generate(random);
    const Encapsulation bob = kem.encapsulate(alice.public_key, random);
    if (kem.decapsulate(alice.secret_key, bob.ciphertext) != bob.shared_secret) {
      throw std::runtime_error(fmt::format("the secrets of record {} differ", i));
    }
    out << fmt::format("count = {}\nseed = {}\npk = {}\nsk = {}\nct = {}\nss = {}\n\n", i, to_hex(seed),
                       to_hex(alice.public_key), to_hex(alice.secret_key), to_hex(bob.ciphertext),
                       to_hex(bob.shared_secret));
  }
}

void exchange(const Kem& kem, const Options& options, std::ostream& out) {
  const auto random = make_random(options);
  const KeyPair alice = kem.generate(*random);
  Encapsulation bob = kem.encapsulate(alice.public_key, *random);
  if (options.has("--flip")) {
    const std::size_t k = options.number("--flip", 0), bits = 8 * bob.ciphertext.size();
    if (k >= bits) throw std::invalid_argument(fmt::format("--flip takes a bit below {}, not {}", bits, k));
    bob.ciphertext[k / 8] ^= static_cast<std::uint8_t>(1U << k % 8);
  }
  out << fmt::format("{}\nAlice sends  {} bytes\nBob sends    {} bytes\nBob has      {}\n", kem.title,
                     alice.public_key.size(), bob.ciphertext.size(), to_hex(bob.shared_secret));
  const Bytes secret = kem.decapsulate(alice.secret_key, bob.ciphertext);
  out << "Alice has    " << to_hex(secret) << '\n';
  if (secret != bob.shared_secret) throw std::runtime_error("the secrets differ");
  out << "The secrets agree.\n";
}

void run_protocol(const Kem& kem, const Options& options, std::ostream& out) {
  if (options.has("--kat")) {
    options.allow_only({"--kat"});
    known_answers(kem, options.number("--kat", 1), out);
  } else if (options.has("--pk")) {
    options.allow_only({"--pk", "--seed"});
    const Encapsulation bob = kem.encapsulate(options.bytes("--pk"), *make_random(options));
    out << fmt::format("ct = {}\nss = {}\n", to_hex(bob.ciphertext), to_hex(bob.shared_secret));
  } else if (options.has("--sk") || options.has("--ct")) {
    options.allow_only({"--sk", "--ct"});
    out << fmt::format("ss = {}\n", to_hex(kem.decapsulate(options.bytes("--sk"), options.bytes("--ct"))));
  } else {
    options.allow_only({"--seed", "--flip"});
    exchange(kem, options, out);
  }
}

std::vector<Rlwr> rlwr_cases(const Options& options) {
  options.allow_only({"--form", "--p", "--runs", "--noise", "--seed"});
  const std::string form = options.text("--form");
  if (form != "first" && form != "updated")
    throw std::invalid_argument("--form is first or updated, not '" + form + "'");
  std::vector<Rlwr> cases;
  for (const unsigned p : options.numbers("--p")) {
    cases.push_back({form == "first" ? Rlwr::Form::first : Rlwr::Form::updated, p});
    cases.back().noise = options.number("--noise", 0);
  }
  return cases;
}

void dispatch(const Options& options, std::ostream& out, std::ostream& log) {
  if (options.has("--list") && !options.has("NAME")) {
    options.allow_only({"--list"});
    list(out);
    return;
  }
  const std::string name = options.text("NAME");
  if (name == "rlwr-failures") {
    const std::vector<Rlwr> cases = rlwr_cases(options);
    report_mismatches(cases, options.number("--runs", 1), *make_random(options), out, log);
  } else if (name == "rlwr-differences") {
    const std::vector<Rlwr> cases = rlwr_cases(options);
    report_differences(cases, options.number("--runs", 1), *make_random(options), out);
  } else if (name == "rlwr-spread") {
    options.allow_only({"--interval", "--seed"});
    report_spread(options.numbers("--interval"), *make_random(options), out, log);
  } else {
    run_protocol(find_kem(name), options, out);
  }
}

}  // namespace

int run_command(std::span<const std::string> words, std::ostream& out, std::ostream& log) {
  CLI::App app("Examples of the ntt library at work. They are not production cryptography.", "kem");
  declare_options(app);
  return run_program(app, words, out, log, [&] { dispatch(Options(app), out, log); });
}

}  // namespace kem
