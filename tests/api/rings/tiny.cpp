// Rings with a transform that are no larger than a vector.
#include "../subject.hpp"

using ntt::Cyclic, ntt::Ring;

const api::Rings rings({
    api::products_and_spectra<Ring<3, 1>>(),
    api::products<Ring<3, 1, Cyclic>>(),
    api::products<Ring<5, 2>>(),
    api::products_and_spectra<Ring<17, 4>>(),
    api::products_and_spectra<Ring<17, 4, Cyclic>>(),
    api::products<Ring<17, 8>>(),
    api::products_and_spectra<Ring<97, 16>>(),
    api::products<Ring<8380417, 2>>(),
    api::products_and_spectra<Ring<8380417, 8, Cyclic>>(),
    api::products<Ring<1125899906840833, 2>>(),
    api::products_and_spectra<Ring<4611686018427382913, 4>>(),
});
