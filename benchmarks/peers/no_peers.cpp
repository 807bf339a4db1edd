#include "peers.hpp"

bench::Side bench::peer(const std::string&) { return {"nothing: the peers are not built", {}}; }
