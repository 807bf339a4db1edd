#include "command.hpp"

#include "common/command_line.hpp"
#include "common/hex.hpp"
#include "levels.hpp"

namespace dsa {
namespace {

void declare_options(CLI::App& app) {
  const auto add_hex = [&](const std::string& name, const std::string& help) {
    return app.add_option(name, help)->type_name("HEX")->check(not_an_option);
  };
  app.add_option("LEVEL", "mldsa44, mldsa65 or mldsa87")->required();
  add_hex("--msg", "the message; '' is the empty one")->required();
  add_hex("--ctx", "the context, of at most 255 bytes; empty by default");
  CLI::Option* seed = add_hex("--seed", "derive a key pair from these 32 bytes, and sign deterministically");
  CLI::Option* secret = add_hex("--sk", "sign with this secret key, and fresh randomness")->excludes(seed);
  app.add_flag("--deterministic")->description("with --sk: sign with no randomness")->needs(secret);
  CLI::Option* key = add_hex("--pk", "verify under this public key")->excludes(seed)->excludes(secret);
  CLI::Option* signature = add_hex("--sig", "the signature to verify")->excludes(seed);
  key->needs(signature);
  signature->needs(key);
}

Bytes bytes_of(const CLI::App& app, const std::string& name) {
  return from_hex(name, app[name]->as<std::string>());
}

void sign_with_key(const Level& level, const CLI::App& app, std::ostream& out) {
  const Bytes signature = level.sign(bytes_of(app, "--sk"), bytes_of(app, "--msg"), bytes_of(app, "--ctx"),
                                     app.count("--deterministic") > 0 ? Bytes(32) : fresh_randomness());
  out << "sig = " << to_hex(signature) << '\n';
}

void sign_from_seed(const Level& level, const CLI::App& app, std::ostream& out) {
  const KeyPair keys = level.generate(bytes_of(app, "--seed"));
  const Bytes signature =
      level.sign(keys.secret_key, bytes_of(app, "--msg"), bytes_of(app, "--ctx"), Bytes(32));
  out << "pk = " << to_hex(keys.public_key) << '\n';
  out << "sk = " << to_hex(keys.secret_key) << '\n';
  out << "sig = " << to_hex(signature) << '\n';
}

void verify(const Level& level, const CLI::App& app, std::ostream& out) {
  const Bytes public_key = bytes_of(app, "--pk"), signature = bytes_of(app, "--sig");
  check_size(level.name, "public key", public_key, level.public_key_size);
  check_size(level.name, "signature", signature, level.signature_size);
  if (!level.verify(public_key, bytes_of(app, "--msg"), bytes_of(app, "--ctx"), signature)) {
    throw std::runtime_error("the signature is not valid for this key, message and context");
  }
  out << "The signature is valid.\n";
}

}  // namespace

int run_command(std::span<const std::string> words, std::ostream& out, std::ostream& log) {
  CLI::App app("ML-DSA (FIPS 204) on the ntt library. An example, not production cryptography.", "sign");
  declare_options(app);
  return run_program(app, words, out, log, [&] {
    const Level& level = find_level(app["LEVEL"]->as<std::string>());
    if (app.count("--seed") > 0) {
      sign_from_seed(level, app, out);
    } else if (app.count("--sk") > 0) {
      sign_with_key(level, app, out);
    } else if (app.count("--pk") > 0) {
      verify(level, app, out);
    } else {
      throw std::invalid_argument("give --seed or --sk to sign, or --pk and --sig to verify");
    }
  });
}

}  // namespace dsa
