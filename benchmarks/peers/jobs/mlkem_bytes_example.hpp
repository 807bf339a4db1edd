// The example's own K-PKE, with its hashes done beforehand.
#pragma once

#include "../../../examples/kem/kpke.hpp"
#include "mlkem_bytes.hpp"

namespace bench::kem::bytes {

using examples::Out, examples::View;

template <bool Transposed>
struct Hashed {
  const Operands& operands;

  [[nodiscard]] auto xof(std::size_t i, std::size_t j) const {
    return [rest = View(operands.streams[Transposed ? k * i + j : k * j + i]).first(stream_size)]() mutable {
      return std::exchange(rest, {});
    };
  }

  template <unsigned Eta>
  [[nodiscard]] const auto& prf(std::size_t nonce) const {
    return operands.noise[nonce];
  }
};

template <class Scheme>
struct Example {
  using Pke = ::kem::KPke<Scheme>;

  static void generate(Operands& o) {
    Pke::generate(Out(o.out).first(key_size), Out(o.out).subspan(key_size, key_size), Hashed<false>{o});
  }
  static void encrypt(Operands& o) {
    Pke::encrypt(Out(o.out).first(ciphertext_size), View(o.key).first(key_size), o.message, Hashed<true>{o});
  }
  static void decrypt(Operands& o) {
    Pke::decrypt(Out(o.out).first(32), View(o.key).first(key_size),
                 View(o.ciphertext).first(ciphertext_size));
  }
};

}  // namespace bench::kem::bytes
