// Our own work, from a file that is built without AVX-512.
#pragma once

#include "compare.hpp"

namespace bench::wide {

Loop convolution_on_avx2();

}  // namespace bench::wide
