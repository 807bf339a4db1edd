// The CKKS job: multiply, relinearise, rescale and rotate. The work is the same on any residues, so keys and
// ciphertexts are uniform. The two sides have different roots, so each transforms the same coefficients.
#pragma once

#include "ckks/evaluator.hpp"
#include "jobs/job.hpp"
#include "modular.hpp"

namespace bench::wide {

struct CkksOperands {
  std::vector<std::uint64_t> primes = ntt::find_primes(ckks::prime_bits, ckks::n, ckks::prime_count);
  ckks::Ciphertext x, y, product, rotated;
  ckks::Key relinearisation_key, rotation_key;

  /// forward(row, i) transforms in place, modulo prime i.
  void draw(auto forward) {
    std::uint64_t seed = 0;
    const auto fill = [&](ckks::Ciphertext& ciphertext) {
      for (ckks::Poly& part : ciphertext.parts) {
        for (std::size_t i = 0; i < part.size(); ++i)
          forward(part[i] = Modulus{primes[i]}.draw(ckks::n, ++seed), i);
      }
    };
    fill(x);
    fill(y);
    for (ckks::Ciphertext& entry : relinearisation_key) fill(entry);
    for (ckks::Ciphertext& entry : rotation_key) fill(entry);
  }

  [[nodiscard]] support::Residues coefficients(auto inverse) const {
    support::Residues all;
    for (ckks::Poly part : rotated.parts) {
      for (std::size_t i = 0; i < rotated.primes; ++i) {
        inverse(part[i], i);
        all.insert(all.end(), part[i].begin(), part[i].end());
      }
    }
    return all;
  }
};

JobSide peer_ckks();

}  // namespace bench::wide
