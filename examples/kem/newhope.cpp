#include "newhope.hpp"

namespace kem {

std::vector<Kem> newhope_family() {
  using namespace newhope;
  using ntt::schemes::NewHope1024;
  using KRed = NewHope1024::With<ntt::reduce::KRed>;
  using Montgomery = NewHope1024::With<ntt::reduce::Montgomery>;
  const std::string title = "NewHope (USENIX 2016)";
  return {{"newhope", title, Steps::of<NewHope<NewHope1024, Reconciliation>>()},
          {"newhope-kred", title, Steps::of<NewHope<KRed, Reconciliation>>()},
          {"newhope-montgomery", title, Steps::of<NewHope<Montgomery, Reconciliation>>()},
          {"newhope-simple", "NewHope-Simple", Steps::of<NewHope<NewHope1024, Encryption>>()}};
}

}  // namespace kem
