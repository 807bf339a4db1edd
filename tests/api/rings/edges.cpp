// Primes on both sides of each size at which a faster kernel stops being safe.
#include "../subject.hpp"

using ntt::Ring;

const api::Rings rings({
    api::products<Ring<16001, 64>>(),
    api::products<Ring<17921, 64>>(),
    api::products<Ring<33409, 64>>(),
    api::products<Ring<65537, 64>>(),
    api::products<Ring<1073741441, 64>>(),
    api::products<Ring<1073741953, 64>>(),
    api::products<Ring<2147483777, 64>>(),
    api::products<Ring<4294967681, 64>>(),
    api::products<Ring<1125899906843009, 64>>(),
    api::products_and_spectra<Ring<32257, 64>>(),
    api::products<Ring<64513, 64>>(),
    api::products_and_spectra<Ring<2147483137, 64>>(),
    api::products<Ring<4294966657, 64>>(),
    api::products_and_spectra<Ring<1125899906840833, 64>>(),
    api::products_and_spectra<Ring<4611686018427382913, 64>>(),
});
