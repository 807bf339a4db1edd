// The reducers and butterflies that the planner takes only on request, or only on some back ends.
#include "rings.hpp"

namespace reduce = ntt::reduce;
using Twisted = ntt::Butterflies<ntt::GentlemanSande, ntt::CooleyTukey>;

CT_PROBE(barrett_eager, 0) {
  ct::multiply<ct::Ring<12289, 32, reduce::Barrett, ntt::Eager, ntt::Word<std::uint32_t>>>(secrets);
}
CT_PROBE(shoup_twisted, 0) { ct::multiply<ct::Ring<3329, 32, reduce::Shoup, Twisted>>(secrets); }
CT_PROBE(plantard, 0) { ct::multiply<ct::Ring<3329, 32, reduce::Plantard>>(secrets); }
CT_PROBE(kred, 0) { ct::multiply<ct::Ring<12289, 32, reduce::KRed>>(secrets); }
CT_PROBE(fermat, 0) { ct::multiply<ct::Ring<65537, 32, reduce::Fermat>>(secrets); }
