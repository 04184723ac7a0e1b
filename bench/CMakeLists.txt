find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_peers REQUIRED IMPORTED_TARGET sdl2 epoxy cglm)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(goral-bench ${sources})
target_link_libraries(goral-bench PRIVATE goral::goral PkgConfig::bench_peers)
set_target_properties(goral-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
goral_set_compiler_options(goral-bench)

set(cglm_options -O2)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND cglm_options -mavx2)
endif()
set_source_files_properties(math_cglm.c PROPERTIES COMPILE_OPTIONS "${cglm_options}")
