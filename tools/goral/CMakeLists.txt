# The commands are a library, so that the man page and the completions come from their tables.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(goral_commands STATIC ${sources})
target_link_libraries(goral_commands PUBLIC goral_hike goral::goral)
goral_set_compiler_options(goral_commands)

add_executable(goral_command main.c)
target_link_libraries(goral_command PRIVATE goral_commands)
goral_set_compiler_options(goral_command)
set_target_properties(goral_command PROPERTIES
  OUTPUT_NAME goral RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Its data, which it finds from its own place, in the build folder as in an installation.
set(data ${PROJECT_BINARY_DIR}/share/goral)
configure_file(${PROJECT_SOURCE_DIR}/examples/assets/mannequin.glb ${data}/mannequin.glb COPYONLY)
file(GLOB_RECURSE starter CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} starter/*)
foreach(file IN LISTS starter)
  configure_file(${file} ${data}/${file} COPYONLY)
endforeach()

include(GNUInstallDirs)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/goral)
file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX})
set_property(SOURCE places.c PROPERTY COMPILE_DEFINITIONS
  BUILT_DATA="share/goral" INSTALLED_DATA="${to_data}" INSTALLED_PREFIX="${to_prefix}")

# Compiled here only so that it is held to the project's warnings and checks.
add_library(goral_starter OBJECT starter/main.c)
target_link_libraries(goral_starter PRIVATE goral::goral)
goral_set_compiler_options(goral_starter)

file(GLOB sources CONFIGURE_DEPENDS manual/*.c)
add_executable(goral_write_manual ${sources})
target_link_libraries(goral_write_manual PRIVATE goral_commands)
goral_set_compiler_options(goral_write_manual)
add_custom_command(OUTPUT goral.1 goral.bash _goral goral.fish
  COMMAND goral_write_manual DEPENDS goral_write_manual)
add_custom_target(goral_manual ALL DEPENDS goral.1)
