// A ring's planned products: on coefficients, and on transforms modulo helper primes.
#pragma once

#include "ntt/engine/calls.hpp"
#include "ntt/engine/diagnostics.hpp"
#include "ntt/kernel/good_basis.hpp"
#include "ntt/kernel/plain_transform.hpp"
#include "ntt/kernel/stored_values.hpp"
#include "ntt/kernel/toom_product.hpp"

NTT_DETAIL_BEGIN

template <class RingEngine, class Format>
using PlainTransformOf =
    PlainTransform<typename RingEngine::template Elementwise<FallbackArch>, RingEngine::q,
                   standard_factorization(RingEngine::shape), root_choice(RingEngine::shape, true), Format>;

/// Each takes sinks, and buffers of operands: the left ones row by row. With one row and one column, the
/// target may be an operand.
template <class RingEngine>
class ProductCalls {
  using Coefficient = typename RingEngine::Coefficient;
  static constexpr std::size_t n = RingEngine::n;

 public:
  /// Whether one set of transforms serves all kinds of operand.
  static constexpr bool shares = shares_transforms(RingEngine::template ring<typename RingEngine::Baseline>);

  template <class Arch, const Plan& ThePlan, class Target, class Left, class Right>
  static void run(const Target* targets, const Left* left, const Right* right) {
    static_assert(!ThePlan.error.refused(), "ntt: the ring's options leave no way to do this product.");
    constexpr const RingSpec& request = RingEngine::template ring<Arch>;
    if constexpr (ThePlan.method == Method::ntt) {
      using Stages = typename RingEngine::template StagesFor<Arch, ThePlan>;
      std::conditional_t<ThePlan.good, GoodBasis<Stages, RingEngine::template ring<Arch>, ThePlan>,
                         PlannedBasis<Stages, RingEngine::template ring<Arch>, ThePlan>>
          basis;
      multiply_matrix<ThePlan.shape, RingEngine::wiped>(basis, targets, left, right);
    } else if constexpr (ThePlan.method != Method::any) {
      using Product = ToomProduct<typename RingEngine::template Elementwise<Arch, ThePlan.single>,
                                  typename RingEngine::template VecFor<Arch, ThePlan>, request.q, request.n,
                                  request.quotient, ThePlan.toom>;
      Product::template multiply<ThePlan.product.rows, ThePlan.product.columns>(targets, left, right);
    }
  }

  /// On coefficients.
  template <ProductSpec Product>
  struct Multiply {
    using Result = void;
    template <class Target, class Left, class Right>
    static void run(const Target* targets, const Left* left, const Right* right) {
      RingEngine::template dispatch<typename RingEngine::template ForProduct<Product>>(
          [=]<class Arch>() {
            if constexpr (RingEngine::template is_plain<Arch>) {
              using Format = StoredValues<RingEngine::q, RingEngine::residues, 1>;
              SpectrumBasis<PlainTransformOf<RingEngine, Format>, Format, n, Product.columns, true> basis;
              multiply_matrix<MatrixShape{Product.rows, Product.columns}, RingEngine::wiped>(basis, targets,
                                                                                             left, right);
            } else {
              ProductCalls::run<Arch, RingEngine::template product_plan<Arch, Product>>(targets, left, right);
            }
          },
          typename RingEngine::Arches{});
    }
  };

  template <ProductSpec Product, class Target, class Left, class Right>
  static void multiply(const Target* targets, const Left* left, const Right* right) {
    constexpr const RingSpec& ring = RingEngine::template ring<typename RingEngine::Baseline>;
    if constexpr (outgrows_named_primes(ring, Product)) {
      static_cast<void>(
          sizeof(RefusePrimes<BoundReached<plain<integer_bound(ring.q, ring.n, Product).size()>()>,
                              PrimesReach<plain<reach_of(*ring.primes)>()>>));
    } else {
      call<RingEngine, Multiply<Product>>(targets, left, right);
    }
  }

  template <ProductSpec Product = ProductSpec{}, class Left, class Right>
  static void multiply_one(Coefficient* target, Left left, Right right) {
    const auto sink = into<RingEngine::residues>(target);
    multiply<Product>(&sink, &left, &right);
  }
};

NTT_DETAIL_END
