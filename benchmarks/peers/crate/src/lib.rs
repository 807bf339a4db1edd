//! Bundles the benchmark peers into one static library. `symbols.hpp` has the contracts.

// Naming a crate makes rustc put its C and assembly objects into the archive.
extern crate pqcrypto_mldsa;
extern crate pqcrypto_mlkem;
extern crate pqcrypto_ntru;
extern crate pqcrypto_ntruprime;
extern crate pqcrypto_saber;

mod fndsa;
mod tfhe;
