ntt_add_test(timing SOURCES status_test.cpp OPTIONS -O0)
# It defines a macro before it includes the library.
set_source_files_properties(status_test.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# `./dev ct` builds the probes itself, with many compilers and flags. This target shows them to clang-tidy.
file(GLOB probes CONFIGURE_DEPENDS *.cpp)
list(FILTER probes EXCLUDE REGEX "_test\\.cpp$")
add_library(ct_probes OBJECT EXCLUDE_FROM_ALL ${probes})
ntt_strict(ct_probes)
target_compile_definitions(ct_probes PRIVATE CT_BACKEND=Scalar)
target_link_libraries(ct_probes PRIVATE ntt_support)
