// One piece of work on the Cortex-M4: ROW names it. Prints the stack that it took, and fails if it is wrong.
#include <array>
#include <ntt/ntt.hpp>

#include "board.hpp"
#include "jobs.hpp"
#include "operands.hpp"
#include "unwiped.hpp"

namespace {

template <class R, std::uint64_t Bound = 0, std::size_t Rows = 1, std::size_t Columns = 1,
          bool Centred = false>
struct Product {
  static constexpr std::uint64_t left_bound = Centred ? R::modulus / 2 : 0;
  std::array<std::array<Operand<R, left_bound>, Columns>, Rows> a;
  std::array<Operand<R, Bound>, Columns> b;
  std::array<ntt::Poly<R>, Rows> c;

  void prepare() {
    for (std::size_t j = 0; j < Columns; ++j) {
      b[j] = draw<R, Bound>();
      for (auto& row : a) row[j] = draw<R, left_bound>();
    }
  }
  void work() {
    if constexpr (Rows > 1) {
      build(c, [&] { return ntt::matvec(a, b); });
    } else if constexpr (Columns > 1) {
      build(c[0], [&] { return ntt::dot(a[0], b); });
    } else {
      build(c[0], [&] { return a[0][0] * b[0]; });
    }
  }
  [[nodiscard]] bool is_right() const {
    std::uint64_t sum = 0;
    for (std::size_t j = 0; j < Columns; ++j) sum += coefficient<R>(a.back()[j], b[j], R::degree / 3);
    return c.back()[R::degree / 3] == sum % R::modulus;
  }
};

template <class R>
struct Forward {
  ntt::Poly<R> a;
  ntt::Spectrum<R> spectrum;

  void prepare() { a = draw<R>(); }
  void work() {
    build(spectrum, [&] { return ntt::forward(a); });
  }
  [[nodiscard]] bool is_right() const { return ntt::inverse(spectrum) == a; }
};

template <class R>
struct Inverse : Forward<R> {
  ntt::Poly<R> back;

  void prepare() { this->spectrum = ntt::forward(this->a = draw<R>()); }
  void work() {
    build(back, [&] { return ntt::inverse(this->spectrum); });
  }
  [[nodiscard]] bool is_right() const { return back == this->a; }
};

namespace detail = ntt::detail;

/// The standard transform without its last step into [0, q), as a product and the assembly run it.
template <class R>
struct LazyForward : Forward<R> {
  using S = detail::EngineOf<R>;
  using Arch = typename S::Baseline;
  static constexpr const detail::Plan& plan = S::template spectrum_plan<Arch>;
  using Stages = typename S::template StagesFor<Arch, plan>;
  static constexpr detail::TransformSpec spec =
      place_reductions(plan.model, forward_spec(S::template ring<Arch>, plan, S::residues)).spec;

  std::array<typename Stages::Word, R::degree> values;

  void work() {
    Stages::template forward<0, spec>(detail::coefficients_of(this->a), values.data(), values.data());
  }
  [[nodiscard]] bool is_right() const {
    return ntt::inverse(ntt::Spectrum<R>::from_values(values)) == this->a;
  }
};

using bench::UnwipedRing;
using ntt::Cyclic, ntt::Layers, ntt::Primes;
using ntt::method::Good, ntt::method::Toom;

ROW row;

}  // namespace

/// measure.py counts from the first instruction of this to its return.
extern "C" [[gnu::noinline]] void work() { row.work(); }

int main() {
  row.prepare();
  board::print(board::stack_used_by(work));
  return row.is_right() ? 0 : 1;
}
