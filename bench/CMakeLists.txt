find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_peers REQUIRED IMPORTED_TARGET sdl2 epoxy cglm bullet)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(goral-bench ${sources})
target_link_libraries(goral-bench PRIVATE goral::goral PkgConfig::bench_peers)
set_target_properties(goral-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
goral_set_compiler_options(goral-bench)

# Each C++ peer is a library of its own, so that its options reach nothing else.
enable_language(CXX)
function(goral_add_peer name)
  add_library(peer_${name} STATIC yard_${name}.cpp)
  target_include_directories(peer_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(peer_${name} PRIVATE ${ARGN})
  target_compile_features(peer_${name} PRIVATE cxx_std_17)
  target_compile_options(peer_${name} PRIVATE -Wall -Wextra -fno-rtti
    $<$<BOOL:${GORAL_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(goral-bench PRIVATE peer_${name})
endfunction()

goral_add_peer(bullet PkgConfig::bench_peers)
find_package(Jolt QUIET)
if(Jolt_FOUND)
  goral_add_peer(jolt Jolt::Jolt)
  # Its headers must be read as its own build read them, which had no profiler.
  target_compile_options(peer_jolt PRIVATE -UJPH_PROFILE_ENABLED -UJPH_DEBUG_RENDERER)
  target_compile_definitions(goral-bench PRIVATE BENCH_HAS_JOLT)
endif()

set(cglm_options -O2)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND cglm_options -mavx2)
  set_source_files_properties(cull_flat.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
endif()
set_source_files_properties(math_cglm.c PROPERTIES COMPILE_OPTIONS "${cglm_options}")
