// Each reducer returns the right residue, within the range that it states for that very input.
#include <ntt/plan/lift.hpp>

#include "numbers.hpp"
#include "reducer_probe.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

using Numbers = std::vector<Int>;

/// In 64 bits where that will do, which is much faster.
bool divisible(Int x, std::uint64_t p) {
  const auto low = static_cast<std::int64_t>(x);
  return low == x ? low % static_cast<std::int64_t>(p) == 0 : x % p == 0;
}

/// At least size q / p.
Int widened(Int size, std::uint64_t q, std::uint64_t p) {
  const Int product = saturating_product(size, q);
  return product < too_large ? divide_up(product, p) : saturating_product(divide_up(size, p), q);
}

/// Tries each a with each b modulo p, one of the field's moduli. Returns how many the reducer accepted.
std::int64_t check_call(const Probe& probe, const ArithmeticModel& model, std::uint64_t p, Call call,
                        const Numbers& as, const Numbers& bs) {
  const Range& compiled = probe.inputs[static_cast<int>(call)];
  // An unsigned K-RED adds a multiple of q that depends on the whole range.
  const bool as_a_whole = !model.is_signed() && compiled != Range::unbounded();
  const auto range_for = [&](Int x) {
    if (!compiled.contains({x, x})) return Range::unbounded();
    // Ranges are stated for q, so one that holds x modulo a smaller p is wider.
    const Range input = model.exact() ? Range{x, x}
                                      : Range{-widened(larger<Int>(-x, 0), model.q, p),
                                              widened(larger<Int>(x, 0), model.q, p)};
    return call == Call::narrow || model.holds(input) ? stated(model, call, as_a_whole ? compiled : input)
                                                      : Range::unbounded();
  };
  const auto scale = static_cast<std::uint64_t>(model.wide_scale);
  const Int factor = pow_mod(model.reducer->factor(model, p), scale, p);
  std::vector<Range> ranges;
  for (const Int a : as) ranges.push_back(call == Call::narrow ? Range{} : range_for(a));

  std::int64_t accepted = 0;
  Numbers results(as.size());
  for (const Int b : bs) {
    probe.run(call, {model, p, as.data(), as.size(), b}, results.data());
    for (std::size_t i = 0; i < as.size(); ++i) {
      Int exact = call == Call::reduce ? as[i] : saturating_product(as[i], b);
      if (call == Call::narrow && model.vec.sums_wide) exact = saturating_product(exact, 2);
      const Range range = call == Call::narrow ? range_for(exact) : ranges[i];
      if (!model.holds(range)) continue;
      ++accepted;
      const Int result = results[i];
      const bool within = result * model.q >= range.lo * p && result * model.q <= range.hi * p;
      if (within && divisible(result - (call == Call::narrow ? exact % p * factor : exact), p)) continue;
      FAIL(model.reducer->name << " modulo " << p << " of " << model.q << ", in " << model.vec.width
                               << (model.is_signed() ? " int" : " uint") << model.bits() << ": call "
                               << static_cast<int>(call) << " on " << text(as[i]) << " and " << text(b)
                               << " gave " << text(result) << ", stated " << text(range.lo) << " to "
                               << text(range.hi));
    }
  }
  return accepted;
}

enum class Effort : std::uint8_t { edges, every_word, every_pair };

void check_field(const Probe& probe, const ArithmeticModel& model, std::uint64_t p, Effort effort) {
  INFO(model.reducer->name << " modulo " << p << " in " << model.bits() << " bits");
  REQUIRE(model.valid);
  if (short_quotient(model).shift != short_quotient(probe.model).shift)
    return;  // other code, with probes of its own
  Random random(p);
  const bool exhaustive = effort != Effort::edges && model.bits() == 16;
  const int seeded = effort == Effort::edges ? 20 : 1000;
  Numbers words = exhaustive ? members(model.word) : samples(model.word, seeded, random, 4);
  // What a range for q stands for modulo a smaller p.
  if (p != model.q) {
    const Numbers scaled =
        samples({model.word.lo * p / model.q, model.word.hi * p / model.q}, seeded, random, 4);
    words.insert(words.end(), scaled.begin(), scaled.end());
  }
  // Quotients slip at the multiples of p, and half way between them.
  for (const Int x : samples(model.word, exhaustive ? 0 : seeded / 4, random, 64)) {
    for (const Int near : {x / p * p - 1, x / p * p, x / p * p + p / 2, x / p * p + p / 2 + 1}) {
      if (model.holds({near, near})) words.push_back(near);
    }
  }
  Numbers twiddles = samples({0, p - 1}, exhaustive ? 3 : 10, random, 64);
  twiddles.insert(twiddles.end(), {p / 2, (p / 2 + 1) % p});
  if (exhaustive && effort == Effort::every_pair) twiddles = members({0, p - 1});

  CHECK(check_call(probe, model, p, Call::reduce, words, {0}) > 0);
  CHECK(check_call(probe, model, p, Call::multiply, words, twiddles) > 0);
  const Numbers factors = samples(model.word, exhaustive ? 2 : 10, random, 64);
  const bool narrows = model.holds(model.reduced_wide({}));
  CHECK((check_call(probe, model, p, Call::narrow, words, factors) > 0) == narrows);
}

ArithmeticModel field_of(const Probe& probe, const PrimeList& moduli) {
  return make_model(moduli_of(moduli, probe.model.vec), probe.model.vec, *probe.model.reducer);
}

/// One proof for a class's largest modulus must serve every other, down to the least.
void check_class(const Probe& probe, std::uint64_t least, std::uint64_t largest) {
  const ArithmeticModel model = make_model({largest, least}, probe.model.vec, *probe.model.reducer);
  Random random(largest);
  for (const Int sample : samples({0, largest - least}, 10, random, 4))
    check_field(probe, model, (least + static_cast<std::uint64_t>(sample)) | 1, Effort::edges);
}

/// Some moduli from `least` to `most`: each alone, as one of two primes, and in a class of them all.
void check_moduli(const Probe& probe, std::uint64_t least, std::uint64_t most, std::uint64_t parity = 1) {
  Random random(most);
  for (const Int sample : samples({0, most - least}, 40, random, 2)) {
    const std::uint64_t q = (least + static_cast<std::uint64_t>(sample)) | parity;
    if (q <= most) check_field(probe, field_of(probe, {{q}, 1}), q, Effort::edges);
    const std::uint64_t p = larger(least, q - random.below(q / 4 * 3 + 1)) | 1;
    if (p >= q || q > most || q % 2 == 0) continue;
    const ArithmeticModel family = field_of(probe, {{p, q}, 2});
    for (const std::uint64_t member : {p, q}) check_field(probe, family, member, Effort::edges);
  }
  const std::uint64_t top = most - (most + 1) % 2;
  check_class(probe, least, top);
  if (top / 4 > least) check_class(probe, least, top / 4);
  for (const std::uint64_t q : {std::uint64_t{17}, std::uint64_t{3329}, top}) {
    if (q >= least && q <= most)
      check_field(probe, field_of(probe, {{q}, 1}), q, q == 17 ? Effort::every_pair : Effort::every_word);
  }
}

void check_one_modulus(const Probe& probe) {
  check_field(probe, probe.model, probe.model.q,
              probe.model.q < 100 ? Effort::every_pair : Effort::every_word);
}

/// Barrett's code depends on the length of the modulus.
template <class L, int Bits>
void check_barrett() {
  constexpr std::uint64_t top = std::uint64_t{1} << Bits;
  check_moduli(probe<L, Barrett, top - 1, top / 2 + 1>(), top / 2 + 1, top - 1);
}

template <class L>
constexpr int modulus_bits = smaller(L::model.word.bits - (L::model.word.is_signed ? 2 : 1), 62);

template <class L>
void check_default_reducers() {
  constexpr std::uint64_t most = (std::uint64_t{1} << modulus_bits<L>)-1;
  check_moduli(probe<L, Montgomery, 5, 3>(), 3, most);
  check_moduli(probe<L, Shoup, 5, 3>(), 3, most, 0);
  check_moduli(probe<L, Plantard, 5, 3>(), 3, most);
}

template <class L>
void check_integer_vec() {
  constexpr int bits = L::model.word.bits;
  constexpr int longest = modulus_bits<L>;
  constexpr std::uint64_t most = (std::uint64_t{1} << longest) - 1;
  check_default_reducers<L>();
  if constexpr (L::model.divides) check_moduli(probe<L, Naive, 5, 3>(), 3, most, 0);
  check_barrett<L, bits == 16 ? 5 : bits / 2>();
  check_barrett<L, longest - 2>();
  check_one_modulus(probe<L, Mask, most / 2 + 1>());
  // A large modulus takes its quotient from the top half of a word: by a shift, and by a product.
  if constexpr (L::model.word == word_type<std::int32_t>) {
    check_one_modulus(probe<L, Montgomery, 8380417>());
    check_one_modulus(probe<L, Montgomery, 754974721>());
  }

  // k 2^m + 1, with and without room for K-RED-2x; k 2^m - 1; and k 2^m + l.
  check_one_modulus(probe<L, KRed, bits == 16 ? 97 : 12289>());
  check_one_modulus(probe<L, KRed, bits == 16 ? 3329 : bits == 32 ? 8380417 : 1945555039024054273>());
  check_one_modulus(probe<L, KRed, bits == 16 ? 383 : 786431>());
  check_one_modulus(probe<L, KRed, bits == 16 ? 1031 : 1048583>());
  if constexpr (bits > 16) check_one_modulus(probe<L, Fermat, 65537>());
}

template <class Word>
void check_word() {
  check_integer_vec<ScalarVec<Word>>();
#ifdef __x86_64__
  if (Avx2Arch::available()) return check_integer_vec<Avx2Vec<Word>>();
#endif
  support::skip("this processor lacks AVX2");
}

TEST_CASE("reducers in int16") { check_word<std::int16_t>(); }
TEST_CASE("reducers in uint16") { check_word<std::uint16_t>(); }
TEST_CASE("reducers in int32") { check_word<std::int32_t>(); }
TEST_CASE("reducers in uint32") { check_word<std::uint32_t>(); }
TEST_CASE("reducers in int64") { check_word<std::int64_t>(); }
TEST_CASE("reducers in uint64") { check_word<std::uint64_t>(); }

TEST_CASE("in an unsigned word, Fermat gives just the number that Scott's reduction does") {
  constexpr std::uint64_t q = 65537;
  const Probe fermat = probe<ScalarVec<std::uint32_t>, Fermat, q>();
  support::Random random(1);
  for (int trial = 0; trial < 10000; ++trial) {
    const Int a = trial < 2 ? 0xffffffffU : random.next() >> 32;
    const std::uint64_t w = trial == 0 ? q - 1 : random.below(q);
    const auto t = static_cast<std::uint64_t>(a * w);
    const std::uint64_t halves = t % (1ULL << 32) + t / (1ULL << 32);
    Int result = 0;
    fermat.run(Call::multiply, {fermat.model, q, &a, 1, w}, &result);
    REQUIRE(static_cast<std::uint64_t>(result) == halves % 65536 + q - halves / 65536);
    REQUIRE(result < 2 * q);
  }
}

TEST_CASE("the reducer in doubles") {
#ifdef __x86_64__
  if (Avx2Arch::available()) return check_moduli(probe<Avx2Vec<double>, Fma, 5, 3>(), 3, (1ULL << 50) - 1, 0);
#endif
  support::skip("this processor lacks AVX2");
}

TEST_CASE("reducers on AVX-512") {
#ifdef NTT_HAS_AVX512
  if (Avx512Arch::available()) {
    check_default_reducers<Avx512Vec<std::int16_t>>();
    check_default_reducers<Avx512Vec<std::int32_t>>();
    check_default_reducers<Avx512Vec<std::uint32_t>>();
    check_default_reducers<Avx512Vec<std::uint64_t>>();
    return check_moduli(probe<Avx512Vec<double>, Fma, 5, 3>(), 3, (1ULL << 50) - 1, 0);
  }
#endif
  support::skip("this processor lacks AVX-512");
}

TEST_CASE("reducers on IFMA") {
#ifdef NTT_HAS_AVX512
  if (IfmaArch::available()) return check_default_reducers<IfmaVec>();
#endif
  support::skip("this processor lacks AVX-512 IFMA");
}

/// Any word times a residue, and the sums and differences of residues.
template <class Reducer, std::uint64_t Q>
void check_without_room() {
  __extension__ using Product = unsigned __int128;
  using V = ScalarVec<std::uint64_t>;
  using M = Arithmetic<V, Reducer, one_modulus(Q, V::model)>;
  const M m;
  const Int q = modulus_value(Q);
  Random random(Q);
  const Numbers words = samples(M::model.word, 300, random);
  for (const Int b : samples(M::residues, 100, random, 4)) {
    const auto y = static_cast<std::uint64_t>(b);
    const Entry<std::uint64_t> entry = make_entry<std::uint64_t>(M::model, y, Q);
    for (const Int a : words) {
      const auto word = static_cast<std::uint64_t>(a);
      const auto x = static_cast<std::uint64_t>(a % q);
      const bool right = Reducer::template reduce<M::model.word>(m, word) == x &&
                         Reducer::template multiply<M::model.word>(m, word, Multiplier<V>{entry.words}) ==
                             Product{x} * y % static_cast<Product>(q) &&
                         Reducer::add(m, x, y) == modulo(a + b, q) &&
                         Reducer::subtract(m, x, y) == modulo(a - b, q);
      if (!right) FAIL(Reducer::name << " modulo " << Q << " on " << word << " and " << y);
    }
  }
  CHECK(words.size() > 300);
}

TEST_CASE("reducers for moduli that fill the word") {
  check_without_room<Goldilocks, Goldilocks::prime>();
  check_without_room<Division, Goldilocks::prime>();
  check_without_room<Division, (1ULL << 62) + 1>();
  check_without_room<Division, (1ULL << 63) - 1>();
  check_without_room<Division, (1ULL << 63) + 2>();
  check_without_room<Division, ~0ULL>();
  check_without_room<Wrapping, 1ULL << 63>();
  check_without_room<Wrapping, 0>();
}

TEST_CASE("a Montgomery product that breaks a published bound lies within ours") {
  const Probe montgomery = probe<ScalarVec<std::int16_t>, Montgomery, 3329>();
  using L = ScalarVec<std::int16_t>;
  const Arithmetic<L, Montgomery, Moduli{3329}> m;
  CHECK(Montgomery::reduce_wide<Range{}>(m, L::mul_wide(3321, -26615)) == -3010);
  CHECK(montgomery.model.reduced_wide({3321 * -26615, 3321 * -26615}).contains({-3010, -3010}));
}

TEST_CASE("a word too narrow for the sum of two residues makes no field") {
  const auto valid = [](std::uint64_t q, WordType word) {
    return make_model({q}, scalar_model(word), reducer_model<Plantard>).valid;
  };
  CHECK(valid(16383, word_type<std::int16_t>));
  CHECK_FALSE(valid(16385, word_type<std::int16_t>));
  CHECK(valid(32767, word_type<std::uint16_t>));
  CHECK_FALSE(valid(32769, word_type<std::uint16_t>));
  CHECK_FALSE(valid(4096, word_type<std::int16_t>));
}

}  // namespace
}  // namespace internals
