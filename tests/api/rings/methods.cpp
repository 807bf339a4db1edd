// Each method, when it is named.
#include "../subject.hpp"

using ntt::Cyclic, ntt::Ring;

const api::Rings rings({
    api::products<Ring<2048, 743, Cyclic, ntt::method::Toom>>(),
    api::products<Ring<2048, 743, Cyclic, ntt::method::Karatsuba>>(),
    api::products<Ring<2048, 107, Cyclic, ntt::method::Ntt>>(),
    api::products<Ring<8192, 256, ntt::method::Toom>>(),
    api::products<Ring<8192, 256, ntt::method::Schoolbook>>(),
    api::products<Ring<65536, 97, ntt::method::Karatsuba>>(),
    api::products<Ring<17, 5, Cyclic, ntt::method::Schoolbook>>(),
});
