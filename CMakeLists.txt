cmake_minimum_required(VERSION 3.21)
project(goral VERSION 0.1.0 DESCRIPTION "A game engine in C built around animation" LANGUAGES C)

option(GORAL_CORE_ONLY "Build only goral::core, which needs no third-party package" OFF)
option(GORAL_ASSIMP "Read OBJ, FBX, COLLADA and BVH models (needs Assimp)" ON)
option(GORAL_BUILD_PROGRAMS "Build the goral command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(GORAL_EDITOR "Build the editor (needs C++, Dear ImGui and Fontconfig)"
  ${GORAL_BUILD_PROGRAMS})
option(GORAL_BUILD_TESTS "Build the tests (needs cmocka)" OFF)
option(GORAL_BUILD_BENCH "Build goral-bench (needs cglm and Bullet)" OFF)
option(GORAL_BUILD_FUZZERS "Build the fuzzers (needs Clang and its libFuzzer)" OFF)
option(GORAL_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

# As pkg-config names them.
set(GORAL_ASSETS_PACKAGES jansson expat zlib libzstd)
set(GORAL_PACKAGES sdl2 SDL2_image SDL2_mixer libpng epoxy freetype2 harfbuzz)
set(GORAL_EDITOR_PACKAGES imgui fontconfig)
if(GORAL_ASSIMP)
  list(APPEND GORAL_PACKAGES assimp>=5.2 zlib)
endif()

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/wide.cmake)

# Inside a game's project, only what the game links is built, and nothing is installed.
if(PROJECT_IS_TOP_LEVEL)
  set(on_demand "")
else()
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(src ${on_demand})

if(GORAL_BUILD_PROGRAMS OR GORAL_BUILD_TESTS)
  add_subdirectory(tools/goral/hike)
endif()

if(GORAL_BUILD_PROGRAMS AND NOT GORAL_CORE_ONLY)
  add_subdirectory(tools/goral)
  add_subdirectory(examples)
endif()

if(GORAL_EDITOR AND NOT GORAL_CORE_ONLY)
  add_subdirectory(tools/editor ${on_demand})
endif()

if(GORAL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(GORAL_BUILD_BENCH AND NOT GORAL_CORE_ONLY)
  add_subdirectory(bench)
endif()

if(GORAL_BUILD_FUZZERS AND NOT GORAL_CORE_ONLY)
  add_subdirectory(fuzz)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  include(cmake/deb.cmake)
endif()
