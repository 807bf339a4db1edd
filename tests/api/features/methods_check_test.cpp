// check_reducer finds a reducer that breaks its word, and a ring refuses one that cannot work.
#include "api/features/checks.hpp"
#include "api/features/methods_reducers.hpp"

using namespace features;
using ntt::extend::Product;
using ntt::extend::Value;

namespace {

using Short = OwnMontgomery<std::int16_t, 257>;

struct WrongFactor : Solinas {
  static constexpr std::uint64_t factor = 2;
};
/// It drops the bits from 46 up.
struct WrongWhenLarge : Solinas {
  static constexpr Value reduce(Product t) { return Solinas::fold(fold(t.bits(0) & ((1LL << 46) - 1))); }
};
/// Adds 1 where t is 12345, and nowhere else.
struct WrongOnce : Short {
  static constexpr Value is_zero(Value x) { return ((0 - x - 1) & (x - 1)) >> 15 & 1; }
  static constexpr Value reduce(Product t) {
    return Short::reduce(t) + (is_zero(t.bits(0) - 12345) & is_zero(t.bits(16)));
  }
};

struct Nameless : Solinas {
  static constexpr int name = 0;
};
struct NotConstexpr : Solinas {
  static Value reduce(Product t) { return t.bits(0); }
};
struct ShiftsTooFar : Solinas {
  static constexpr Value reduce(Product t) { return t.bits(0) >> 64; }
};
struct TooLong : Solinas {
  static constexpr Value reduce(Product t) {
    Value x = t.bits(0);
    for (int i = 0; i < 20; ++i) x = fold(x);
    return x;
  }
};
/// A product of two residues does not fit the word that it folds.
struct ReadsTooLittle : Solinas {
  using Word = std::int32_t;
};

template <class T>
std::string counterexample() {
  return ntt::check_reducer<RingWith<T, 16>>().value_or("none");
}
bool holds(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

template <class T, class... Options>
constexpr bool supported = ntt::supported<Solinas::modulus, 16, ntt::reduce::Custom<T>, Options...>;

}  // namespace

TEST_CASE("check_reducer passes reducers that keep their word") {
  CHECK(counterexample<Solinas>() == "none");
  CHECK(counterexample<Short>() == "none");
  CHECK(counterexample<OwnMontgomery<std::int32_t, 12289>>() == "none");
  CHECK(counterexample<OwnMontgomery<std::int64_t, ntt::find_prime(60, 16)>>() == "none");
  CHECK(counterexample<OwnBarrett<std::int64_t, ntt::find_prime(58, 16)>>() == "none");
  CHECK(counterexample<OwnBarrett<std::uint64_t, ntt::find_prime(50, 16)>>() == "none");
  CHECK(ntt::check_reducer<ntt::Ring<8380417, 16>>().value_or("none") == "none");
  CHECK(ntt::check_reducer<ntt::Ring<12289, 16, ntt::reduce::KRed>>().value_or("none") == "none");
  CHECK(ntt::check_reducer<ntt::Ring<65537, 16, ntt::reduce::Fermat>>().value_or("none") == "none");
  CHECK(ntt::check_reducer<ntt::Ring<18446744069414584321U, 16>>().value_or("none") == "none");
}

TEST_CASE("check_reducer shows an input that breaks a reducer's word") {
  CHECK(holds(counterexample<WrongOnce>(), "the double word 12345 to"));
}

TEST_CASE("A user's reducer that cannot work is not supported") {
  STATIC_REQUIRE(supported<Solinas>);
  STATIC_REQUIRE(!supported<int>);
  STATIC_REQUIRE(!supported<Nameless>);
  STATIC_REQUIRE(!supported<NotConstexpr>);
  STATIC_REQUIRE(!supported<ShiftsTooFar>);
  STATIC_REQUIRE(!supported<TooLong>);
  STATIC_REQUIRE(!supported<ReadsTooLittle>);
  STATIC_REQUIRE(!supported<WrongFactor>);
  STATIC_REQUIRE(!supported<WrongWhenLarge>);
  STATIC_REQUIRE(!supported<Short>);
  STATIC_REQUIRE(!supported<Solinas, ntt::Word<std::int32_t>>);
}
