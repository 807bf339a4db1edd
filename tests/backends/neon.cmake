# AArch64: the conformance suite, and what only NEON has code of its own for.
set(aarch64 COMPILER aarch64-linux-gnu-g++ OPTIONS -static EMULATOR qemu-aarch64)
ntt_add_backend(neon ARCH Neon BACKEND neon DEFAULT ${aarch64})
ntt_add_backend_program(neon_calls SOURCES neon_calls.cpp ${aarch64} OPTIONS -O1)
