// A file that makes every call of release 0.1 on one ring. measure.py defines RING, and ELSEWHERE
// for a ring that another file compiles.
#include <ntt/ntt.hpp>
#include <span>

using R = ntt::Ring<RING>;
#ifdef ELSEWHERE
NTT_EXTERN_RING(R);
#endif

using Poly = ntt::Poly<R>;
using Spectrum = ntt::Spectrum<R>;
template <class T>
using Pair = std::array<T, 2>;

Poly on_values(std::span<const int> numbers, const Pair<Pair<Spectrum>>& matrix, Pair<Poly>& vector) {
  const Poly a = Poly::from(numbers), b = -a * a + a * ntt::Small<R, 2>::from(numbers) - 3 * a;
  Spectrum sum = ntt::forward(b) * Spectrum::from_values(numbers);
  sum += ntt::dot(matrix[0], matrix[1]) - sum;
  vector = ntt::matvec_transposed(matrix, ntt::matvec(matrix, vector));
  return ntt::inverse(sum) + Poly::from(sum.values()) + ntt::reciprocal(b).value_or(a);
}

void on_buffers(std::span<int> a, std::span<int> b) {
  ntt::multiply<R>(a, a, b);
  ntt::forward<R>(a);
  ntt::multiply_values<R>(b, a, a);
  ntt::multiply_add_values<R>(b, a, a);
  ntt::inverse<R>(b);
}
