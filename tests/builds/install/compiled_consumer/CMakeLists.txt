# Somebody else's project on ntt::compiled, in C alone or with C++.
cmake_minimum_required(VERSION 3.21)
project(compiled_consumer C)
find_package(ntt REQUIRED)

add_executable(from_c from_c.c)
target_compile_options(from_c PRIVATE -std=c99 -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(from_c PRIVATE ntt::compiled)

if(WITH_CXX)
  enable_language(CXX)
  add_executable(from_cxx from_cxx.cpp)
  target_link_libraries(from_cxx PRIVATE ntt::compiled)
endif()
