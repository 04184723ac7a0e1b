# Headers, libraries, programs and their data, and the files for CMake and pkg-config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(DIRECTORY include/goral TYPE INCLUDE PATTERN editor.h EXCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(TARGET goral_command)
  set(written ${PROJECT_BINARY_DIR}/tools/goral)
  install(TARGETS goral_command)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/goral TYPE DATA)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
  install(FILES ${written}/goral.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${written}/goral.bash RENAME goral
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${written}/_goral DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${written}/goral.fish
    DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
if(TARGET goral-editor)
  install(TARGETS goral-editor)
endif()

# The build folder holds a CMake package too, so a game can use it as it would an installation.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/goral)
configure_file(cmake/goral-config.cmake.in goral-config.cmake @ONLY)
write_basic_package_version_file(goral-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/goral-config.cmake
  ${PROJECT_BINARY_DIR}/goral-config-version.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
  OUTPUT_VARIABLE headers_from_libraries)

# Each library has its own export, so that a game which wants only the core needs no other package.
function(goral_install_library name pkg_name about)
  cmake_parse_arguments(PARSE_ARGV 3 the "" "" "WITH;REQUIRES;FLAGS")
  install(TARGETS goral_${name} ${the_WITH} EXPORT goral-${name}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT goral-${name} NAMESPACE goral:: FILE ${name}.cmake
    DESTINATION ${package_folder}/targets)
  export(EXPORT goral-${name} NAMESPACE goral:: FILE ${PROJECT_BINARY_DIR}/targets/${name}.cmake)
  list(JOIN the_REQUIRES " " requires)
  string(REPLACE ">=" " >= " requires "${requires}")
  list(JOIN the_FLAGS " " flags)
  configure_file(cmake/goral.pc.in pkgconfig/${pkg_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${pkg_name}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# A library in both its forms.
function(goral_install_libraries name pkg_name about)
  goral_install_library(${name} ${pkg_name} ${about} ${ARGN})
  goral_install_library(${name}_shared ${pkg_name}-shared "${about}, as a shared library"
    FLAGS -l${pkg_name} -lm)
endfunction()

goral_install_libraries(core goral-core "Scenes, animation and physics"
  FLAGS -lgoral_core -lm -pthread)
if(NOT GORAL_CORE_ONLY)
  goral_install_libraries(assets goral-assets "Loading and saving"
    REQUIRES goral-core ${GORAL_ASSETS_PACKAGES} FLAGS -lgoral_assets)
  goral_install_libraries(goral goral "The whole engine"
    REQUIRES goral-assets ${GORAL_PACKAGES} FLAGS -lgoral_goral -lgif)
endif()
if(TARGET goral_editor)
  install(FILES include/goral/editor.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/goral)
  goral_install_library(editor goral-editor "The editor" WITH goral_edits
    REQUIRES goral ${GORAL_EDITOR_PACKAGES} FLAGS -lgoral_editor -lgoral_edits -lstdc++)
endif()
