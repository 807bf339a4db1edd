#include "command.hpp"

#include <fmt/format.h>

#include <memory>
#include <numeric>
#include <ostream>

#include "arguments.hpp"
#include "kem.hpp"
#include "simulation.hpp"

namespace kem {
namespace {

constexpr std::string_view usage = R"(usage: kem NAME [OPTIONS]

Examples of the ntt library at work. They are not production cryptography.

  --list                    name the protocols
  NAME                      run one exchange
    --flip BIT              alter that bit of the ciphertext on its way
  NAME --kat COUNT          print the first known answers, in NIST's .rsp format
  NAME --pk HEX             encapsulate to this public key
  NAME --sk HEX --ct HEX    decapsulate this ciphertext

  rlwr-failures             count the RLWR exchanges whose keys differ
    --form first|updated    default: first
    --p P,P,...             default: 8,16,32,64
    --runs COUNT            default: 500
    --noise K               secrets are binomial in [-K, K]; default: 16
  rlwr-spread               show the spread of an error term of 100,000 coefficients
    --interval L,L,...      0 stands for RLWE; default: 32,16,12,10,8,6,4,0

  --seed TEXT               repeat a run; 96 hexadecimal digits are the seed of a known answer.
                            Without it, randomness comes from the system.
)";

std::unique_ptr<Random> make_random(const Options& options) {
  if (!options.has("--seed")) return std::make_unique<SystemRandom>();
  const std::string& text = options.text("--seed");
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

void run_failures(const Options& options, std::ostream& out, std::ostream& log) {
  options.allow_only({"--form", "--p", "--runs", "--noise", "--seed"});
  const std::string form = options.has("--form") ? options.text("--form") : "first";
  if (form != "first" && form != "updated")
    throw std::invalid_argument("--form is first or updated, not '" + form + "'");
  std::vector<Rlwr> cases;
  for (const unsigned p : options.numbers("--p", {8, 16, 32, 64})) {
    cases.push_back({form == "first" ? Rlwr::Form::first : Rlwr::Form::updated, p});
    if (options.has("--noise")) cases.back().noise = options.number("--noise", 0);
  }
  const unsigned runs = options.has("--runs") ? options.number("--runs", 1) : 500;
  report_mismatches(cases, runs, *make_random(options), out, log);
}

void dispatch(const std::string& name, std::span<const std::string> rest, std::ostream& out,
              std::ostream& log) {
  if (name == "--help" || name == "-h" || std::ranges::count(rest, "--help") > 0) {
    out << usage;
    return;
  }
  const Options options(rest);
  if (name == "--list") {
    options.allow_only({});
    list(out);
  } else if (name == "rlwr-failures") {
    run_failures(options, out, log);
  } else if (name == "rlwr-spread") {
    options.allow_only({"--interval", "--seed"});
    report_spread(options.numbers("--interval", {32, 16, 12, 10, 8, 6, 4, 0}), *make_random(options), out,
                  log);
  } else {
    run_protocol(find_kem(name), options, out);
  }
}

}  // namespace

int run_command(std::span<const std::string> words, std::ostream& out, std::ostream& log) {
  if (words.empty()) {
    log << usage;
    return 2;
  }
  try {
    dispatch(words[0], words.subspan(1), out, log);
    if (!out.flush()) throw std::runtime_error("the output could not be written");
    return 0;
  } catch (const std::invalid_argument& error) {
    log << "kem: " << error.what() << '\n';
    return 2;
  } catch (const std::runtime_error& error) {
    log << "kem: " << error.what() << '\n';
    return 1;
  }
}

}  // namespace kem
