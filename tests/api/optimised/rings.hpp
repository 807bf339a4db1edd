// The schemes' rings that have a transform. rings.cpp compiles them.
#pragma once

#include <ntt/ntt.hpp>

using MlKemRing = ntt::Ring<3329, 256>;
using MlDsaRing = ntt::Ring<8380417, 256>;
using FalconRing = ntt::Ring<12289, 1024>;

NTT_EXTERN_RING(MlKemRing);
NTT_EXTERN_RING(MlDsaRing);
NTT_EXTERN_RING(ntt::Ring<12289, 1024>);
