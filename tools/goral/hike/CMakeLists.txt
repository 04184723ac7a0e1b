# It needs only goral::core, so its tests run wherever those of the core do.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(goral_hike STATIC ${sources})
target_include_directories(goral_hike PUBLIC ..)
target_link_libraries(goral_hike PUBLIC goral::core)
goral_set_compiler_options(goral_hike)
