# A library is a list of modules, and a module is every C file in its folder.
function(goral_add_library name)
  add_library(goral_${name} STATIC)
  add_library(goral::${name} ALIAS goral_${name})
  foreach(module IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.c)
    goral_target_sources(goral_${name} ${sources})
  endforeach()
  target_include_directories(goral_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
  goral_set_compiler_options(goral_${name})
endfunction()

find_package(Threads REQUIRED)
goral_add_library(core base math image input draw sprite scene)
target_link_libraries(goral_core PUBLIC m PRIVATE Threads::Threads)
target_compile_definitions(goral_core PRIVATE GR_VERSION="${PROJECT_VERSION}")
# Public, because a fused multiply-add in a game's own behaviours would also change the step's bits.
target_compile_options(goral_core PUBLIC -ffp-contract=off)
