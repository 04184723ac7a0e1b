# What CPack needs to make one Debian package of a whole installation.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Goral contributors")
set(CPACK_PACKAGE_DESCRIPTION
  "Sprites that play exactly, characters that plant their feet on any ground, and
a world that rewinds bit for bit. This holds the static and shared libraries,
their headers, the goral command and the editor.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_layout.cmake)

# A game that links the static libraries needs what they were built with, and OpenGL to run.
file(STRINGS scripts/install-packages packages REGEX "^build ")
list(TRANSFORM packages REPLACE "^build ([^ ]+) .*" "\\1")
set(tools ${packages})
set(needed "^(lib|zlib|pkg-config)")
list(FILTER packages INCLUDE REGEX ${needed})
list(FILTER tools EXCLUDE REGEX ${needed})
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN tools ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)
