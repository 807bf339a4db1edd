# The same few products under other flags, linkers' choices and targets.
set(here ${CMAKE_CURRENT_SOURCE_DIR})

function(add_program_test name)
  ntt_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ntt_support)
  ntt_add_command_test(builds:${name} ${name})
endfunction()

ntt_add_command_test(builds:layers ${here}/layers)
ntt_add_command_test(builds:extensions ${here}/extensions)
ntt_add_command_test(builds:file_names ${here}/file_names)

find_path(NTT_WINDOWS_INCLUDE_DIR windows.h PATHS /usr/share/mingw-w64/include)
if(NTT_WINDOWS_INCLUDE_DIR)
  set(windows --windows ${NTT_WINDOWS_INCLUDE_DIR})
else()
  ntt_skip_test(builds:macros:windows "it needs MinGW's headers; the best known macros are still tried")
endif()
if(fmt_FOUND)
  ntt_add_python_test(builds:macros ${here}/macros.py ${windows})
else()
  ntt_skip_test(builds:macros "it needs fmt")
endif()

set(bare -O0 -fno-exceptions -fno-rtti -DNDEBUG)
add_program_test(fail_by_default SOURCES no_exceptions.cpp OPTIONS ${bare})
add_program_test(fail_by_handler SOURCES no_exceptions.cpp OPTIONS ${bare} -DOWN_HANDLER)

# Never built: it puts every header in the compilation database, for clang-tidy.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_SOURCE_DIR}/include/ntt/*.hpp ${PROJECT_SOURCE_DIR}/include/ntt/schemes/*.hpp)
list(JOIN headers ">\n#include <" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "#include <${includes}>\n")
add_library(all_headers OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
ntt_strict(all_headers)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT NTT_SANITIZE)
  set(plain_x86 ON)
  ntt_add_python_test(builds:features ${here}/features.py)

  # The linker keeps the first copy of an inline function that it meets. The files before `main` never run.
  function(add_side name)
    add_library(side_${name} OBJECT linked_side.cpp)
    ntt_strict(side_${name})
    target_compile_options(side_${name} PRIVATE -O0 ${ARGN})
    set(sides ${sides} $<TARGET_OBJECTS:side_${name}> PARENT_SCOPE)
  endfunction()
  add_side(no_exceptions -fno-exceptions)
  add_side(vnni -march=x86-64-v4 -mavx512vnni)
  add_side(v4 -march=x86-64-v4)
  add_side(main -DWITH_MAIN)
  add_program_test(linked_last SOURCES ${sides})
  ntt_add_command_test(builds:disjoint ${here}/disjoint ${sides})
else()
  ntt_skip_test(builds:x86 "it needs an x86-64 build with no sanitizer")
endif()

ntt_wide_tests_follow()

ntt_add_command_test(builds:headers_alone ${here}/headers_alone)
ntt_add_command_test(builds:targets ${here}/targets)
ntt_add_command_test(builds:arm32 ${here}/arm32)

# How a vector crosses a call depends on what was inlined, and a mistake there miscomputes silently.
add_program_test(smoke_O0 SOURCES smoke.cpp OPTIONS -O0)
add_program_test(smoke_O2 SOURCES smoke.cpp OPTIONS -O2)
add_program_test(smoke_Os SOURCES smoke.cpp OPTIONS -Os)
add_program_test(smoke_no_inline SOURCES smoke.cpp OPTIONS -O2 -fno-inline)
add_program_test(smoke_fast_math SOURCES smoke.cpp OPTIONS -O3 -ffast-math)
foreach(level O0 O2 Os)
  ntt_add_nehalem_test(builds:smoke_${level}:without_avx2 smoke_${level})
endforeach()

if(NOT plain_x86)
  return()
endif()

ntt_add_command_test(builds:inlined ${here}/inlined $<TARGET_FILE:smoke_O2>)

# Values pass between files with and without -mavx2 or NTT_NO_AVX512, whichever the linker meets first.
add_library(mixed_main OBJECT mixed_main.cpp)
add_library(mixed_plain OBJECT mixed_side.cpp)
add_library(mixed_avx2 OBJECT mixed_side.cpp)
target_compile_options(mixed_avx2 PRIVATE -mavx2 -mfma -mbmi2)
add_library(mixed_narrow OBJECT mixed_side.cpp)
target_compile_definitions(mixed_narrow PRIVATE NTT_NO_AVX512)
foreach(part mixed_main mixed_plain mixed_avx2 mixed_narrow)
  ntt_strict(${part})
  target_compile_options(${part} PRIVATE -O0)
  target_link_libraries(${part} PRIVATE ntt_support)
endforeach()
set(main $<TARGET_OBJECTS:mixed_main>)
add_program_test(mixed_avx2_first SOURCES $<TARGET_OBJECTS:mixed_avx2> $<TARGET_OBJECTS:mixed_plain> ${main})
add_program_test(mixed_avx2_last SOURCES ${main} $<TARGET_OBJECTS:mixed_plain> $<TARGET_OBJECTS:mixed_avx2>)
add_program_test(mixed_no_avx512 SOURCES ${main} $<TARGET_OBJECTS:mixed_plain> $<TARGET_OBJECTS:mixed_narrow>)
foreach(order first last)
  ntt_add_nehalem_test(builds:mixed_avx2_${order}:without_avx2 mixed_avx2_${order})
endforeach()
