//! Peers at the processor's full vector width, behind a C ABI. See symbols.hpp for the contracts.
#![allow(clippy::missing_safety_doc)]

mod plonky3;
mod tfhe;

fn into_raw<T>(value: Option<T>) -> *mut T {
    value.map_or(std::ptr::null_mut(), |v| Box::into_raw(Box::new(v)))
}

/// The width in bits of the vectors that this archive was built for.
#[no_mangle]
pub extern "C" fn wide_vector_bits() -> u32 {
    if cfg!(target_feature = "avx512f") {
        512
    } else if cfg!(target_feature = "avx2") {
        256
    } else {
        128
    }
}

#[no_mangle]
pub extern "C" fn wide_has_ifma() -> bool {
    tfhe_ntt::native64::Plan52::is_available()
}
