# The edits are plain C, in a library that needs no window.
file(GLOB sources CONFIGURE_DEPENDS edits/*.c)
add_library(goral_edits STATIC ${sources})
target_include_directories(goral_edits PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(goral_edits PUBLIC goral::assets PkgConfig::goral_assets_packages)
goral_set_compiler_options(goral_edits)

find_package(PkgConfig REQUIRED)
enable_language(CXX)
pkg_check_modules(goral_editor_packages REQUIRED IMPORTED_TARGET GLOBAL ${GORAL_EDITOR_PACKAGES})

file(GLOB sources CONFIGURE_DEPENDS shell/*.c sprite/*.c scene/*.c)
add_library(goral_editor STATIC ${sources} $<TARGET_OBJECTS:goral_widgets>)
goral_publish_library(editor static)
target_link_libraries(goral_editor PUBLIC goral::goral
  PRIVATE goral_edits PkgConfig::goral_editor_packages PkgConfig::goral_packages
          ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
goral_set_compiler_options(goral_editor)

add_library(goral_widgets OBJECT shell/widgets.cpp)
target_link_libraries(goral_widgets PRIVATE
  goral::core PkgConfig::goral_editor_packages PkgConfig::goral_packages)
target_compile_features(goral_widgets PRIVATE cxx_std_17)
target_compile_options(goral_widgets PRIVATE -Wall -Wextra -Wconversion -Wshadow
  $<$<BOOL:${GORAL_WARNINGS_AS_ERRORS}>:-Werror>)

if(NOT GORAL_BUILD_PROGRAMS)
  return()
endif()
add_executable(goral-editor main.c)
target_link_libraries(goral-editor PRIVATE goral::editor)
goral_set_compiler_options(goral-editor)
set_target_properties(goral-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
