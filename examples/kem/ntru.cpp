#include "ntru.hpp"

namespace kem {
namespace {

template <class Scheme>
void add_set(std::vector<Kem>& kems, const std::string& name) {
  kems.push_back({name, name, Steps::of<NtruKem<typename Scheme::template With<ntt::method::Ntt>>>()});
  kems.push_back(
      {name + "-toom", name, Steps::of<NtruKem<typename Scheme::template With<ntt::method::Toom>>>()});
}

}  // namespace

std::vector<Kem> ntru_family() {
  using namespace ntt::schemes;
  std::vector<Kem> kems;
  add_set<NtruHps2048509>(kems, "ntruhps2048509");
  add_set<NtruHps2048677>(kems, "ntruhps2048677");
  add_set<NtruHps4096821>(kems, "ntruhps4096821");
  add_set<NtruHrss701>(kems, "ntruhrss701");
  return kems;
}

}  // namespace kem
