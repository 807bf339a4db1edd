// Polynomials to and from bytes, against fields taken bit by bit.
#include <sys/mman.h>

#include <algorithm>
#include <bit>

#include "api/features/checks.hpp"

namespace {

using namespace features;
using Bytes = std::vector<std::uint8_t>;
__extension__ using Wide = unsigned __int128;

Bytes encode(const Residues& fields, unsigned width) {
  Bytes bytes((fields.size() * width + 7) / 8);
  for (std::size_t bit = 0; bit < fields.size() * width; ++bit)
    bytes[bit / 8] |= static_cast<std::uint8_t>((fields[bit / width] >> bit % width & 1) << bit % 8);
  return bytes;
}

Residues each(const Residues& numbers, auto f) {
  Residues results;
  for (const std::uint64_t x : numbers) results.push_back(static_cast<std::uint64_t>(f(Wide{x})));
  return results;
}

/// Seeded numbers below a limit, among them both ends.
Residues below(Wide limit, std::size_t count, Random& random) {
  Residues numbers(count);
  for (auto& x : numbers) {
    const std::uint64_t kind = random.below(8);
    x = static_cast<std::uint64_t>(kind == 0 ? 0 : kind == 1 ? limit - 1 : random.next() % limit);
  }
  return numbers;
}

/// Runs `use` on a copy of the bytes that starts just after a page that may not be touched, and on one that
/// ends just before one.
void between_guards(const Bytes& bytes, auto use) {
  constexpr std::size_t page = 1 << 16;
  auto* const pages =
      static_cast<std::uint8_t*>(mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  REQUIRE(mprotect(pages + page, page, PROT_READ | PROT_WRITE) == 0);
  for (std::uint8_t* const first : {pages + page, pages + 2 * page - bytes.size()}) {
    std::ranges::copy(bytes, first);
    use(std::span(first, bytes.size()));
  }
  munmap(pages, 3 * page);
}

void check_writes(const Bytes& wanted, auto write) {
  between_guards(Bytes(wanted.size(), 0xa5), [&](std::span<std::uint8_t> bytes) {
    write(bytes);
    REQUIRE(Bytes(bytes.begin(), bytes.end()) == wanted);
  });
}

template <class R>
constexpr Wide modulus = Wide{R::modulus - 1} + 1;

template <class R, unsigned D>
void check_width(Random& random) {
  using Poly = ntt::Poly<R>;
  constexpr Wide q = modulus<R>;
  constexpr Wide fields = Wide{1} << D;
  CAPTURE(R::modulus, R::degree, D);
  const Residues any = below(fields, R::degree, random);
  const Residues fitting = below(std::min(q, fields), R::degree, random);
  between_guards(encode(any, D), [&](std::span<const std::uint8_t> bytes) {
    REQUIRE(held(ntt::unpack<Poly, D>(bytes)) == each(any, [](Wide y) { return y % q; }));
  });
  check_writes(encode(fitting, D), [&](auto bytes) { ntt::pack<D>(bytes, Poly::from(fitting)); });
}

template <class R, unsigned D>
void check_compression(Random& random) {
  using Poly = ntt::Poly<R>;
  constexpr Wide q = modulus<R>;
  CAPTURE(R::modulus, R::degree, D);
  const Residues fields = below(Wide{1} << D, R::degree, random);
  REQUIRE(held(ntt::decompress<Poly, D>(encode(fields, D))) ==
          each(fields, [](Wide y) { return (q * y + (Wide{1} << (D - 1))) >> D; }));
  // Next to each place where the result steps, and anywhere.
  const Residues steps =
      each(fields, [&](Wide y) { return (((q * y + q / 2) >> D) + q + random.below(3) - 1) % q; });
  for (const Residues& a : {steps, below(q, R::degree, random)}) {
    const Residues wanted = each(a, [](Wide c) { return ((c << D) + q / 2) / q % (Wide{1} << D); });
    check_writes(encode(wanted, D), [&](auto bytes) { ntt::compress<D>(bytes, Poly::from(a)); });
  }
}

template <class R, unsigned Eta>
void check_binomial(Random& random) {
  CAPTURE(R::modulus, Eta);
  const Residues fields = below(Wide{1} << 2 * Eta, R::degree, random);
  const auto small = ntt::binomial<ntt::Small<R, Eta>>(encode(fields, 2 * Eta));
  for (std::size_t i = 0; i < R::degree; ++i)
    REQUIRE(small.centered(i) ==
            std::popcount(fields[i] & ((1ULL << Eta) - 1)) - std::popcount(fields[i] >> Eta));
}

template <class R, unsigned D>
void check_uniform(Random& random) {
  const Residues fields = below(Wide{1} << D, 8 * R::degree + 64, random);
  const Wide low = Wide{1} << std::bit_width(R::modulus - 1);
  Residues wanted = each(fields, [&](Wide y) { return y % low; });
  std::erase_if(wanted, [](std::uint64_t y) { return y >= modulus<R>; });
  wanted.resize(R::degree);
  between_guards(encode(fields, D), [&](std::span<const std::uint8_t> all) {
    for (const std::size_t piece :
         {std::size_t{1}, std::size_t{5}, std::size_t{168}, std::size_t{169}, all.size()}) {
      CAPTURE(R::modulus, D, piece);
      std::size_t used = 0;
      const auto next = [&] {
        return all.subspan(std::exchange(used, used + piece))
            .first(std::min(piece, all.size() + piece - used));
      };
      REQUIRE(held(ntt::uniform<ntt::Poly<R>, D>(next)) == wanted);
    }
  });
}

void on_each(auto check) {
  support::on_each_processor([&] {
    Random random(1);
    for (int round = 0; round < 4; ++round) check(random);
  });
}

using Short = ntt::Ring<12289, 41>;
using Long = ntt::Ring<1000000007, 21>;
using MlKem = ntt::Ring<3329, 256>;

TEST_CASE("Fields of every width up to 16 bits") {
  on_each([]<unsigned... Fewer>(std::integer_sequence<unsigned, Fewer...>) {
    return [](Random& random) { (check_width<Short, Fewer + 1>(random), ...); };
  }(std::make_integer_sequence<unsigned, 17>{}));
}

TEST_CASE("Fields of every width up to 32 bits") {
  on_each([]<unsigned... Fewer>(std::integer_sequence<unsigned, Fewer...>) {
    return [](Random& random) { (check_width<Long, Fewer + 1>(random), ...); };
  }(std::make_integer_sequence<unsigned, 33>{}));
}

TEST_CASE("Fields in rings with unusual moduli") {
  on_each([](Random& random) {
    check_width<ntt::Ring<2, 1>, 1>(random);
    check_width<ntt::Ring<8192, 16>, 13>(random);
    check_width<ntt::Ring<65536, 9>, 16>(random);
    check_width<Short, 64>(random);
    check_width<ntt::Ring<0xffffffff00000001, 9>, 63>(random);
    check_width<ntt::Ring<0xffffffff00000001, 9>, 64>(random);
    check_width<ntt::WrappingRing<9>, 64>(random);
  });
}

TEST_CASE("Compression rounds to the nearest, halves up") {
  on_each([](Random& random) {
    check_compression<MlKem, 1>(random);
    check_compression<MlKem, 4>(random);
    check_compression<MlKem, 11>(random);
    check_compression<Short, 13>(random);
    check_compression<ntt::Ring<100, 40>, 3>(random);
    check_compression<ntt::Ring<8192, 16>, 10>(random);
    check_compression<ntt::Ring<8192, 16>, 13>(random);
    check_compression<Long, 29>(random);
    check_compression<ntt::Ring<(1ULL << 61) - 1, 9>, 60>(random);
    check_compression<ntt::Ring<0xffffffff00000001, 9>, 63>(random);
    check_compression<ntt::WrappingRing<9>, 63>(random);
  });
}

TEST_CASE("Binomial sampling counts ones") {
  on_each([](Random& random) {
    check_binomial<MlKem, 1>(random);
    check_binomial<MlKem, 2>(random);
    check_binomial<MlKem, 3>(random);
    check_binomial<Short, 5>(random);
    check_binomial<Short, 8>(random);
    check_binomial<Short, 16>(random);
    check_binomial<Long, 7>(random);
    check_binomial<Long, 32>(random);
  });
}

TEST_CASE("Uniform sampling keeps the residues of a stream, however it is cut") {
  on_each([](Random& random) {
    check_uniform<MlKem, 12>(random);
    check_uniform<Short, 16>(random);
    check_uniform<ntt::Ring<8380417, 256>, 24>(random);
    check_uniform<ntt::Ring<3, 5>, 2>(random);
    check_uniform<Short, 21>(random);
    check_uniform<ntt::WrappingRing<9>, 64>(random);
  });
  CHECK_THROWS_AS((ntt::uniform<ntt::Poly<MlKem>, 12>([] { return Bytes(); })), ntt::Error);
}

TEST_CASE("A top counts down from itself, and what does not fit is refused with nothing written") {
  using Poly = ntt::Poly<Short>;
  on_each([](Random& random) {
    const Residues fields = below(16, Short::degree, random);
    const Poly a = ntt::unpack<Poly, 4>(encode(fields, 4), 7);
    REQUIRE(held(a) == each(fields, [](Wide y) { return (Short::modulus + 7 - y) % Short::modulus; }));
    check_writes(encode(fields, 4), [&](auto bytes) { ntt::pack<4>(bytes, a, 7); });
    check_writes(encode(fields, 4),
                 [&](auto bytes) { ntt::pack<4>(bytes, ntt::Small<Short, 8>::from(a), 7); });
  });
  Bytes bytes(ntt::packed_size<std::array<Poly, 2>, 4>, 0xa5);
  const Bytes before = bytes;
  for (const int number : {8, -9})
    CHECK_THROWS_AS(ntt::pack<4>(bytes, std::array{Poly{}, Poly{number}}, 7), ntt::Error);
  for (const int number : {16, -1})
    CHECK_THROWS_AS(ntt::pack<4>(bytes, std::array{Poly{}, Poly{number}}), ntt::Error);
  CHECK_THROWS_AS(ntt::pack<4>(bytes, std::array<Poly, 2>{}, 7000), ntt::Error);
  CHECK_THROWS_AS(ntt::pack<4>(bytes, Poly{}), ntt::Error);
  CHECK(bytes == before);
  // 2 - 3 is no field, though it is 6 modulo 7.
  CHECK_THROWS_AS(ntt::pack<8>(std::array<std::byte, 1>{}, ntt::Poly<ntt::Ring<7, 1>>{3}, 2), ntt::Error);
}

TEST_CASE("A spectrum stands for its standard values, and an array for its entries") {
  using Spectrum = ntt::Spectrum<MlKem>;
  on_each([](Random& random) {
    const Spectrum plain = ntt::forward(ntt::Poly<MlKem>::from(below(3329, 256, random)));
    for (const Spectrum& second : {-plain, plain * plain}) {
      const std::array<std::array<Spectrum, 2>, 1> matrix{{{plain, second}}};
      Residues values = support::widen(plain.values());
      std::ranges::copy(second.values(), std::back_inserter(values));
      check_writes(encode(values, 12), [&](auto bytes) { ntt::pack<12>(bytes, matrix); });
      REQUIRE((ntt::unpack<std::array<Spectrum, 2>, 12>(encode(values, 12)) == matrix[0]));
    }
  });
}

}  // namespace
