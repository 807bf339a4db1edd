// Small tools for the tests that call the API directly.
#pragma once

#include <cstdint>
#include <ntt/ntt.hpp>
#include <string>
#include <string_view>

#include "support/catch.hpp"
#include "support/residues.hpp"
#include "support/shape_of.hpp"

namespace api {

using support::Pattern, support::Residues, support::shape_of;

/// Small enough to work by hand. The tests share few rings, since each takes seconds to compile.
using Tiny = ntt::Ring<17, 4>;
using MlKem = ntt::Ring<3329, 256>;
using Saber = ntt::Ring<8192, 256>;

template <class R>
Residues read(const ntt::Poly<R>& a) {
  return support::widen(a.coefficients());
}

template <class R>
ntt::Poly<R> sample(std::uint64_t seed, Pattern pattern = Pattern::uniform) {
  support::Random random(seed);
  return ntt::Poly<R>::from(support::operand(shape_of<R>, pattern, random));
}

template <class R>
ntt::Poly<R> schoolbook(const ntt::Poly<R>& a, const ntt::Poly<R>& b) {
  return ntt::Poly<R>::from(support::schoolbook(shape_of<R>, read(a), read(b)));
}

/// The text of the ntt::Error that `work` must throw.
std::string error_of(auto work) {
  try {
    work();
  } catch (const ntt::Error& error) {
    return error.what();
  }
  FAIL("no ntt::Error was thrown");
  return {};
}

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

template <class A, class B>
concept multipliable = requires(const A& a, const B& b) { a* b; };

}  // namespace api
