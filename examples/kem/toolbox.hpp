// What the protocols take from examples/common.
#pragma once

#include "common/branchless.hpp"
#include "common/bytes.hpp"
#include "common/symmetric.hpp"

namespace kem {
using namespace examples;
}
