//! C ABI around tfhe-ntt's negacyclic plans; declared in `symbols.hpp`.
//!
//! Safety, for every function: `plan` comes from the matching `*_new`, and each
//! buffer holds exactly the plan's `n` words and overlaps no other buffer.
#![allow(clippy::missing_safety_doc)]

use std::slice::{from_raw_parts, from_raw_parts_mut};
use tfhe_ntt::{prime32, prime64};

fn into_raw<T>(plan: Option<T>) -> *mut T {
    plan.map_or(std::ptr::null_mut(), |p| Box::into_raw(Box::new(p)))
}

macro_rules! export_plan {
    ($plan:ty, $word:ty, $new:ident, $free:ident, $fwd:ident, $inv:ident, $mul:ident, $acc:ident, $norm:ident) => {
        #[no_mangle]
        pub extern "C" fn $new(n: usize, q: $word) -> *mut $plan {
            into_raw(<$plan>::try_new(n, q))
        }
        #[no_mangle]
        pub unsafe extern "C" fn $free(plan: *mut $plan) {
            if !plan.is_null() {
                drop(Box::from_raw(plan));
            }
        }
        #[no_mangle]
        pub unsafe extern "C" fn $fwd(plan: &$plan, a: *mut $word) {
            plan.fwd(from_raw_parts_mut(a, plan.ntt_size()));
        }
        #[no_mangle]
        pub unsafe extern "C" fn $inv(plan: &$plan, a: *mut $word) {
            plan.inv(from_raw_parts_mut(a, plan.ntt_size()));
        }
        #[no_mangle]
        pub unsafe extern "C" fn $mul(plan: &$plan, a: *mut $word, b: *const $word) {
            let n = plan.ntt_size();
            plan.mul_assign_normalize(from_raw_parts_mut(a, n), from_raw_parts(b, n));
        }
        #[no_mangle]
        pub unsafe extern "C" fn $acc(plan: &$plan, sum: *mut $word, a: *const $word, b: *const $word) {
            let n = plan.ntt_size();
            plan.mul_accumulate(from_raw_parts_mut(sum, n), from_raw_parts(a, n), from_raw_parts(b, n));
        }
        #[no_mangle]
        pub unsafe extern "C" fn $norm(plan: &$plan, a: *mut $word) {
            plan.normalize(from_raw_parts_mut(a, plan.ntt_size()));
        }
    };
}

export_plan!(
    prime32::Plan, u32, tfhe32_new, tfhe32_free, tfhe32_fwd, tfhe32_inv,
    tfhe32_mul_assign_normalize, tfhe32_mul_accumulate, tfhe32_normalize
);
export_plan!(
    prime64::Plan, u64, tfhe64_new, tfhe64_free, tfhe64_fwd, tfhe64_inv,
    tfhe64_mul_assign_normalize, tfhe64_mul_accumulate, tfhe64_normalize
);
