# The packed back end: portable on this machine, and with MIPS64r2 instructions in both byte orders.
ntt_add_backend(swar ARCH Swar BACKEND swar OPTIONS -O0)
ntt_add_backend_program(swar_ranges SOURCES packed.cpp OPTIONS -DNTT_BACKEND=Swar)

foreach(target mips64el mips64)
  set(${target} COMPILER ${target}-linux-gnuabi64-g++ OPTIONS -O1 -march=mips64r2 -static
    EMULATOR qemu-${target} -cpu MIPS64R2-generic)
endforeach()
ntt_add_backend(mips64el ARCH Mips64 BACKEND mips64 DEFAULT ${mips64el})
ntt_add_backend(mips64 ARCH Mips64 BACKEND mips64 DEFAULT ${mips64} OPTIONS -DNTT_FEW_RINGS)
ntt_add_backend_program(mips64_ranges SOURCES packed.cpp ${mips64} OPTIONS -DNTT_BACKEND=Mips64)
