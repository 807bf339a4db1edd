# Install rules, the package files for CMake and pkg-config, and CPack. No installed file holds the
# prefix, so the tree may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/ntt)
set(pkgconfig_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)
set(for_any_processor ARCH_INDEPENDENT)

if(NTT_BUILD_COMPILED)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ntt)
  set(for_any_processor "")
  install(TARGETS ntt_compiled EXPORT ntt)

  file(RELATIVE_PATH library_pkgconfig_to_include
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM ntt_runtime PREPEND -l OUTPUT_VARIABLE runtime_flags)
  list(JOIN runtime_flags " " runtime_flags)
  configure_file(cmake/ntt-compiled.pc.in ntt-compiled.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/ntt-compiled.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

install(DIRECTORY include/ntt TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ntt)
install(TARGETS ntt EXPORT ntt INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT ntt NAMESPACE ntt:: FILE ntt-config.cmake DESTINATION ${package_dir})

write_basic_package_version_file(ntt-config-version.cmake COMPATIBILITY SameMinorVersion ${for_any_processor})
install(FILES ${PROJECT_BINARY_DIR}/ntt-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ntt.pc.in ntt.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ntt.pc DESTINATION ${pkgconfig_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME ntt-${PROJECT_VERSION})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build/")
  include(CPack)
endif()
