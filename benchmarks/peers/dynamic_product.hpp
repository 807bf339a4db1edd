// Our side of a row that times a DynamicRing's product.
#pragma once

#include <ntt/dynamic.hpp>

#include "compare.hpp"
#include "problem.hpp"

namespace bench {

inline Loop dynamic_product(const ntt::DynamicRing& ring) {
  const Problem problem({ring.modulus(), ring.degree()});
  support::Residues out(ring.degree());
  ring.multiply(out, problem.matrix, problem.vector);
  problem.check(out.data());
  return repeat([=]() mutable { ring.multiply(out, problem.matrix, problem.vector); });
}

}  // namespace bench
