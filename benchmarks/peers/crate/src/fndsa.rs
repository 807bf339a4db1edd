//! C ABI around fn-dsa's AVX2 kernels for q = 12289; declared in `symbols.hpp`.
//!
//! Safety, for every function: each buffer holds `1 << logn` words and overlaps no other buffer.
#![allow(clippy::missing_safety_doc)]

use core::slice::{from_raw_parts, from_raw_parts_mut};
use fn_dsa_comm::mq_avx2;

macro_rules! export_in_place {
    ($name:ident, $kernel:ident) => {
        #[no_mangle]
        pub unsafe extern "C" fn $name(logn: u32, a: *mut u16) {
            mq_avx2::$kernel(logn, from_raw_parts_mut(a, 1usize << logn));
        }
    };
}

export_in_place!(fndsa_to_int, mqpoly_ext_to_int);
export_in_place!(fndsa_to_ext, mqpoly_int_to_ext);
export_in_place!(fndsa_ntt, mqpoly_int_to_NTT);
export_in_place!(fndsa_intt, mqpoly_NTT_to_int);

#[no_mangle]
pub unsafe extern "C" fn fndsa_mul(logn: u32, a: *mut u16, b: *const u16) {
    let n = 1usize << logn;
    mq_avx2::mqpoly_mul_ntt(logn, from_raw_parts_mut(a, n), from_raw_parts(b, n));
}
