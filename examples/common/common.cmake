# What the examples share, whichever of them NTT_ONLY picks.
find_package(OpenSSL 3 QUIET COMPONENTS Crypto)
find_package(CLI11 QUIET)

if(TARGET CLI11::CLI11)
  add_library(example_command_line INTERFACE)
  target_include_directories(example_command_line INTERFACE .)
  target_link_libraries(example_command_line INTERFACE CLI11::CLI11)
endif()

if(TARGET OpenSSL::Crypto AND TARGET fmt::fmt)
  add_library(example_bytes STATIC EXCLUDE_FROM_ALL common/bytes.cpp common/hex.cpp common/symmetric.cpp)
  ntt_strict(example_bytes)
  target_compile_options(example_bytes PRIVATE $<$<CONFIG:Release>:-O2>)
  target_include_directories(example_bytes PUBLIC .)
  target_link_libraries(example_bytes PRIVATE OpenSSL::Crypto fmt::fmt)
endif()
