# Bare-metal, on the start-up code of examples/firmware. -O1 compiles sooner; the firmware runs at -O2.
set(firmware ${PROJECT_SOURCE_DIR}/examples/firmware)
ntt_add_backend(m4 ARCH CortexM4 BACKEND cortex-m4 DEFAULT
  COMPILER arm-none-eabi-g++
  SOURCES ${firmware}/start.cpp
  OPTIONS -O1 @${firmware}/flags.txt -T${firmware}/mps2-an386.ld
  DEPENDS ${firmware}/flags.txt ${firmware}/mps2-an386.ld
  EMULATOR qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -semihosting -kernel)
