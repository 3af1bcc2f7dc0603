# What `cmake --install` installs, and the Debian package that CPack makes of it.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tsat)

install(TARGETS tsat_cli)
install(TARGETS tsat EXPORT tsatTargets)
install(DIRECTORY api/tsat DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES docs/tsat.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

write_basic_package_version_file(tsatConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT tsatTargets NAMESPACE tsat:: DESTINATION ${package_dir})
install(FILES cmake/tsatConfig.cmake cmake/LinkedLibraries.cmake
              ${PROJECT_BINARY_DIR}/tsatConfigVersion.cmake
        DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tsat maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program needs only what dpkg-shlibdeps finds. Linking the library needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "coinor-libcbc-dev, libbz2-dev, libcadical-dev, liblzma-dev, libpugixml-dev, libutf8proc-dev, libzstd-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS graphviz)
include(CPack)
