// Big-integer multiplication: the digits of a product are a convolution of digits, with the carries passed
// on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ntt/convolve.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace bigint {

/// Limbs of 6 digits, lowest first. 2^23 products of two of them stay below 2^63, so the shorter of two
/// numbers may have that many limbs. Past 9.2 million, convolve may refuse them.
using Number = std::vector<std::uint32_t>;
inline constexpr std::size_t digits = 6;
inline constexpr long long base = 1'000'000;

inline Number parse(const std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
    throw std::invalid_argument("not a decimal number: " + text);
  Number limbs;
  for (std::size_t end = text.size(); end > 0;) {
    const std::size_t start = end > digits ? end - digits : 0;
    limbs.push_back(static_cast<std::uint32_t>(std::stoul(text.substr(start, end - start))));
    end = start;
  }
  return limbs;
}

inline std::string to_string(const Number& limbs) {
  std::string text = std::to_string(limbs.back());
  for (std::size_t i = limbs.size() - 1; i-- > 0;) text += std::to_string(base + limbs[i]).substr(1);
  return text;
}

inline Number multiply(const Number& a, const Number& b) {
  Number product;
  long long carry = 0;
  for (const long long column : ntt::convolve(a, b)) {
    carry += column;
    product.push_back(static_cast<std::uint32_t>(carry % base));
    carry /= base;
  }
  product.push_back(static_cast<std::uint32_t>(carry));
  while (product.size() > 1 && product.back() == 0) product.pop_back();
  return product;
}

}  // namespace bigint
