// Rings with a transform, complete or not, up to n = 4096.
#include "../subject.hpp"

using ntt::Cyclic, ntt::Ring;

const api::Rings rings({
    api::products<Ring<3, 8>>(),
    api::products_and_spectra<Ring<17, 64>>(),
    api::products<Ring<257, 128>>(),
    api::products_and_spectra<Ring<3329, 1024>>(),
    api::products_and_spectra<Ring<3329, 256, Cyclic>>(),
    api::products<Ring<7681, 512>>(),
    api::products<Ring<12289, 4096>>(),
    api::products_and_spectra<Ring<1073479681, 4096>>(),
    api::products<Ring<193, 32>>(),
    api::products<Ring<769, 1024, Cyclic>>(),
    api::products<Ring<3137, 256>>(),
    api::products<Ring<40961, 2048>>(),
    api::products<Ring<65537, 1024, Cyclic>>(),
    api::products<Ring<8383489, 512>>(),
    api::products<Ring<2013265921, 128, Cyclic>>(),
    api::products<Ring<2147483647, 8>>(),
});
