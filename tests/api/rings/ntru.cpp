// The rings of NTRU and NTRUEncrypt.
#include "../subject.hpp"

using ntt::Cyclic, ntt::Ring;

const api::Rings rings({
    api::small_products<Ring<2048, 509, Cyclic>, 1>(),
    api::small_products<Ring<2048, 677, Cyclic>, 1>(),
    api::small_products<Ring<8192, 701, Cyclic>, 1>(),
    api::small_products<Ring<4096, 821, Cyclic>, 1>(),
    api::small_products<Ring<2048, 443, Cyclic>, 1>(),
    api::products<Ring<2048, 509, Cyclic>>(),
    api::products<Ring<2048, 677, Cyclic>>(),
    api::products<Ring<8192, 701, Cyclic>>(),
    api::products<Ring<4096, 821, Cyclic>>(),
    api::products<Ring<2048, 443, Cyclic>>(),
    api::products<Ring<2048, 743, Cyclic>>(),
});
