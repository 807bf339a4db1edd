// Schoolbook arithmetic modulo x^n - 1 and Phi, on residues.
#pragma once

#include <cstdint>
#include <utility>

#include "support/residues.hpp"

inline support::Residues one(std::size_t n) {
  support::Residues unit{1};
  unit.resize(n);
  return unit;
}

inline support::Residues modulo_phi(support::Residues a, std::uint64_t q) {
  const std::uint64_t last = a.back();
  for (auto& coefficient : a) coefficient = (coefficient + q - last) % q;
  return a;
}

/// Whether a and b have no common factor modulo a small prime p, by Euclid's algorithm.
inline bool coprime(support::Residues a, support::Residues b, std::uint64_t p) {
  while (true) {
    while (!a.empty() && a.back() % p == 0) a.pop_back();
    while (!b.empty() && b.back() % p == 0) b.pop_back();
    if (a.size() < b.size()) std::swap(a, b);
    if (b.empty()) return a.size() == 1;
    const std::uint64_t factor = p - a.back() % p * support::pow_mod(b.back() % p, p - 2, p) % p;
    for (std::size_t i = 0, k = a.size() - b.size(); i < b.size(); ++i, ++k)
      a[k] = (a[k] + factor * b[i]) % p;
  }
}
