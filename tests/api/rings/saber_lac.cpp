// The rings of Saber and LAC.
#include "../subject.hpp"

using ntt::Ring;

const api::Rings rings({
    api::products_and_spectra<Ring<8192, 256>>(),
    api::small_products<Ring<8192, 256>, 5, 2>(),
    api::small_products<Ring<8192, 256>, 4, 3>(),
    api::small_products<Ring<8192, 256>, 3, 4>(),
    api::small_products<Ring<251, 512>, 1>(),
    api::small_products<Ring<251, 1024>, 1>(),
});
