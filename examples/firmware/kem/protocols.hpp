// The protocols of examples/kem, with their default ring options. A build picks one by defining PROTOCOL, and
// compiles no other.
#pragma once

#include "kem/lac.hpp"
#include "kem/mlkem.hpp"
#include "kem/newhope.hpp"
#include "kem/ntru.hpp"
#include "kem/saber.hpp"

#ifndef PROTOCOL
#define PROTOCOL mlkem768
#endif

namespace kem::protocols {

using namespace ntt::schemes;

using mlkem512 = MlKem<MlKem512>;
using mlkem768 = MlKem<MlKem768>;
using mlkem1024 = MlKem<MlKem1024>;
using lightsaber = SaberKem<LightSaber>;
using saber = SaberKem<Saber>;
using firesaber = SaberKem<FireSaber>;
using ntruhps2048509 = NtruKem<NtruHps2048509>;
using ntruhps2048677 = NtruKem<NtruHps2048677>;
using ntruhrss701 = NtruKem<NtruHrss701>;
using ntruhps4096821 = NtruKem<NtruHps4096821>;
using lac128 = Lac128Kem;
using lac192 = Lac192Kem;
using lac256 = Lac256Kem;
using newhope_simple = newhope::NewHope<NewHope1024, newhope::Encryption>;

}  // namespace kem::protocols
