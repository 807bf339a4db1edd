#include "bch.hpp"

#include <set>

#include "toolbox.hpp"

namespace kem {
namespace {

constexpr std::size_t most_field_bits = 9;

// Where bit k of a codeword stands in the usual numbering, which starts at the bottom of each byte.
constexpr std::size_t from_top(std::size_t k) { return k ^ 7; }

void flip(Bytes& codeword, std::size_t k, std::uint32_t zero_or_one) {
  codeword[k / 8] = static_cast<std::uint8_t>(codeword[k / 8] ^ zero_or_one << from_top(k) % 8);
}

}  // namespace

Bch::Bch(std::size_t message_size, unsigned correctable_errors)
    : message_size_(message_size),
      errors_(correctable_errors),
      field_bits_(message_size <= 16 ? 8 : 9),
      order_((std::size_t{1} << field_bits_) - 1),
      field_polynomial_(field_bits_ == 8 ? 0x11d : 0x211),
      powers_{1},
      generator_{1} {
  while (powers_.size() < order_ + most_field_bits) powers_.push_back(multiply(powers_.back(), 2));

  // The generator's roots are alpha to alpha^(2 t), and their conjugates.
  std::set<std::size_t> exponents;
  for (std::size_t i = 1; i <= 2 * errors_; ++i) {
    for (std::size_t k = 0; k < field_bits_; ++k) exponents.insert((i << k) % order_);
  }
  for (const std::size_t exponent : exponents) {
    generator_.push_back(0);
    for (std::size_t i = generator_.size() - 1; i > 0; --i)
      generator_[i] ^= multiply(generator_[i - 1], powers_[exponent]);
  }
}

Bch::Element Bch::multiply(Element a, Element b) const {
  Element product = 0;
  for (std::size_t k = field_bits_; k-- > 0;) {
    product = (product << 1) ^ (field_polynomial_ & if_less(0, product >> (field_bits_ - 1)));
    product ^= a & if_less(0, b >> k & 1);
  }
  return product;
}

Bytes Bch::encode(View message) const {
  // Long division of the shifted message by the generator leaves the parity.
  const std::size_t message_bits = 8 * message_size_, terms = generator_.size();
  Elements rest(8 * codeword_size());
  for (std::size_t k = 0; k < message_bits; ++k) rest[k] = bit(message, from_top(k));
  for (std::size_t k = 0; k < message_bits; ++k) {
    const Mask lead = if_less(0, rest[k]);
    for (std::size_t i = 0; i < terms; ++i) rest[k + i] ^= generator_[i] & lead;
  }
  Bytes codeword = copy(message);
  codeword.resize(codeword_size());
  for (std::size_t k = message_bits; k < rest.size(); ++k) flip(codeword, k, rest[k]);
  return codeword;
}

// Entry j is the received polynomial at alpha^(j + 1). Over GF(2), its value at a square is the square.
Bch::Elements Bch::syndromes(View received) const {
  Elements syndrome(2 * errors_);
  for (std::size_t j = 0; j < syndrome.size(); j += 2) {
    for (std::size_t k = code_bits(), exponent = 0; k-- > 0; exponent += j + 1) {
      if (exponent >= order_) exponent -= order_;
      syndrome[j] ^= times_bit(powers_[exponent], received, from_top(k));
    }
  }
  for (std::size_t j = 1; j < syndrome.size(); j += 2)
    syndrome[j] = multiply(syndrome[j / 2], syndrome[j / 2]);
  return syndrome;
}

// Berlekamp and Massey's algorithm without divisions, lowest power first. In a binary code every other
// discrepancy is zero, so each round takes two steps.
Bch::Elements Bch::error_locator(const Elements& syndrome) const {
  Elements locator(errors_ + 1), previous(errors_ + 1);  // `previous` is kept shifted into place
  locator[0] = previous[1] = 1;
  Element previous_discrepancy = 1;
  std::uint32_t length = 0;
  for (std::uint32_t step = 0; step < 2 * errors_; step += 2) {
    Element discrepancy = 0;
    for (std::size_t i = 0; i <= errors_ && i <= step; ++i)
      discrepancy ^= multiply(locator[i], syndrome[step - i]);
    const Mask grow = if_less(0, discrepancy) & if_less(2 * length, step + 1);
    for (std::size_t i = errors_ + 1; i-- > 0;) {
      locator[i] = multiply(locator[i], previous_discrepancy) ^ multiply(previous[i], discrepancy);
      previous[i] = i < 2 ? 0 : select(grow, locator[i - 2], previous[i - 2]);
    }
    previous_discrepancy = select(grow, discrepancy, previous_discrepancy);
    length = select(grow, step + 1 - length, length);
  }
  return locator;
}

// The coefficient of x^e is wrong when alpha^-e is a root of the locator.
Bytes Bch::decode(View received) const {
  const Elements locator = error_locator(syndromes(received));
  Elements values(8 * message_size_);
  for (std::size_t j = 0; j < locator.size(); ++j) {
    const auto has_term =
        tabulate<most_field_bits>([&](std::size_t b) { return if_less(0, locator[j] >> b & 1); });
    std::size_t exponent = (order_ - (code_bits() - 1)) * j % order_;
    for (Element& value : values) {
      Element term = 0;
      for (std::size_t b = 0; b < most_field_bits; ++b) term ^= powers_[exponent + b] & has_term[b];
      value ^= term;
      exponent += j;
      if (exponent >= order_) exponent -= order_;
    }
  }
  Bytes message = copy(received.first(message_size_));
  for (std::size_t k = 0; k < values.size(); ++k) flip(message, k, if_equal(values[k], 0) & 1);
  return message;
}

}  // namespace kem
