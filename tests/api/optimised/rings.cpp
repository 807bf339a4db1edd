#include "rings.hpp"

NTT_COMPILE_RING(MlKemRing);
NTT_COMPILE_RING(MlDsaRing);
NTT_COMPILE_RING(FalconRing);
