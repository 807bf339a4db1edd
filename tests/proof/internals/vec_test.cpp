// Each operation of the scalar and x86 vectors, against plain integers.
#include <ntt/arch/x86/avx512.hpp>
#include <ntt/plan/layout.hpp>
#include <numeric>

#include "doubled.hpp"
#include "numbers.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

__extension__ using Wrapping = unsigned __int128;

/// Runs an operation on one register of each operand.
using Operation = void (*)(const Int* a, const Int* b, Int* out);
/// What may come out, modulo the word's size; nothing where the operands break the operation's contract.
using Expected = Range (*)(Int a, Int b, const VecModel& vec);
constexpr Range undefined{1, 0};

Range exactly(Int x) { return {x, x}; }
Int shifted_product(Int a, Int b, int shift) {
  return a < 0 || b < 0 ? a * b >> shift
                        : static_cast<Int>(static_cast<Wrapping>(a) * static_cast<Wrapping>(b) >> shift);
}
Range folded(Int result, Int c, const VecModel& vec) {
  const Range half{0, vec.word.is_float ? power_of_two(52) : power_of_two(vec.word.bits - 1) - 1};
  return half.contains(hull(exactly(result), exactly(c))) ? exactly(result) : undefined;
}

/// At 16 bits, every first operand meets the edges of the second.
void check(const char* name, const VecModel& vec, Operation operation, Expected expected) {
  Random random(1);
  const Range word = vec.word.is_float ? Range::within(power_of_two(52)) : vec.word.range();
  const bool narrow = vec.word.bits == 16;
  const std::vector<Int> firsts = narrow ? members(word) : samples(word, 500, random);
  const std::vector<Int> seconds = samples(word, narrow ? 6 : 100, random, narrow ? 15 : 4);
  const Int mask = power_of_two(vec.word.bits) - 1;
  const auto width = static_cast<std::size_t>(vec.width);
  int checked = 0;
  for (std::size_t turn = 0; turn < seconds.size(); ++turn) {
    for (std::size_t first = 0; first < firsts.size(); first += width) {
      Int a[32], b[32], out[32];
      for (std::size_t i = 0; i < width; ++i) {
        a[i] = firsts[(first + i) % firsts.size()];
        b[i] = seconds[(turn + i) % seconds.size()];
      }
      operation(a, b, out);
      for (std::size_t i = 0; i < width; ++i) {
        const Range allowed = expected(a[i], b[i], vec);
        if (allowed == undefined) continue;
        ++checked;
        if (((out[i] - allowed.lo) & mask) > allowed.hi - allowed.lo)
          FAIL(name << " of " << text(a[i]) << " and " << text(b[i]) << " gave " << text(out[i]));
      }
    }
  }
  CHECK(checked > 1000);
}

/// F gets a register and a multiplier.
template <class L, class F>
void check(const char* name, F, Expected expected) {
  using Word = typename L::Word;
  const Operation operation = [](const Int* a, const Int* b, Int* out) {
    constexpr std::size_t width = L::model.width;
    Word x[width], y[width + 1] = {};
    for (std::size_t i = 0; i < width; ++i) x[i] = static_cast<Word>(a[i]);
    for (std::size_t i = 0; i < width; ++i) y[i] = static_cast<Word>(b[i]);
    L::store(x, F{}(L::load(x), load_factor<L, L::model.width>(y)));
    for (std::size_t i = 0; i < width; ++i) out[i] = static_cast<Int>(x[i]);
  };
  check(name, L::model, operation, expected);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CHECK_OPERATION(call, result)                                            \
  check<L>(                                                                      \
      #call, [](const auto& a, [[maybe_unused]] const auto& b) { return call; }, \
      [](Int a, [[maybe_unused]] Int b, [[maybe_unused]] const VecModel& vec) { return result; })
// NOLINTEND(bugprone-macro-parentheses)

template <class L>
void check_products() {
  constexpr int bits = L::model.word.bits;
  CHECK_OPERATION(L::mul_low(a, b), exactly(shifted_product(a, b, 0) & ~std::uint64_t{0}));
  CHECK_OPERATION(L::mul_high(a, b), exactly(shifted_product(a, b, bits)));
  CHECK_OPERATION(L::template bits<0>(L::mul_wide(a, b)),
                  exactly(shifted_product(a, b, 0) & ~std::uint64_t{0}));
  if constexpr (bits != 52)
    CHECK_OPERATION(L::template bits<11>(L::mul_wide(a, b)), exactly(shifted_product(a, b, 11)));
  CHECK_OPERATION(L::template bits<bits>(L::mul_wide(a, b)), exactly(shifted_product(a, b, bits)));
  if constexpr (L::model.rounding_shift != 0) {
    CHECK_OPERATION(L::mul_rounded(a, b), exactly((shifted_product(a, b, vec.rounding_shift - 1) + 1) >> 1));
  }
  if constexpr (L::model.high_slack != 0) {
    CHECK_OPERATION(L::mul_high_rough(a, b), Range({-vec.high_slack, 0}).plus(shifted_product(a, b, bits)));
  }
  CHECK_OPERATION(product_difference<L>(a, b, L::splat(3), b),
                  exactly(static_cast<std::uint64_t>(a - 3) * static_cast<std::uint64_t>(b)));
  if constexpr (L::model.sums_wide) {
    CHECK_OPERATION(L::template bits<bits>(doubled<L>(L::mul_wide(a, b))),
                    exactly(shifted_product(a, b, bits - 1)));
  }
  if constexpr (L::model.has_middle) {
    CHECK_OPERATION(L::mul_middle(a, b, a), exactly((a * (b & (power_of_two(bits) - 1)) >> bits) + a * a));
  }
  if constexpr (L::model.divides) {
    CHECK_OPERATION(L::remainder(L::mul_wide(a, L::splat(77)), L::splat(3329)), exactly(a * 77 % 3329));
  }
}

/// Loads and stores convert, at any alignment, and touch nothing beside.
template <class L, class Stored>
void check_memory() {
  constexpr std::size_t width = L::model.width;
  using Word = typename L::Word;
  const int start = std::is_signed_v<Stored> && std::is_signed_v<Word> ? -7 : 7;
  Stored source[2 * width + 1];
  std::iota(source, source + 2 * width + 1, static_cast<Stored>(start));
  for (std::size_t offset = 0; offset < width; ++offset) {
    Word words[width];
    Stored target[2 * width + 1] = {};
    L::store(words, L::load(source + offset));
    L::store(target + offset, L::load(words));
    for (std::size_t i = 0; i <= 2 * width; ++i) {
      const bool inside = i >= offset && i < offset + width;
      if (target[i] != (inside ? source[i] : 0) ||
          (inside && words[i - offset] != static_cast<Word>(source[i])))
        FAIL("place " << i << " at offset " << offset);
    }
  }
}

template <class L, Indices I>
void check_shuffle() {
  using Word = typename L::Word;
  constexpr std::size_t width = L::model.width;
  Word places[2 * width], out[width];
  std::iota(places, places + 2 * width, Word{});
  L::store(out, L::template shuffle<I>(L::load(places), L::load(places + width)));
  CHECK(std::equal(out, out + width, I.from));
}

/// The products of a pair of coefficients with the pairs of two other registers.
template <class L>
void check_dot() {
  using Word = typename L::Word;
  constexpr std::size_t width = L::model.width;
  constexpr int bits = L::model.word.bits;
  Random random(2);
  const std::vector<Int> numbers = samples(L::model.word.range(), 50, random, bits);
  for (int turn = 0; turn < 2000; ++turn) {
    Word in[3][width], low[width], middle[width], high[width];
    for (auto& reg : in) {
      for (Word& word : reg) word = static_cast<Word>(numbers[random.below(numbers.size())]);
    }
    const auto once = L::dot(L::load(in[0]), L::load(in[1]), L::load(in[2]));
    const auto twice = L::add_wide(once, once);
    L::store(low, L::template bits<0>(twice));
    L::store(middle, L::template bits<11>(twice));
    L::store(high, L::template bits<bits>(twice));
    for (std::size_t i = 0; i < width; ++i) {
      Int sum = 0;
      for (std::size_t j = i - i % 2; j < i - i % 2 + L::model.dot_terms; ++j)
        sum += Int{2} * in[0][j] * in[1 + i % 2][j];
      if (low[i] != static_cast<Word>(sum) || middle[i] != static_cast<Word>(sum >> 11) ||
          high[i] != static_cast<Word>(sum >> bits)) {
        FAIL("the sum " << text(sum));
      }
    }
  }
}

template <class L>
void check_vec() {
  INFO(__PRETTY_FUNCTION__);
  CHECK_OPERATION(L::add(a, b), exactly(a + b));
  CHECK_OPERATION(L::subtract(a, b), exactly(a - b));
  CHECK_OPERATION(L::cond_sub(a, b), folded(a >= b ? a - b : a, b, vec));
  if constexpr (L::model.word.is_signed)
    CHECK_OPERATION(L::cond_add(a, b), folded(a < 0 ? a + b : a, b, vec));
  if constexpr (!L::model.word.is_float) {
    CHECK_OPERATION(L::bit_and(a, b), exactly(a & b));
    CHECK_OPERATION(L::template shift_right<5>(a), exactly(a >> 5));
    if constexpr (L::model.word.is_signed) CHECK_OPERATION(L::sign_mask(a), exactly(a < 0 ? -1 : 0));
    CHECK_OPERATION(L::shift_left(a, 3), exactly(a * 8));
    CHECK_OPERATION(L::minimum(a, b), exactly(a < b ? a : b));
    CHECK_OPERATION(L::maximum(a, b), exactly(a < b ? b : a));
    CHECK_OPERATION(
        L::add_if_below(a, a, b, L::splat(5)),
        exactly(modulo(a, power_of_two(vec.word.bits)) < modulo(b, power_of_two(vec.word.bits)) ? a + 5 : a));
    check_products<L>();
  }
  check_memory<L, std::int16_t>();
  check_memory<L, std::uint64_t>();
  if constexpr (L::model.dot_terms != 0) check_dot<L>();
  if constexpr (L::model.width > 1) {
    check_shuffle<L, swapped_lanes(L::model.width, 1)>();
    check_shuffle<L, Relayout{0, 1, 0}.indices(L::model)>();
    check_shuffle<L, Relayout{1, 0, 1}.indices(L::model)>();
  }
}

template <template <class> class L>
void check_integer_vecs() {
  check_vec<L<std::int16_t>>();
  check_vec<L<std::uint16_t>>();
  check_vec<L<std::int32_t>>();
  check_vec<L<std::uint32_t>>();
  check_vec<L<std::int64_t>>();
  check_vec<L<std::uint64_t>>();
}

TEST_CASE("the scalar back ends compute what they say") { check_integer_vecs<ScalarVec>(); }

TEST_CASE("the AVX2 back ends compute what they say") {
#ifdef __x86_64__
  if (Avx2Arch::available()) {
    check_integer_vecs<Avx2Vec>();
    return check_vec<Avx2Vec<double>>();
  }
#endif
  support::skip("this processor lacks AVX2");
}

TEST_CASE("the AVX-512 back ends compute what they say") {
#ifdef NTT_HAS_AVX512
  if (Avx512Arch::available()) {
    check_integer_vecs<Avx512Vec>();
    return check_vec<Avx512Vec<double>>();
  }
#endif
  support::skip("this processor lacks AVX-512");
}

TEST_CASE("the IFMA back end computes what it says") {
#ifdef NTT_HAS_AVX512
  if (IfmaArch::available()) return check_vec<IfmaVec>();
#endif
  support::skip("this processor lacks AVX-512 IFMA");
}

}  // namespace
}  // namespace internals
