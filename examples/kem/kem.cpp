#include "kem.hpp"

namespace kem {

KeyPair Kem::generate(Random& random) const { return steps.generate(random); }

Encapsulation Kem::encapsulate(View public_key, Random& random) const {
  check_size(name, "public key", public_key, steps.sizes.public_key);
  return steps.encapsulate(public_key, random);
}

Bytes Kem::decapsulate(View secret_key, View ciphertext) const {
  check_size(name, "secret key", secret_key, steps.sizes.secret_key);
  check_size(name, "ciphertext", ciphertext, steps.sizes.ciphertext);
  return steps.decapsulate(secret_key, ciphertext);
}

const std::vector<Kem>& all_kems() {
  static const std::vector<Kem> all = [] {
    std::vector<Kem> kems;
    for (const auto family : {mlkem_family, saber_family, ntru_family, ntruencrypt_family, lac_family,
                              newhope_family, rlwr_family}) {
      for (Kem& kem : family()) kems.push_back(std::move(kem));
    }
    return kems;
  }();
  return all;
}

const Kem& find_kem(std::string_view name) {
  for (const Kem& kem : all_kems()) {
    if (kem.name == name) return kem;
  }
  throw std::invalid_argument("there is no protocol '" + std::string(name) + "'; --list names them");
}

}  // namespace kem
