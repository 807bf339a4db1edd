// Judges products that are too large for a whole schoolbook product.
#pragma once

#include <functional>
#include <string>

#include "support/residues.hpp"

namespace reference {

using support::Residues;

/// By schoolbook, at every place of a small ring and at a few of a large one; and by NTL, if it is installed.
bool is_product(support::Shape ring, const Residues& product, const Residues& a, const Residues& b);

/// The same for a plain convolution.
bool is_convolution(std::uint64_t q, const Residues& product, Residues a, Residues b);

/// Checks multiply(a, b) on a random pair of operands, and on the worst cases.
void check_products(support::Shape ring,
                    const std::function<Residues(const Residues&, const Residues&)>& multiply);

/// The text of the std::invalid_argument that `call` throws, or else "no error".
std::string error_of(const std::function<void()>& call);

}  // namespace reference
