# The conformance suite, once for each back end. Every *.cmake in this folder adds its back ends.

# ntt_add_backend_program(<name> SOURCES <file>... [OPTIONS <flag>...] [COMPILER <program>]
#                      [EMULATOR <command>...] [CPU <x86 feature>...] [DEPENDS <file>...])
# makes the program backend_<name> and the test backends:<name>, or skips the test aloud where the compiler, the
# emulator or a feature is missing. With a COMPILER it is a cross build at -O2, whose OPTIONS serve both to
# compile and to link. The program's path is the emulator's last argument.
function(ntt_add_backend_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMPILER" "SOURCES;OPTIONS;EMULATOR;CPU;DEPENDS")
  set(programs ${arg_COMPILER})
  if(arg_EMULATOR)
    list(GET arg_EMULATOR 0 emulator)
    list(APPEND programs ${emulator})
  endif()
  ntt_find_missing("${programs}" "${arg_CPU}")
  if(missing)
    ntt_skip_test(backends:${name} "needs ${missing}")
    return()
  endif()

  if(arg_COMPILER)
    set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/backend_${name})
    set(objects "")
    foreach(source IN LISTS arg_SOURCES)
      cmake_path(ABSOLUTE_PATH source)
      cmake_path(GET source STEM stem)
      set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}_${stem}.o)
      add_custom_command(OUTPUT ${object}
        COMMAND ${arg_COMPILER} -std=c++20 -O2 ${NTT_WARNINGS} ${arg_OPTIONS} -I${PROJECT_SOURCE_DIR}/include
          -I${PROJECT_SOURCE_DIR}/tests -MD -MF ${object}.d -c ${source} -o ${object}
        DEPENDS ${source} DEPFILE ${object}.d COMMENT "Building ${stem} for ${name}" VERBATIM)
      list(APPEND objects ${object})
    endforeach()
    add_custom_command(OUTPUT ${program}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
      COMMAND ${arg_COMPILER} ${arg_OPTIONS} ${objects} -o ${program}
      DEPENDS ${objects} ${arg_DEPENDS} COMMENT "Linking backend_${name}" VERBATIM)
    add_custom_target(backend_${name} ALL DEPENDS ${program})
  else()
    ntt_add_program(backend_${name} SOURCES ${arg_SOURCES} LIBRARIES ntt_support OPTIONS ${arg_OPTIONS})
    set(program $<TARGET_FILE:backend_${name}>)
  endif()
  add_test(NAME backends:${name} COMMAND ${arg_EMULATOR} ${program})
  set_tests_properties(backends:${name} PROPERTIES LABELS ${ntt_label} TIMEOUT 600)
endfunction()

# ntt_add_backend(<name> ARCH <name in ntt::arch> BACKEND <what ntt::backend says> [DEFAULT]
#              <as for ntt_add_backend_program>)
# does that with the conformance suite, to which SOURCES adds. DEFAULT: a plain ring must get this back end.
function(ntt_add_backend name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "DEFAULT" "ARCH;BACKEND" "")
  set(macros -DNTT_BACKEND=${arg_ARCH} "-DNTT_BACKEND_NAME=\"${arg_BACKEND}\"")
  if(arg_DEFAULT)
    list(APPEND macros -DNTT_BACKEND_IS_DEFAULT)
  endif()
  ntt_add_backend_program(${name} ${arg_UNPARSED_ARGUMENTS}
    SOURCES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/conformance.cpp OPTIONS ${macros})
endfunction()

# Other tests run the default back ends. These two get a few rings here, and all of them below.
ntt_add_backend(swar_brief ARCH Swar BACKEND swar OPTIONS -O0 -DNTT_FEW_RINGS)
if(NTT_XSIMD_INCLUDE_DIR AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64|arm64")
  ntt_add_backend(simd_brief ARCH Simd BACKEND simd OPTIONS -O0 -DNTT_WITH_XSIMD -DNTT_FEW_RINGS)
  target_include_directories(backend_simd_brief SYSTEM PRIVATE ${NTT_XSIMD_INCLUDE_DIR})
else()
  ntt_skip_test(backends:simd_brief "needs xsimd, and x86-64 or AArch64")
endif()

ntt_wide_tests_follow()

ntt_add_backend(scalar ARCH Scalar BACKEND scalar OPTIONS -O1)
ntt_add_backend(avx2 ARCH Avx2 BACKEND avx2 DEFAULT CPU avx2 fma OPTIONS -DNTT_NO_AVX512)
ntt_add_backend(avx512 ARCH Avx512 BACKEND avx512 CPU avx2 fma OPTIONS -O1 ${NTT_EVERY_BACK_END})
ntt_add_backend(ifma ARCH Avx512 BACKEND avx512 CPU avx2 fma
  OPTIONS -O1 ${NTT_EVERY_BACK_END} -DNTT_FEW_RINGS -DNTT_BACKEND_HAS_IFMA)

file(GLOB lists CONFIGURE_DEPENDS *.cmake)
foreach(list IN LISTS lists)
  include(${list})
endforeach()
