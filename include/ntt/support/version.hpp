// The library's namespace, which puts its version into every symbol.
#pragma once

/// Every header opens this, and never plain `ntt`. Two versions in one process then share no function, table
/// or type, and users still write `ntt::Ring`.
#define NTT_NAMESPACE ntt::inline v0_2
