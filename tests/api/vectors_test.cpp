// The schemes' rings against public vectors, and against digests for when those are absent.
#include <algorithm>
#include <string>

#include "erased.hpp"
#include "support/catch.hpp"
#include "support/digest.hpp"
#include "support/residues.hpp"
#include "support/vectors.hpp"

namespace {

using support::Residues, support::Shape;

std::vector<api::Subject> subjects_in(Shape ring) {
  auto all = api::subjects();
  std::erase_if(all, [&](const api::Subject& subject) {
    return subject.ring.q != ring.q || subject.ring.n != ring.n || subject.ring.cyclic != ring.cyclic;
  });
  return all;
}

Residues in_natural_order(const Residues& values) {
  Residues out(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::size_t reversed = 0;
    for (std::size_t bit = 1; bit < values.size(); bit *= 2) reversed = 2 * reversed + (i / bit) % 2;
    out[reversed] = values[i];
  }
  return out;
}

/// Returns whether the subject has a product that takes this case's operands.
bool check_case(const api::Subject& subject, const support::Record& file, const std::string& index,
                bool natural_order) {
  const auto field = [&](const std::string& name) {
    return support::residues(file.integers(name + index), subject.ring.q);
  };
  Residues out(subject.ring.n);
  if (file.has("ntt_a" + index)) {
    for (const std::string name : {"a", "b"}) {
      subject.values(out, field(name));
      CHECK((natural_order ? in_natural_order(out) : out) == field("ntt_" + name));
    }
  }
  const bool fits = subject.rank == 1 && std::stoull(file.text("bound" + index)) <= subject.bound;
  const auto multiply = fits ? subject.matvec : subject.multiply;
  if (multiply == nullptr) return false;
  multiply(out, field("a"), field("b"));
  CHECK(out == field("ab"));
  return true;
}

}  // namespace

TEST_CASE("products and transforms equal the public vectors") {
  const std::string name = GENERATE("mlkem", "mldsa", "falcon512", "newhope1024", "saber", "lac128", "lac192",
                                    "lac256", "ntruhps2048509", "ntruhps2048677", "ntruhrss701",
                                    "ntruhps4096821", "ntruencrypt443", "ntruencrypt743");
  for (const auto& file : support::read_vectors("rings/" + name + ".txt")) {
    const Shape ring{std::stoull(file.text("q")), std::stoul(file.text("n")), file.integer("wrap") == 1};
    for (int index = 0; index < file.integer("cases"); ++index) {
      CAPTURE(name, index);
      int products = 0;
      for (const api::Subject& subject : subjects_in(ring)) {
        INFO(api::describe(subject));
        products += check_case(subject, file, std::to_string(index), name == "newhope1024") ? 1 : 0;
      }
      CHECK(products > 0);
    }
  }
}

// The standard transform is a stored format. These digests were computed apart from the library, from
// the definition, for the polynomial whose coefficient i is i^3 + 7.
TEST_CASE("the standard transform keeps its digests") {
  struct Pin {
    Shape ring;
    std::uint64_t digest;
  };
  const Pin pins[] = {
      {{3329, 256}, 0xef24fd96c5237f64},
      {{8380417, 256}, 0xa141aef2b64b67cb},
      {{12289, 512}, 0xc2db970c66ce8884},
      {{12289, 1024}, 0x9f7520fbc44281a9},
  };
  for (const auto& [ring, digest] : pins) {
    Residues a(ring.n), values(ring.n);
    for (std::uint64_t i = 0; i < ring.n; ++i) a[i] = (i * i * i + 7) % ring.q;
    const auto matching = subjects_in(ring);
    REQUIRE_FALSE(matching.empty());
    for (const api::Subject& subject : matching) {
      INFO(api::describe(subject));
      subject.values(values, a);
      CHECK(support::digest(values) == digest);
    }
  }
}

TEST_CASE("every constant ML-KEM spectrum survives a sum and the inverse transform") {
  const api::Subject subject = subjects_in({3329, 256}).at(0);
  Residues out(256), expected(256);
  for (const int terms : {1, 4, 11}) {
    for (std::uint64_t constant = 0; constant < 3329; ++constant) {
      subject.sum_of_values(out, Residues(256, constant), terms);
      expected[0] = expected[1] = constant * static_cast<std::uint64_t>(terms) % 3329;
      if (out != expected) FAIL(terms << " spectra of " << constant);
    }
  }
  subject.sum_of_values(out, Residues(256, 3328), 4);
  CHECK(Residues(out.begin(), out.begin() + 3) == Residues{3325, 3325, 0});
}

TEST_CASE("the transforms of monomials are those of FIPS 203 and FIPS 204") {
  const auto start_of_transform = [](std::uint64_t q, std::size_t power, std::size_t count) {
    Residues monomial(256), values(256);
    monomial[power] = 1;
    subjects_in({q, 256}).at(0).values(values, monomial);
    values.resize(count);
    return values;
  };
  CHECK(start_of_transform(3329, 2, 5) == Residues{17, 0, 3312, 0, 2761});
  CHECK(start_of_transform(8380417, 1, 3) == Residues{1753, 8378664, 6444997});
}

TEST_CASE("the lift of Saber's operands is centred") {
  const auto all = subjects_in({8192, 256});
  const auto saber =
      std::find_if(all.begin(), all.end(), [](const auto& subject) { return subject.rank == 3; });
  REQUIRE(saber != all.end());
  Residues out(3 * 256);
  saber->matvec(out, Residues(9 * 256, 8191), Residues(3 * 256, 4));
  CHECK(Residues{out[0], out[1], out[255]} == Residues{3048, 3024, 5120});
}
