#include "mlkem.hpp"

namespace kem {

std::vector<Kem> mlkem_family() {
  using namespace ntt::schemes;
  return {{"mlkem512", "ML-KEM-512", Steps::of<MlKem<MlKem512>>()},
          {"mlkem768", "ML-KEM-768", Steps::of<MlKem<MlKem768>>()},
          {"mlkem1024", "ML-KEM-1024", Steps::of<MlKem<MlKem1024>>()}};
}

}  // namespace kem
