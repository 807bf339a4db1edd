// ML-DSA-65's ring work and its single steps, as Dilithium's AVX2 code in PQClean does them.
#include "operands.hpp"
#include "peer_jobs.hpp"
#include "symbols.hpp"

namespace bench::dsa {
namespace {

void forward(Numbers& a) { PQCLEAN_MLDSA65_AVX2_poly_ntt(a.data()); }
void inverse(Numbers& a) { PQCLEAN_MLDSA65_AVX2_poly_invntt_tomont(a.data()); }
void reduce(Numbers& a) { PQCLEAN_MLDSA65_AVX2_poly_reduce(a.data()); }
void make_positive(Numbers& a) { PQCLEAN_MLDSA65_AVX2_poly_caddq(a.data()); }
void add(Numbers& a, const Numbers& b) { PQCLEAN_MLDSA65_AVX2_poly_add(a.data(), a.data(), b.data()); }
void subtract(Numbers& a, const Numbers& b) { PQCLEAN_MLDSA65_AVX2_poly_sub(a.data(), a.data(), b.data()); }

void multiply(Numbers& out, const Numbers& a, const Numbers& b) {
  PQCLEAN_MLDSA65_AVX2_poly_pointwise_montgomery(out.data(), a.data(), b.data());
}

void dot(Numbers& out, const Row& a, const Row& b) {
  PQCLEAN_MLDSA65_AVX2_polyvecl_pointwise_acc_montgomery(out.data(), a[0].data(), b[0].data());
}

void reorder(Row& row) {
  for (Numbers& entry : row) PQCLEAN_MLDSA65_AVX2_poly_nttunpack(entry.data());
}

bool is_below(const Numbers& a, std::int32_t bound) {
  return PQCLEAN_MLDSA65_AVX2_poly_chknorm(a.data(), bound) == 0;
}

support::Residues standard_values(const Numbers& values) {
  return residues_of(q, in_standard_order(values, PQCLEAN_MLDSA65_AVX2_poly_nttunpack));
}

/// A pointwise product leaves a factor 2^-32.
support::Residues standard_product(const Numbers& values) {
  support::Residues residues = standard_values(values);
  for (std::uint64_t& value : residues) value = (value << 32) % q;
  return residues;
}

struct KeyGeneration : KeyOperands {
  alignas(64) Column t1;
  Column t0;

  void run() {
    for (Numbers& entry : s1) forward(entry);
    for (std::size_t i = 0; i < k; ++i) {
      reorder(a_hat[i]);
      dot(t1[i], a_hat[i], s1);
      inverse(t1[i]);
      add(t1[i], s2[i]);
      make_positive(t1[i]);
      PQCLEAN_MLDSA65_AVX2_poly_power2round(t1[i].data(), t0[i].data(), t1[i].data());
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, t1, t0); }
};

/// It runs to the end, as an accepted round does.
struct SigningRound : RoundOperands {
  alignas(64) Column w1;
  Column w0;
  Row y_hat;
  Numbers product;
  std::array<std::array<std::uint8_t, n>, k> places;  // of the hint's ones
  std::array<unsigned, k> ones;
  bool accepted;

  SigningRound() {
    for (Row& row : a_hat) reorder(row);
    for (Numbers& entry : s1) forward(entry);
    for (Numbers& entry : s2) forward(entry);
    for (Numbers& entry : t0) forward(entry);
  }

  const Numbers& times_c(const Numbers& values) {
    multiply(product, c, values);
    inverse(product);
    return product;
  }

  void run() {
    y_hat = y;
    for (Numbers& entry : y_hat) forward(entry);
    for (std::size_t i = 0; i < k; ++i) {
      dot(w1[i], a_hat[i], y_hat);
      inverse(w1[i]);
      make_positive(w1[i]);
      PQCLEAN_MLDSA65_AVX2_poly_decompose(w1[i].data(), w0[i].data(), w1[i].data());
    }

    forward(c);
    accepted = true;
    for (std::size_t i = 0; i < l; ++i) {
      add(y[i], times_c(s1[i]));  // which makes it z
      reduce(y[i]);
      accepted &= is_below(y[i], gamma1 - beta);
    }
    unsigned total = 0;
    for (std::size_t i = 0; i < k; ++i) {
      subtract(w0[i], times_c(s2[i]));
      reduce(w0[i]);
      accepted &= is_below(w0[i], gamma2 - beta);
      times_c(t0[i]);
      reduce(product);
      accepted &= is_below(product, gamma2);
      add(w0[i], product);
      ones[i] = PQCLEAN_MLDSA65_AVX2_poly_make_hint(places[i].data(), w0[i].data(), w1[i].data());
      total += ones[i];
    }
    accepted &= total <= omega;
  }

  [[nodiscard]] support::Residues result() const {
    if (!accepted) throw std::runtime_error("the peer rejects this round; choose another seed");
    Column hint{};
    for (std::size_t i = 0; i < k; ++i) {
      for (std::size_t j = 0; j < ones[i]; ++j) hint[i][places[i][j]] = 1;
    }
    return residues_of(q, w1, y, hint, accepted);
  }
};

/// With the standard's check of z.
struct Verification : VerificationOperands {
  alignas(64) Column w1;
  bool z_is_short;

  void run() {
    z_is_short = true;
    for (Numbers& entry : z) {
      z_is_short &= is_below(entry, gamma1 - beta);
      forward(entry);
    }
    forward(c);
    for (std::size_t i = 0; i < k; ++i) {
      reorder(a_hat[i]);
      dot(w1[i], a_hat[i], z);
      PQCLEAN_MLDSA65_AVX2_poly_shiftl(t1[i].data());
      forward(t1[i]);
      multiply(t1[i], c, t1[i]);
      subtract(w1[i], t1[i]);
      reduce(w1[i]);
      inverse(w1[i]);
      make_positive(w1[i]);
      PQCLEAN_MLDSA65_AVX2_poly_use_hint(w1[i].data(), w1[i].data(), hint[i].data());
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w1, z_is_short); }
};

struct Forward : StepOperands {
  void run() { forward(a[0]); }
  [[nodiscard]] support::Residues result() const { return standard_values(a[0]); }
};

struct OnValues : StepOperands {
  alignas(64) Numbers out;

  OnValues() {
    reorder(a);
    reorder(b);
  }
  [[nodiscard]] support::Residues result() const { return standard_product(out); }
};

struct Pointwise : OnValues {
  void run() { multiply(out, a[0], b[0]); }
};

struct Dot : OnValues {
  void run() { dot(out, a, b); }
};

struct SmallProduct : StepOperands {
  alignas(64) Numbers out;

  void run() {
    forward(c);
    forward(s);
    multiply(out, c, s);
    inverse(out);
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, out); }
};

}  // namespace
}  // namespace bench::dsa

bench::PeerJobs bench::dilithium_jobs() {
  const std::string peer = "Dilithium AVX2";
  return {{"mldsa/keys", {peer, start<dsa::KeyGeneration>}},
          {"mldsa/round", {peer, start<dsa::SigningRound>}},
          {"mldsa/verify", {peer, start<dsa::Verification>}},
          {"mldsa/forward", {peer, start<dsa::Forward>}},
          {"mldsa/pointwise", {peer, start<dsa::Pointwise>}},
          {"mldsa/dot", {peer, start<dsa::Dot>}},
          {"mldsa/small", {peer + ", a whole product", start<dsa::SmallProduct>}}};
}
