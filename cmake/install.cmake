# Headers, programs, static libraries, and the files by which CMake and pkg-config find those.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(DIRECTORY include/goral TYPE INCLUDE PATTERN editor.h EXCLUDE)
foreach(program goral_command goral-editor)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/goral)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
  OUTPUT_VARIABLE headers_from_libraries)

# Each library has its own export, so that a game which wants only the core needs no other package.
function(goral_install_library name pkg_name about requires flags)
  install(TARGETS goral_${name} EXPORT goral-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT goral-${name} NAMESPACE goral:: FILE ${name}.cmake DESTINATION ${package_folder})
  list(JOIN requires " " requires)
  string(REPLACE ">=" " >= " requires "${requires}")
  configure_file(cmake/goral.pc.in ${pkg_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pkg_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

goral_install_library(core goral-core "Scenes, animation and physics" "" "-lm -pthread")
if(NOT GORAL_CORE_ONLY)
  goral_install_library(assets goral-assets "Loading and saving"
    "goral-core;${GORAL_ASSETS_PACKAGES}" "")
  goral_install_library(goral goral "The whole engine" "goral-assets;${GORAL_PACKAGES}" -lgif)
endif()

configure_file(cmake/goral-config.cmake.in goral-config.cmake @ONLY)
write_basic_package_version_file(goral-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/goral-config.cmake ${PROJECT_BINARY_DIR}/goral-config-version.cmake
  DESTINATION ${package_folder})
