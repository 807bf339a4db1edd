#include "lac.hpp"

namespace kem {

std::vector<Kem> lac_family() {
  return {{"lac128", "LAC128", Steps::of<Lac128Kem>()},
          {"lac192", "LAC192", Steps::of<Lac192Kem>()},
          {"lac256", "LAC256", Steps::of<Lac256Kem>()}};
}

}  // namespace kem
