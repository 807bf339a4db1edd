cmake_minimum_required(VERSION 3.21)
project(ntt VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Number theoretic transforms and polynomial products, in constant time")

add_library(ntt INTERFACE)
add_library(ntt::ntt ALIAS ntt)
target_compile_features(ntt INTERFACE cxx_std_20)
target_include_directories(ntt INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

# DynamicRing and convolve, compiled once. The project's own programs use it whether it is installed or not.
option(NTT_BUILD_COMPILED "Add the library ntt::compiled, which BUILD_SHARED_LIBS makes shared" OFF)
if(NTT_BUILD_COMPILED OR PROJECT_IS_TOP_LEVEL)
  include(cmake/Compiled.cmake)
endif()

option(NTT_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
if(NTT_INSTALL)
  include(cmake/Install.cmake)
endif()

# A project that embeds ntt gets the target above and nothing else.
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Develop.cmake)
endif()
