#include "saber.hpp"

namespace kem {

std::vector<Kem> saber_family() {
  using namespace ntt::schemes;
  using ntt::method::Ntt, ntt::method::Toom;
  return {{"lightsaber", "LightSaber", Steps::of<SaberKem<LightSaber::With<Ntt>>>()},
          {"lightsaber-toom", "LightSaber", Steps::of<SaberKem<LightSaber::With<Toom>>>()},
          {"saber", "Saber", Steps::of<SaberKem<Saber::With<Ntt>>>()},
          {"saber-toom", "Saber", Steps::of<SaberKem<Saber::With<Toom>>>()},
          {"firesaber", "FireSaber", Steps::of<SaberKem<FireSaber::With<Ntt>>>()},
          {"firesaber-toom", "FireSaber", Steps::of<SaberKem<FireSaber::With<Toom>>>()}};
}

}  // namespace kem
