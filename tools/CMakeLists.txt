ntt_add_subdirectories()
