file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(goral_command ${sources})
target_link_libraries(goral_command PRIVATE goral_hike goral::goral)
goral_set_compiler_options(goral_command)
set_target_properties(goral_command PROPERTIES
  OUTPUT_NAME goral RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
