// What a build's flags allow: which vectors there are, and the processor's features as digits.
#pragma once

// -mgeneral-regs-only takes the vector registers away.
#if defined(__x86_64__) && defined(__SSE2__)
#define NTT_HAS_X86_VECTORS 1
#ifndef NTT_NO_AVX512
#define NTT_HAS_AVX512 1
#endif
#endif

#if defined(__AARCH64EL__) && defined(__ARM_NEON)
#define NTT_HAS_NEON 1
#endif

// NTT_BIT(M) is 1 where the macro M is defined as 1, and 0 elsewhere.
#define NTT_BIT_PROBE_1 ~,
#define NTT_BIT_SECOND(first, second, ...) second
#define NTT_BIT_SPLIT(probe) NTT_BIT_SECOND(probe 1, 0, ~)  // NOLINT(bugprone-macro-parentheses)
#define NTT_BIT_PASTE(value) NTT_BIT_SPLIT(NTT_BIT_PROBE_##value)
#define NTT_BIT(macro) NTT_BIT_PASTE(macro)

// NTT_JOIN makes one token of four.
#define NTT_JOIN_TOKENS(a, b, c, d) a##b##c##d
#define NTT_JOIN(a, b, c, d) NTT_JOIN_TOKENS(a, b, c, d)

// NTT_DIGIT makes a hexadecimal digit of four such bits. Every part of a tag starts with a numeral, so that
// no part is a name, which a program might have defined as a macro.
#define NTT_DIGIT_PASTE(a, b, c, d) NTT_DIGIT_##a##b##c##d
#define NTT_DIGIT_OF_BITS(a, b, c, d) NTT_DIGIT_PASTE(a, b, c, d)
#define NTT_DIGIT(a, b, c, d) NTT_DIGIT_OF_BITS(NTT_BIT(a), NTT_BIT(b), NTT_BIT(c), NTT_BIT(d))
#define NTT_DIGIT_0000 0
#define NTT_DIGIT_0001 1
#define NTT_DIGIT_0010 2
#define NTT_DIGIT_0011 3
#define NTT_DIGIT_0100 4
#define NTT_DIGIT_0101 5
#define NTT_DIGIT_0110 6
#define NTT_DIGIT_0111 7
#define NTT_DIGIT_1000 8
#define NTT_DIGIT_1001 9
#define NTT_DIGIT_1010 0A
#define NTT_DIGIT_1011 0B
#define NTT_DIGIT_1100 0C
#define NTT_DIGIT_1101 0D
#define NTT_DIGIT_1110 0E
#define NTT_DIGIT_1111 0F

// NTT_NUMBER is the part for a macro that holds a number.
#define NTT_NUMBER_TOKEN(number) number##_
#define NTT_NUMBER(macro) NTT_NUMBER_TOKEN(macro)

// NTT_FEATURES has a bit for every feature whose instructions a compiler may emit unasked. Those that only an
// intrinsic reaches are left out; tests/builds/features.py names them.
// clang-format off
#if defined(__x86_64__) || defined(__i386__)

#define NTT_X86_INTEGER NTT_JOIN( \
    NTT_DIGIT(__POPCNT__, __LZCNT__, __BMI__, __BMI2__), \
    NTT_DIGIT(__TBM__, __ADX__, __MOVBE__, __LAHF_SAHF__), \
    NTT_DIGIT(__CRC32__, __CMPCCXADD__, __RAOINT__, __GCC_HAVE_SYNC_COMPARE_AND_SWAP_16), \
    NTT_DIGIT(__PRFCHW__, __PREFETCHWT1__, __3dNOW__, __3dNOW_A__))
#define NTT_X86_SSE_AVX NTT_JOIN( \
    NTT_DIGIT(__MMX__, __SSE__, __SSE2__, __SSE3__), \
    NTT_DIGIT(__SSSE3__, __SSE4_1__, __SSE4_2__, __SSE4A__), \
    NTT_DIGIT(__AVX__, __AVX2__, __FMA__, __F16C__), \
    NTT_DIGIT(__FMA4__, __XOP__, __PCLMUL__, __VPCLMULQDQ__))
#define NTT_X86_AVX512 NTT_JOIN( \
    NTT_DIGIT(__AVX512F__, __AVX512BW__, __AVX512DQ__, __AVX512VL__), \
    NTT_DIGIT(__AVX512CD__, __AVX512IFMA__, __AVX512VBMI__, __AVX512VBMI2__), \
    NTT_DIGIT(__AVX512VNNI__, __AVX512BITALG__, __AVX512VPOPCNTDQ__, __EVEX512__), \
    NTT_DIGIT(__AVX512BF16__, __AVX512FP16__, __AVX512ER__, __AVX5124VNNIW__))
#define NTT_X86_RECENT NTT_JOIN( \
    NTT_DIGIT(__GFNI__, __AVXVNNI__, __AVXVNNIINT8__, __AVXVNNIINT16__), \
    NTT_DIGIT(__AVXIFMA__, __AVXNECONVERT__, __AVX10_2__, __APX_F__), \
    NTT_DIGIT(__EGPR__, __NDD__, __NF__, __CCMP__), \
    NTT_DIGIT(__CF__, __PPX__, __PUSH2POP2__, __ZU__))

// The digits are worked out anew at each of 200 uses, which would add 0.1 s to a compilation. So the usual
// ones are written out.
#if NTT_JOIN(0x, NTT_X86_AVX512, NTT_X86_RECENT, ) != 0
#define NTT_FEATURES NTT_JOIN(NTT_X86_INTEGER, NTT_X86_SSE_AVX, NTT_X86_AVX512, NTT_X86_RECENT)
#elif NTT_JOIN(0x, NTT_X86_INTEGER, NTT_X86_SSE_AVX, ) != 0x00000E000
#define NTT_FEATURES NTT_JOIN(NTT_X86_INTEGER, NTT_X86_SSE_AVX, , )
#else
#define NTT_FEATURES 00000E000
#endif

#elif defined(__aarch64__) || defined(__arm__)

// These macros hold numbers, which go in as they are.
#ifdef __ARM_FP
#define NTT_ARM_FP __ARM_FP
#else
#define NTT_ARM_FP 0
#endif
#ifdef __ARM_ARCH_ISA_THUMB
#define NTT_ARM_THUMB __ARM_ARCH_ISA_THUMB
#else
#define NTT_ARM_THUMB 0
#endif
#ifdef __ARM_FEATURE_LDREX
#define NTT_ARM_LDREX __ARM_FEATURE_LDREX
#else
#define NTT_ARM_LDREX 0
#endif
#ifdef __ARM_FEATURE_RCPC
#define NTT_ARM_RCPC __ARM_FEATURE_RCPC
#else
#define NTT_ARM_RCPC 0
#endif
#ifdef __ARM_FEATURE_MVE
#define NTT_ARM_MVE __ARM_FEATURE_MVE
#else
#define NTT_ARM_MVE 0
#endif
#ifdef __ARM_FEATURE_SVE_BITS
#define NTT_ARM_SVE_BITS __ARM_FEATURE_SVE_BITS
#else
#define NTT_ARM_SVE_BITS 0
#endif
#define NTT_ARM_NUMBERS NTT_JOIN( \
    NTT_JOIN(NTT_NUMBER(__ARM_ARCH), NTT_NUMBER(NTT_ARM_FP), NTT_NUMBER(NTT_ARM_THUMB), NTT_NUMBER(NTT_ARM_LDREX)), \
    NTT_NUMBER(NTT_ARM_RCPC), NTT_NUMBER(NTT_ARM_MVE), NTT_NUMBER(NTT_ARM_SVE_BITS))

// On 32-bit Arm, __FP_FAST_FMAF is all that g++'s -mgeneral-regs-only takes away.
#define NTT_ARM_SCALAR NTT_JOIN( \
    NTT_DIGIT(__ARM_ARCH_ISA_ARM, __ARM_FEATURE_UNALIGNED, __ARM_FEATURE_CLZ, __ARM_FEATURE_IDIV), \
    NTT_DIGIT(__ARM_FEATURE_DSP, __ARM_FEATURE_SAT, __ARM_FEATURE_SIMD32, __ARM_FEATURE_CRC32), \
    NTT_DIGIT(__ARM_FEATURE_ATOMICS, __ARM_FEATURE_MOPS, __ARM_FEATURE_CSSC, __ARM_FEATURE_PAUTH), \
    NTT_DIGIT(__FP_FAST_FMAF, __ARM_FEATURE_FMA, __ARM_FEATURE_FRINT, __ARM_FEATURE_JCVT))
#define NTT_ARM_NEON NTT_JOIN( \
    NTT_DIGIT(__ARM_NEON, __ARM_FEATURE_QRDMX, __ARM_FEATURE_DOTPROD, __ARM_FEATURE_MATMUL_INT8), \
    NTT_DIGIT(__ARM_FEATURE_COMPLEX, __ARM_FEATURE_SHA3, __ARM_FEATURE_AES, __ARM_FEATURE_BF16), \
    NTT_DIGIT(__ARM_FEATURE_FP16_SCALAR_ARITHMETIC, __ARM_FEATURE_FP16_VECTOR_ARITHMETIC, \
              __ARM_FEATURE_FP16_FML, __ARM_FEATURE_BF16_VECTOR_ARITHMETIC), \
    NTT_DIGIT(__ARM_FEATURE_NUMERIC_MAXMIN, __ARM_FEATURE_DIRECTED_ROUNDING, __IWMMXT__, __IWMMXT2__))
#define NTT_ARM_SVE NTT_JOIN( \
    NTT_DIGIT(__ARM_FEATURE_SVE, __ARM_FEATURE_SVE2, __ARM_FEATURE_SVE2p1, __ARM_FEATURE_SVE2_BITPERM), \
    NTT_DIGIT(__ARM_FEATURE_SVE_BF16, __ARM_FEATURE_SVE_MATMUL_INT8, __ARM_FEATURE_SME, __ARM_FEATURE_SME2), , )
#define NTT_FEATURES NTT_JOIN(NTT_ARM_NUMBERS, NTT_ARM_SCALAR, NTT_ARM_NEON, NTT_ARM_SVE)

#elif defined(__mips__)

#ifdef __mips_isa_rev
#define NTT_MIPS_RELEASE __mips_isa_rev
#else
#define NTT_MIPS_RELEASE 0
#endif
// Processors of one release add instructions that no feature's macro tells of.
#define NTT_MIPS_VENDORS NTT_JOIN( \
    NTT_DIGIT(__OCTEON__, _MIPS_ARCH_OCTEON2, _MIPS_ARCH_OCTEON3, _MIPS_ARCH_XLP), \
    NTT_DIGIT(__mips_loongson_mmi, __mips_loongson_ext, __mips_loongson_ext2, _MIPS_ARCH_LOONGSON2F), , )
#define NTT_MIPS_EXTENSIONS NTT_JOIN( \
    NTT_DIGIT(__mips_hard_float, __mips_single_float, __mips_paired_single_float, __mips3d), \
    NTT_DIGIT(__mips_msa, __mips_dsp, __mips_dspr2, __mips_smartmips), \
    NTT_DIGIT(__mips16, __mips_micromips, __mips_no_madd4, __mips_no_lxc1_sxc1), )
#define NTT_FEATURES NTT_JOIN(NTT_NUMBER(__mips), NTT_NUMBER(NTT_MIPS_RELEASE), NTT_MIPS_VENDORS, NTT_MIPS_EXTENSIONS)

#else
#define NTT_FEATURES 0
#endif
// clang-format on
