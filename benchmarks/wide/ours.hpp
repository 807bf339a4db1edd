// Our side of the steps, in the standard order. Like the peer, it is promised reduced input.
#pragma once

#include <ntt/ntt.hpp>

#include "steps.hpp"
#include "unwiped.hpp"

namespace bench::wide {

/// `ring` is a DynamicRing, or a StaticRing.
template <class Word>
Calls<Word> calls_of(const auto& ring) {
  using ntt::reduced;
  using Span = std::span<Word>;
  return {[=](Span a) { ring.forward(reduced(a)); }, [=](Span a) { ring.inverse(reduced(a)); },
          [=](Span out, Span a, Span b) {
            ring.multiply(out, reduced(a), reduced(b));
            return out;
          },
          [=](Span sum, Span a, Span b) { ring.multiply_add_values(reduced(sum), reduced(a), reduced(b)); }};
}

/// A Ring's calls on buffers, spelled as a DynamicRing's.
template <class R>
struct StaticRing {
  static void forward(auto a) { ntt::forward<R>(a); }
  static void inverse(auto a) { ntt::inverse<R>(a); }
  static void multiply(auto out, auto a, auto b) { ntt::multiply<R>(out, a, b); }
  static void multiply_add_values(auto sum, auto a, auto b) { ntt::multiply_add_values<R>(sum, a, b); }
};

}  // namespace bench::wide
