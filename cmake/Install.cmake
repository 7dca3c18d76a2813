# Install rules, and the Debian package made from them.

include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY INGLE_TARGETS)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ingle)
install(TARGETS ${libraries} EXPORT ingle)
install(EXPORT ingle NAMESPACE ingle:: FILE ingle-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(ingle-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/ingle-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY include/ingle TYPE INCLUDE)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)

# The pkg-config files find their prefix from where they lie, so an installed tree can be moved.
file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
foreach(part core formats display)
  if(NOT TARGET ingle-${part})
    continue()
  endif()
  get_target_property(name ingle-${part} OUTPUT_NAME)
  get_target_property(packages ingle-${part} INGLE_PACKAGES)
  get_target_property(libraries ingle-${part} INGLE_LIBRARIES)
  get_target_property(definitions ingle-${part} INGLE_DEFINITIONS)
  list(TRANSFORM definitions PREPEND " -D")
  list(JOIN definitions "" definitions)
  list(JOIN packages " " packages)
  list(TRANSFORM libraries PREPEND -l)
  list(JOIN libraries " " libraries)
  if(NOT part STREQUAL core)
    set(requires ingle)
  endif()
  configure_file(cmake/ingle.pc.in generated/${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/generated/${name}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(INGLE_COMMAND)
  install(TARGETS ingle)
endif()
if(INGLE_COMMAND AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET ingle POST_BUILD
                     BYPRODUCTS generated/ingle.1 generated/ingle.bash generated/_ingle
                     COMMAND ingle help man > generated/ingle.1
                     COMMAND ingle help bash > generated/ingle.bash
                     COMMAND ingle help zsh > generated/_ingle)
  install(FILES ${PROJECT_BINARY_DIR}/generated/ingle.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/generated/ingle.bash RENAME ingle
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  # Debian's zsh looks in site-functions only under /usr/local.
  install(CODE "
    set(folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\")
      set(folder vendor-completions)
    endif()
    file(INSTALL \"${PROJECT_BINARY_DIR}/generated/_ingle\"
         DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\")")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Ingle authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fire, colour cycling, titles and sprites in 8-bit colour")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The ingle command, with the C libraries and headers that it is built on.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
# pkg-config and the static libraries want the development files of what Ingle links.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libgles2, libegl1, libsdl${INGLE_SDL}-dev, libpng-dev, \
libgif-dev, libwebp-dev, libdeflate-dev, libzstd-dev, libjansson-dev, libexpat1-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk")
include(CPack)
