#include "encoding.hpp"

NTT_COMPILE_RING(dsa::Ring);
