include(common/common.cmake)
ntt_add_subdirectories()
