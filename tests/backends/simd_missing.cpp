// Without xsimd, this must not compile.
#include <ntt/ntt.hpp>

int main() { return ntt::Ring<17, 8, ntt::arch::Simd>::modulus == 17 ? 0 : 1; }
