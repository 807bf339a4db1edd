# The examples, tests and benchmarks. Each part is on by default when its framework is installed, so
# that configuring and installing need nothing but a compiler.
find_package(Catch2 QUIET)
find_package(benchmark QUIET)
find_package(fmt QUIET)
find_package(Threads QUIET)
# Debian's xsimd package config asks for a library that does not exist, so look for the headers alone.
find_path(NTT_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp)

option(NTT_BUILD_EXAMPLES "Build the examples" ON)
option(NTT_BUILD_TESTS "Build the tests (needs Catch2 2 or 3)" ${Catch2_FOUND})
option(NTT_ALL_TESTS "Add the tests that need other compilers, emulators or a long time" OFF)
option(NTT_BUILD_BENCHMARKS "Offer the benchmark targets (needs Google Benchmark)" ${benchmark_FOUND})
option(NTT_WERROR "Treat warnings as errors" OFF)
set(NTT_SANITIZE "" CACHE STRING "Sanitizers for every target, as in address,undefined")
set(NTT_ONLY "" CACHE STRING "Configure only these folders, as in tests/api;examples/demo")
message(STATUS
  "ntt: examples ${NTT_BUILD_EXAMPLES}, tests ${NTT_BUILD_TESTS}, benchmarks ${NTT_BUILD_BENCHMARKS}")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 20)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NTT_SANITIZE)
  add_compile_options(-fsanitize=${NTT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${NTT_SANITIZE})
  # It was made before these options.
  get_directory_property(sanitizing COMPILE_OPTIONS)
  target_compile_options(ntt_compiled PRIVATE ${sanitizing})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Targets.cmake)
target_compile_options(ntt_compiled PRIVATE ${NTT_WARNINGS})

if(NTT_BUILD_TESTS)
  find_package(Catch2 REQUIRED)
  enable_testing()
  include(${CMAKE_CURRENT_LIST_DIR}/Tests.cmake)
endif()
if(NTT_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(NTT_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(NTT_BUILD_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_subdirectory(benchmarks)
endif()
if(NTT_FOR_TIDY)  # set by scripts/tidy
  include(${CMAKE_CURRENT_LIST_DIR}/Unbuilt.cmake)
endif()
