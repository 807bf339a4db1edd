// Each kind of build keeps its own record of the processor, so this file is built as the library is.
#undef NTT_NO_AVX512

#include <ntt/arch/x86/processor.hpp>

#include "peers.hpp"

bool bench::hold_library_to_avx2() {
#ifdef NTT_HAS_X86_VECTORS
  using namespace ntt::detail;
  x86_features = examine_processor() & (x86_examined | x86_avx2);
#endif
  return true;
}
