// The calls on the caller's own buffers.
#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "common.hpp"

using namespace api;

namespace {

using Words = std::span<std::uint16_t>;

/// The five calls under one signature, with what each must leave in `out`.
struct Call {
  const char* name;
  void (*run)(Words out, Words a, Words b);
  Residues (*expected)(const Residues& out, const Residues& a, const Residues& b);
};

template <class R>
constexpr Call multiply_call{"multiply", [](Words out, Words a, Words b) { ntt::multiply<R>(out, a, b); },
                             [](const Residues&, const Residues& a, const Residues& b) {
                               return support::schoolbook(shape_of<R>, a, b);
                             }};

template <class R>
std::vector<Call> all_calls() {
  static constexpr auto values = [](const ntt::Poly<R>& a) {
    return support::widen(ntt::forward(a).values());
  };
  static constexpr auto poly = [](const Residues& a) {
    return ntt::inverse(ntt::Spectrum<R>::from_values(a));
  };
  using In = const Residues&;
  return {
      multiply_call<R>,
      {"forward", [](Words out, Words, Words) { ntt::forward<R>(out); },
       [](In out, In, In) { return values(ntt::Poly<R>::from(out)); }},
      {"inverse", [](Words out, Words, Words) { ntt::inverse<R>(out); },
       [](In out, In, In) { return read(poly(out)); }},
      {"multiply_values", [](Words out, Words a, Words b) { ntt::multiply_values<R>(out, a, b); },
       [](In, In a, In b) { return values(schoolbook(poly(a), poly(b))); }},
      {"multiply_add_values", [](Words out, Words a, Words b) { ntt::multiply_add_values<R>(out, a, b); },
       [](In out, In a, In b) { return values(poly(out) + schoolbook(poly(a), poly(b))); }},
  };
}

/// Runs a call at three offsets in an aligned arena of unreduced words, and checks all of the arena.
void check_at(const Call& call, support::Shape ring, std::size_t out, std::size_t a, std::size_t b) {
  CAPTURE(call.name, ring.q, ring.n, out, a, b);
  alignas(32) std::array<std::uint16_t, 1024> arena{};
  support::Random random(out + a);
  for (auto& word : arena) word = static_cast<std::uint16_t>(random.next());
  const auto at = [&](std::size_t offset) { return Words(arena).subspan(offset, ring.n); };
  const auto input = [&](std::size_t offset) { return support::residues(at(offset), ring.q); };

  Residues expected = support::widen(arena);
  const Residues result = call.expected(input(out), input(a), input(b));
  std::copy(result.begin(), result.end(), &expected[out]);
  call.run(at(out), at(a), at(b));
  REQUIRE(support::widen(arena) == expected);
}

void check_anywhere(const Call& call, support::Shape ring) {
  for (std::size_t offset = 0; offset < 16; ++offset)
    check_at(call, ring, 16 + offset, 320 + offset * 3 % 16, 640 + offset * 7 % 16);
  for (const std::size_t out : {300U, 299U, 301U, 302U, 340U, 260U}) {
    check_at(call, ring, out, 300, 700);
    check_at(call, ring, out, 700, 300);
    check_at(call, ring, out, 300, 300);
  }
}

template <class R>
void check_multiply() {
  check_anywhere(multiply_call<R>, shape_of<R>);
}

}  // namespace

TEST_CASE("buffers may have any alignment and overlap, and nothing around them is touched") {
  for (const Call& call : all_calls<Tiny>()) check_anywhere(call, shape_of<Tiny>);
  for (const Call& call : all_calls<MlKem>()) check_anywhere(call, shape_of<MlKem>);
  check_multiply<Saber>();
}

TEST_CASE("every degree from 1 to 16 stays inside its buffers") {
  []<std::size_t... I>(std::index_sequence<I...>) {
    (check_multiply<ntt::Ring<97, I + 1>>(), ...);
  }(std::make_index_sequence<16>{});
}

TEST_CASE("a wrong length is an error that gives the numbers, and nothing is written") {
  for (const Call& call : all_calls<MlKem>()) {
    const bool in_place = !mentions(call.name, "multiply");
    for (std::size_t wrong = 0; wrong < (in_place ? 1U : 3U); ++wrong) {
      for (const std::size_t length : {0U, 255U, 257U}) {
        std::vector buffers(3, std::vector<std::uint16_t>(256, 9999));
        buffers[wrong].resize(length, 9999);
        const auto before = buffers;
        const std::string text = error_of([&] { call.run(buffers[0], buffers[1], buffers[2]); });
        CAPTURE(call.name, wrong, text);
        CHECK((mentions(text, std::to_string(length)) && mentions(text, "256") && !mentions(text, "9999")));
        CHECK(buffers == before);
      }
    }
  }
}

TEST_CASE("buffers may differ in kind and type, and hold unreduced values") {
  const std::int16_t a[] = {18, -15, 32767, -32768};
  const std::array<std::uint64_t, 4> b{5, 6, 7, 8};
  std::vector<signed char> out(4);
  ntt::multiply<Tiny>(out, a, b);
  CHECK(support::widen(out) == Residues{4, 15, 12, 8});

  std::array<std::int64_t, 4> wide{1 - 17, 2, 3, INT64_MIN + 13};
  ntt::forward<Tiny>(wide);
  CHECK(support::widen(wide) == Residues{15, 11, 13, 16});
  ntt::inverse<Tiny>(std::span(wide));
  ntt::multiply<Tiny>(wide, wide, wide);
  CHECK(support::widen(wide) == Residues{10, 14, 11, 3});
}
