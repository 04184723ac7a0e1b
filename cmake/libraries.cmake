# What a game sees of each library, and the shared form of a static one.

# Makes the target goral_NAME the game's goral::NAME. CMake refuses to link two libraries that
# differ in `kind`, since the program would hold the core twice.
function(goral_publish_library name kind)
  add_library(goral::${name} ALIAS goral_${name})
  set_target_properties(goral_${name} PROPERTIES EXPORT_NAME ${name}
    COMPATIBLE_INTERFACE_STRING GORAL_STATIC_OR_ONE_SHARED_LIBRARY
    INTERFACE_GORAL_STATIC_OR_ONE_SHARED_LIBRARY ${kind})
  target_include_directories(goral_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  # Public, because a fused multiply-add in a game's behaviours would also change the step's bits.
  target_compile_options(goral_${name} PUBLIC -ffp-contract=off)
endfunction()

# goral::NAME_shared, from the objects of the static libraries PARTS. It holds the lower ones too,
# because the upper call their private functions, which no library exports.
function(goral_add_shared_library name file)
  cmake_parse_arguments(PARSE_ARGV 2 the "" "" "PARTS;NEEDS")
  set(target goral_${name}_shared)
  add_library(${target} SHARED)
  foreach(part IN LISTS the_PARTS)
    get_property(wide TARGET goral_${part} PROPERTY GORAL_WIDE_OBJECTS)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:goral_${part}> ${wide})
    add_dependencies(${target} goral_${part})
  endforeach()
  goral_publish_library(${name}_shared ${file})
  target_link_libraries(${target} PUBLIC m PRIVATE ${the_NEEDS})
  # A minor version may append fields to a struct, so it is part of the soname.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_link_options(${target} PRIVATE
    $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions,--as-needed>
    $<$<PLATFORM_ID:Linux,Windows>:LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map>)
endfunction()
