# Scripts build these files, mostly for other processors. The targets here only tell clang-tidy their flags.

# ntt_list_unbuilt(<name> FILES <glob>... [OPTIONS <flag>...])
function(ntt_list_unbuilt name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;OPTIONS")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FILES})
  add_library(unbuilt_${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  ntt_strict(unbuilt_${name})
  target_link_libraries(unbuilt_${name} PRIVATE ntt_support)
  target_include_directories(unbuilt_${name} PRIVATE examples examples/firmware benchmarks/peers benchmarks/support)
  target_compile_options(unbuilt_${name} PRIVATE ${arg_OPTIONS})
endfunction()

ntt_list_unbuilt(compile FILES benchmarks/library/compile/*.cpp OPTIONS -DRING=17,4)
ntt_list_unbuilt(peers FILES benchmarks/peers/peers.cpp benchmarks/peers/jobs/*.cpp benchmarks/wide/tfhe_steps.cpp)
ntt_list_unbuilt(mips64 FILES benchmarks/emulated/mips64/*.cpp OPTIONS --target=mips64el-linux-gnuabi64 -march=mips64r2)
ntt_list_unbuilt(neon FILES benchmarks/emulated/neon/*.cpp OPTIONS --target=aarch64-linux-gnu)
# clang does not find newlib, so the Cortex-M4's programs are read as this machine's.
ntt_list_unbuilt(m4 FILES benchmarks/emulated/m4/*.cpp OPTIONS "-DROW=Forward<UnwipedRing<3329, 256>>")
ntt_list_unbuilt(firmware FILES examples/firmware/main.cpp examples/firmware/kem/*.cpp OPTIONS -DPROTOCOL=mlkem512)
