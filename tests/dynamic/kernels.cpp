#include "kernels.hpp"

template class ntt::detail::RuntimeRing<ntt::detail::RuntimeArch>;
template class ntt::detail::Convolution<ntt::detail::RuntimeArch>;
