#include "peer_jobs.hpp"

bench::JobSide bench::peer_job(const std::string& key) {
  PeerJobs jobs = mlkem_native_jobs();
  jobs.merge(mlkem_bytes_jobs());
  jobs.merge(dilithium_jobs());
  jobs.merge(tfhe_jobs());
  return jobs.at(key);
}
