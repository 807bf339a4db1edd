# The native half of the package polyntt. pip runs this, as pyproject.toml says.
cmake_minimum_required(VERSION 3.21)
project(polyntt LANGUAGES CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(NTT_BUILD_COMPILED ON)
add_subdirectory(.. ntt EXCLUDE_FROM_ALL)
target_compile_options(ntt_compiled PRIVATE -O2)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS native.cpp)
target_link_libraries(_native PRIVATE ntt::compiled)
install(TARGETS _native LIBRARY DESTINATION polyntt)
