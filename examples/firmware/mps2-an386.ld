/* QEMU's mps2-an386. The sizes are those of a small microcontroller, so that a larger image does not link. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 1024K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 192K
}
ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.ARM.extab*) } > FLASH
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } > FLASH
  .init_array : ALIGN(4) {
    constructors_start = .;
    KEEP(*(SORT(.init_array*)))
    constructors_end = .;
  } > FLASH

  .data : ALIGN(8) { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
  data_image = LOADADDR(.data);
  .bss (NOLOAD) : ALIGN(8) { bss_start = .; *(.bss*) *(COMMON) bss_end = .; } > RAM

  end = .;  /* where the C library would start a heap */
  PROVIDE(__dso_handle = 0);  /* for static objects with destructors, which never run */
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
