// Takes the place of a C code base's ntt.c. It includes none of that code's headers, whose macros N and Q
// would collide with ours.
//
// The C code's product leaves a factor 2^-32, and its inverse takes that out. Neither does so here, which
// gives the same results wherever an inverse is applied to products, or to sums of them.
#include <cstdint>
#include <ntt/ntt.hpp>
#include <span>

// In the global namespace, a function could not be named ntt.
namespace drop_in {

using R = ntt::Ring<8380417, 256>;
using Output = std::span<std::int32_t, R::degree>;
using Input = std::span<const std::int32_t, R::degree>;

extern "C" void ntt(std::int32_t* a) noexcept { ::ntt::forward<R>(Output(a, R::degree)); }

extern "C" void pointwise_montgomery(std::int32_t* c, const std::int32_t* a, const std::int32_t* b) noexcept {
  ::ntt::multiply_values<R>(Output(c, R::degree), Input(a, R::degree), Input(b, R::degree));
}

/// The C code counts on signed results, well within (-q, q). With [0, q), a few keys in 10,000 would be
/// wrong.
extern "C" void invntt_tomont(std::int32_t* a) noexcept {
  Output coefficients(a, R::degree);
  ::ntt::inverse<R>(::ntt::centered(coefficients));
}

}  // namespace drop_in
