# Wide kernels: a file named *.wide.c is compiled once for each SIMD path of the target processor.

# The compiler is asked, so that this list is the one in src/math/simd.h in a cross build too.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" GORAL_TARGET_X86_64)
check_symbol_exists(__aarch64__ "" GORAL_TARGET_AARCH64)
set(GORAL_SIMD_PATHS scalar)
if(GORAL_TARGET_X86_64)
  list(APPEND GORAL_SIMD_PATHS sse2 avx2)
elseif(GORAL_TARGET_AARCH64)
  list(APPEND GORAL_SIMD_PATHS neon)
endif()

# As target_sources, but each *.wide.c goes through an object library for each path, which takes
# its include folders, definitions and options from the target. The target's property
# GORAL_WIDE_OBJECTS lists what they make.
function(goral_target_sources target)
  set(plain ${ARGN})
  set(wide ${ARGN})
  list(FILTER plain EXCLUDE REGEX "\\.wide\\.c$")
  list(FILTER wide INCLUDE REGEX "\\.wide\\.c$")
  target_sources(${target} PRIVATE ${plain})
  if(NOT wide)
    return()
  endif()
  foreach(path IN LISTS GORAL_SIMD_PATHS)
    set(objects ${target}_${path})
    if(NOT TARGET ${objects})
      add_library(${objects} OBJECT)
      goral_set_compiler_options(${objects})
      set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
      target_include_directories(${objects} PRIVATE
        $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
      target_compile_definitions(${objects} PRIVATE
        $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS> GR_WIDE_PATH_${path})
      target_compile_options(${objects} PRIVATE
        $<TARGET_PROPERTY:${target},COMPILE_OPTIONS> $<$<STREQUAL:${path},avx2>:-mavx2>
        # On Windows, GCC spills 32-byte vectors to a stack that it aligns to only 16.
        $<$<AND:$<PLATFORM_ID:Windows>,$<C_COMPILER_ID:GNU>>:-Wa,-muse-unaligned-vector-move>
        # All that is left for the compiler to vectorise are loops over a few leftover items.
        $<$<NOT:$<STREQUAL:${path},scalar>>:-fno-tree-vectorize>)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
      set_property(TARGET ${target} APPEND PROPERTY GORAL_WIDE_OBJECTS $<TARGET_OBJECTS:${objects}>)
    endif()
    target_sources(${objects} PRIVATE ${wide})
  endforeach()
endfunction()
