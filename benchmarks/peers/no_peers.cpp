#include "jobs/job.hpp"
#include "peers.hpp"

constexpr const char* nothing = "nothing: the peers are not built";

bench::Side bench::peer(const std::string&) { return {nothing, {}}; }
bench::JobSide bench::peer_job(const std::string&) { return {nothing}; }
