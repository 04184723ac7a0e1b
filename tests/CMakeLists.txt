if(WIN32)
  add_library(goral_cmocka STATIC support/windows/cmocka.c)
  target_include_directories(goral_cmocka PUBLIC support/windows)
  goral_set_compiler_options(goral_cmocka)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
  add_library(goral_cmocka ALIAS PkgConfig::cmocka)
endif()

if(TARGET goral_goral AND CMAKE_C_FLAGS MATCHES "sanitize=address")
  target_sources(goral_goral INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/sanitizer.c>)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(goral_test_support STATIC ${support})
target_include_directories(goral_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(goral_test_support PUBLIC goral::core goral_cmocka)
goral_set_compiler_options(goral_test_support)

# The fonts that tests read, each as a macro of its path.
foreach(font Cantarell-Regular.otf DejaVuSans.ttf NanumGothic.ttf)
  string(REGEX MATCH "^[A-Za-z]+" name ${font})
  string(TOUPPER ${name} name)
  find_file(GORAL_${name} ${font} PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/cantarell truetype/dejavu truetype/nanum cantarell dejavu nanum TTF NO_CACHE)
  target_compile_definitions(goral_test_support PUBLIC ${name}="${GORAL_${name}}")
endforeach()

# Optimising the tests themselves any further takes longer than it saves.
string(REPLACE -O3 -O1 CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

# Each FOLDER/test_NAME.c is a program, the test FOLDER/NAME. The folder's other C files are its
# fixtures, shared by those programs.
function(goral_add_tests folder)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB fixtures CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER fixtures EXCLUDE REGEX "/test_[^/]*$")
  set(libraries goral_test_support ${ARGN})
  if(fixtures)
    add_library(fixtures_${folder} STATIC)
    goral_target_sources(fixtures_${folder} ${fixtures})
    target_link_libraries(fixtures_${folder} PUBLIC ${libraries})
    goral_set_compiler_options(fixtures_${folder})
    set(libraries fixtures_${folder})
  endif()
  foreach(source IN LISTS programs)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
    add_executable(test_${folder}_${name} ${source})
    target_link_libraries(test_${folder}_${name} PRIVATE ${libraries})
    goral_set_compiler_options(test_${folder}_${name})
    add_test(NAME ${folder}/${name} COMMAND test_${folder}_${name})
  endforeach()
endfunction()

foreach(module base math image input spatial states anim physics mesh character font sprite scene)
  goral_add_tests(${module})
endforeach()

if(MINGW)
  target_link_libraries(test_math_trig PRIVATE -static quadmath)
endif()

goral_add_tests(hike goral_hike fixtures_character)

# These give the first fields of a descriptor by place, and leave the rest zero.
target_compile_options(fixtures_physics PUBLIC -Wno-missing-field-initializers)

if(NOT GORAL_CORE_ONLY)
  goral_add_tests(assets goral::assets PkgConfig::goral_assets_packages)
  goral_add_tests(codecs goral::goral fixtures_assets PkgConfig::goral_packages)
  if(GORAL_ASSIMP)
    goral_add_tests(assimp goral::goral fixtures_assets PkgConfig::goral_assets_packages)
  endif()
  goral_add_tests(render goral::goral fixtures_assets PkgConfig::goral_packages)
  goral_add_tests(app goral::goral fixtures_assets PkgConfig::goral_packages)
endif()

if(TARGET goral_edits)
  goral_add_tests(editor goral_edits fixtures_assets)
endif()

if(TARGET goral_command)
  add_subdirectory(command)
  add_subdirectory(examples)
  add_subdirectory(kept)
  add_subdirectory(manual)
  goral_add_tests(starter goral::goral)
  target_include_directories(test_starter_game PRIVATE ${PROJECT_SOURCE_DIR}/tools/goral)
  target_compile_definitions(test_starter_game PRIVATE DATA="${PROJECT_BINARY_DIR}/share/goral")
  # A game would have to be built with the same sanitizers.
  if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_C_FLAGS MATCHES "sanitize")
    add_test(NAME install COMMAND ${GORAL_PYTHON} -B -m unittest test_install
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/install)
    set_property(TEST install PROPERTY ENVIRONMENT GORAL_BUILD=${PROJECT_BINARY_DIR}
      GORAL=$<TARGET_FILE:goral_command> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/command)
  endif()
endif()

# Not a test by itself: scripts/compare-builds runs it under each compiler, processor and SIMD path.
add_executable(digest digest.c)
target_link_libraries(digest PRIVATE fixtures_character)
goral_set_compiler_options(digest)
