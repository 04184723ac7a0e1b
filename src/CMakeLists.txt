# A library is a list of modules, and a module is every C file in its folder.
function(goral_add_library name)
  add_library(goral_${name} STATIC)
  foreach(module IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.c)
    if(NOT GORAL_ASSIMP)
      list(FILTER sources EXCLUDE REGEX "/codecs/assimp/[^/]*$")
    endif()
    goral_target_sources(goral_${name} ${sources})
  endforeach()
  goral_publish_library(${name} static)
  target_include_directories(goral_${name} PRIVATE .)
  goral_set_compiler_options(goral_${name})
  # The shared library is made of the same objects. With the option, public functions are still
  # inlined and called directly.
  set_target_properties(goral_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(goral_${name} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endfunction()

find_package(Threads REQUIRED)
goral_add_library(core base math image input spatial states anim physics mesh character draw font
  sound sprite scene)
target_link_libraries(goral_core PUBLIC m PRIVATE Threads::Threads)
target_compile_definitions(goral_core PRIVATE GR_VERSION="${PROJECT_VERSION}")
goral_add_shared_library(core goral-core PARTS core NEEDS Threads::Threads)

if(GORAL_CORE_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(goral_assets_packages REQUIRED IMPORTED_TARGET GLOBAL ${GORAL_ASSETS_PACKAGES})
goral_add_library(assets assets)
target_link_libraries(goral_assets PUBLIC goral::core PRIVATE PkgConfig::goral_assets_packages)
goral_add_shared_library(assets goral-assets PARTS core assets
  NEEDS Threads::Threads PkgConfig::goral_assets_packages)

pkg_check_modules(goral_packages REQUIRED IMPORTED_TARGET GLOBAL ${GORAL_PACKAGES})
# SDL2_mixer passes on an older _XOPEN_SOURCE than ours, from a library that it uses.
get_property(options TARGET PkgConfig::goral_packages PROPERTY INTERFACE_COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "^-D_XOPEN_SOURCE")
set_property(TARGET PkgConfig::goral_packages PROPERTY INTERFACE_COMPILE_OPTIONS ${options})
# Most systems give giflib no pkg-config file.
find_package(GIF 5.1 REQUIRED)
goral_add_library(goral codecs render app)
target_link_libraries(goral_goral PUBLIC goral::assets PRIVATE PkgConfig::goral_packages GIF::GIF
  Threads::Threads)
goral_add_shared_library(goral goral PARTS core assets goral
  NEEDS Threads::Threads PkgConfig::goral_assets_packages PkgConfig::goral_packages GIF::GIF)
if(GORAL_ASSIMP)
  target_compile_definitions(goral_goral PRIVATE GR_HAS_ASSIMP)
endif()

# The renderer includes each shader as NAME.glsl.inc.
file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*.glsl)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  set(embedded ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name}.inc)
  add_custom_command(OUTPUT ${embedded} DEPENDS ${shader} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMAND ${CMAKE_COMMAND} -DINPUT=${shader} -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(goral_goral PRIVATE ${embedded})
endforeach()
target_include_directories(goral_goral PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)
