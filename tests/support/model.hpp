// Any ring of the library, by schoolbook in 128-bit integers. It shares nothing with the library.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/residues.hpp"

namespace support {

__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

/// Z_q[x]/(x^n + middle x^power + constant). A q of 0 is 2^64.
struct Model {
  std::uint64_t q;
  std::size_t n;
  std::int64_t constant = 1;
  std::int64_t middle = 0;
  std::size_t power = 0;

  [[nodiscard]] Wide modulus() const { return Wide{q - 1} + 1; }
  [[nodiscard]] std::uint64_t residue(Wide x) const {
    return static_cast<std::uint64_t>((x % modulus() + modulus()) % modulus());
  }
  [[nodiscard]] std::uint64_t times(std::uint64_t x, std::uint64_t y) const {
    return static_cast<std::uint64_t>(UnsignedWide{x} * y % static_cast<UnsignedWide>(modulus()));
  }
  [[nodiscard]] std::int64_t centered(std::uint64_t x) const {
    return static_cast<std::int64_t>(x > modulus() / 2 ? x - q : x);
  }

  template <class Numbers>
  [[nodiscard]] Residues reduce(const Numbers& numbers) const {
    Residues out;
    for (const auto number : numbers) out.push_back(residue(number));
    return out;
  }

  /// a + c b
  [[nodiscard]] Residues add(Residues a, const Residues& b, Wide c = 1) const {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = residue(Wide{a[i]} + times(b[i], residue(c)));
    return a;
  }
  [[nodiscard]] Residues scale(const Residues& a, Wide c) const { return add(Residues(a.size()), a, c); }

  /// The remainder of a polynomial of any length.
  [[nodiscard]] Residues remainder(Residues a) const {
    for (; a.size() > n; a.pop_back()) {
      const std::size_t low = a.size() - 1 - n;
      a[low] = residue(Wide{a[low]} - times(a.back(), residue(constant)));
      a[low + power] = residue(Wide{a[low + power]} - times(a.back(), residue(middle)));
    }
    a.resize(n);
    return a;
  }

  [[nodiscard]] Residues convolve(const Residues& a, const Residues& b) const {
    Residues out(a.size() + b.size() - 1);
    for (std::size_t k = 0; k < out.size(); ++k) {
      Wide sum = 0;
      for (std::size_t i = k - std::min(k, b.size() - 1); i <= k && i < a.size(); ++i)
        sum += times(a[i], b[k - i]);
      out[k] = residue(sum);
    }
    return out;
  }
  [[nodiscard]] Residues multiply(const Residues& a, const Residues& b) const {
    return remainder(convolve(a, b));
  }

  /// a(x^step) x^offset, where the ring is modulo x^n + 1 or x^n - 1.
  [[nodiscard]] Residues substitute(const Residues& a, std::int64_t step, std::int64_t offset) const {
    const auto period = 2 * Wide{n};
    Residues spread(2 * n);
    for (std::size_t i = 0; i < n; ++i) {
      std::uint64_t& term =
          spread[static_cast<std::size_t>(((Wide{i} * step + offset) % period + period) % period)];
      term = residue(Wide{term} + a[i]);
    }
    return remainder(spread);
  }

  /// Round 0 is random, and the others are extremes: all q - 1, all q/2, and a mix of those with 0.
  static constexpr int rounds = 4;
  [[nodiscard]] Residues operand(int round, Random& random, std::size_t size = 0) const {
    const auto half = static_cast<std::uint64_t>(modulus() / 2);
    const std::uint64_t extremes[] = {0, q - 1, half, residue(Wide{half} + 1)};
    Residues out(size == 0 ? n : size);
    for (auto& x : out)
      x = round == 0 ? residue(random.next())
                     : extremes[round < 3 ? static_cast<unsigned>(round) : random.below(4)];
    return out;
  }

  [[nodiscard]] std::vector<std::int64_t> small(int round, std::uint64_t bound, Random& random) const {
    constexpr Pattern patterns[rounds] = {Pattern::uniform, Pattern::highest, Pattern::lowest,
                                          Pattern::random_signs};
    std::vector<std::int64_t> out(n);
    for (std::size_t i = 0; i < n; ++i)
      out[i] = draw(patterns[round], i, static_cast<std::int64_t>(bound), random);
    return out;
  }
};

}  // namespace support
