// The rings of ML-KEM, ML-DSA, Falcon and NewHope.
#include "../subject.hpp"

using ntt::Ring;

const api::Rings rings({
    api::products_and_spectra<Ring<3329, 256>>(),
    api::products_and_spectra<Ring<8380417, 256>>(),
    api::products_and_spectra<Ring<12289, 512>>(),
    api::products_and_spectra<Ring<12289, 1024>>(),
});
