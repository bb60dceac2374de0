# Install rules, and the CPack settings of the Debian package.

set(programs gloamd gloamctl gloam gloam-bots)
set(maintainer "The gloam maintainers <maintainers@gloam.invalid>")
install(TARGETS ${programs} DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/gloam PATTERN *.md EXCLUDE)
install(FILES gloam.sysusers DESTINATION lib/sysusers.d RENAME gloam.conf)

# The other files depend on the prefix or on program output, so they are generated at install time.
install(CODE "set(programs ${programs})
              set(build_directory \"${PROJECT_BINARY_DIR}\")
              set(version ${PROJECT_VERSION})
              set(maintainer \"${maintainer}\")
              set(has_web_client ${GLOAM_WEB})")
install(SCRIPT install.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "${maintainer}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer dungeon server for telnet")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Heroes share one dungeon. Each sees only what light shows them, and keeps
a map of their own. The package holds the server, its administration tool,
a terminal client and a load generator.")
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "systemd | systemd-standalone-sysusers | systemd-sysusers")
if(GLOAM_WEB)
  # libwebsockets loads its libuv loop as a plug-in, which dpkg-shlibdeps cannot see.
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libwebsockets-evlib-uv")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA CONFIGURE_DEPENDS debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
