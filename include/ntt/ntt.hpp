// ntt: polynomial multiplication in any ring, in constant time, with overflow ruled out by the compiler.
#pragma once

#include "ntt/buffers.hpp"
#include "ntt/bytes.hpp"
#include "ntt/error.hpp"
#include "ntt/experiments.hpp"
#include "ntt/extern_ring.hpp"
#include "ntt/matrix.hpp"
#include "ntt/norm.hpp"
#include "ntt/options.hpp"
#include "ntt/poly.hpp"
#include "ntt/reciprocal.hpp"
#include "ntt/ring.hpp"
#include "ntt/spectrum.hpp"
#include "ntt/sum.hpp"
#include "ntt/symmetries.hpp"
#include "ntt/vectors.hpp"
#include "ntt/views.hpp"
