// The single steps that ML-DSA's jobs are made of.
#include <ntt/ntt.hpp>
#include <ranges>

#include "jobs/job.hpp"
#include "jobs/operands.hpp"
#include "work.hpp"

namespace bench::dsa {
namespace {

using R = UnwipedRing<q, n>;
using Spectrum = ntt::Spectrum<R>;

struct BufferForward : StepOperands {
  void run() { ntt::forward<R>(a[0]); }
  [[nodiscard]] support::Residues result() const { return residues_of(q, a[0]); }
};

struct OnBuffers : StepOperands {
  alignas(64) Numbers out;

  [[nodiscard]] support::Residues result() const { return residues_of(q, out); }
};

struct BufferPointwise : OnBuffers {
  void run() { ntt::multiply_values<R>(out, a[0], b[0]); }
};

struct BufferDot : OnBuffers {
  void run() {
    ntt::multiply_values<R>(out, a[0], b[0]);
    for (std::size_t i = 1; i < l; ++i) ntt::multiply_add_values<R>(out, a[i], b[i]);
  }
};

struct DotValues : OnBuffers {
  void run() {
    const auto promised = std::views::transform([](const Numbers& values) { return ntt::reduced(values); });
    ntt::dot_values<R>(out, a | promised, b | promised);
  }
};

/// The result is built in place, as a new variable would be, so that no copy is timed.
template <class Result>
struct Building : StepOperands {
  Result out;

  void build(auto make) { new (&out) Result(make()); }
  [[nodiscard]] support::Residues result() const { return residues_of(q, out); }
};

struct OnSpectra : Building<Spectrum> {
  std::array<Spectrum, l> u = array_of<l>([this](std::size_t i) { return Spectrum::from_values(a[i]); });
  std::array<Spectrum, l> v = array_of<l>([this](std::size_t i) { return Spectrum::from_values(b[i]); });
};

struct Pointwise : OnSpectra {
  void run() {
    build([this] { return u[0] * v[0]; });
  }
};

struct Dot : OnSpectra {
  void run() {
    build([this] { return ntt::dot(u, v); });
  }
};

struct SmallProduct : Building<ntt::Poly<R>> {
  ntt::Small<R, 1> challenge = ntt::Small<R, 1>::from(c);
  ntt::Small<R, eta> secret = ntt::Small<R, eta>::from(s);

  void run() {
    build([this] { return challenge * secret; });
  }
};

const Rows rows([] {
  compare_job("mldsa/buffer-forward", {"ML-DSA forward on a buffer", start<BufferForward>},
              peer_job("mldsa/forward"), {1.2});
  compare_job("mldsa/buffer-pointwise", {"ML-DSA multiply_values", start<BufferPointwise>},
              peer_job("mldsa/pointwise"), {2.5});
  compare_job("mldsa/buffer-dot", {"ML-DSA row of five on buffers", start<BufferDot>}, peer_job("mldsa/dot"));
  compare_job("mldsa/dot-values", {"ML-DSA dot_values of five, reduced", start<DotValues>},
              peer_job("mldsa/dot"), {1.9});
  compare_job("mldsa/pointwise", {"ML-DSA Spectrum * Spectrum", start<Pointwise>},
              peer_job("mldsa/pointwise"), {1.1});
  compare_job("mldsa/dot", {"ML-DSA dot of five", start<Dot>}, peer_job("mldsa/dot"), {1.0});
  compare_job("mldsa/small", {"ML-DSA Small 1 * Small 4", start<SmallProduct>}, peer_job("mldsa/small"),
              {0.40});
});

}  // namespace
}  // namespace bench::dsa
