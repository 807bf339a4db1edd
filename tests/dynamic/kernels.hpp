// DynamicRing and convolve, with their kernels compiled once, in kernels.cpp.
#pragma once

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>

extern template class ntt::detail::RuntimeRing<ntt::detail::RuntimeArch>;
extern template class ntt::detail::Convolution<ntt::detail::RuntimeArch>;
