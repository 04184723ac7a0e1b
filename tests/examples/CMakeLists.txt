# The examples are driven with the command's window helper, and the art is checked without them.
foreach(name art mannequin programs)
  add_test(NAME examples/${name} COMMAND ${GORAL_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
set_property(TEST examples/programs PROPERTY ENVIRONMENT
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/command
  GORAL=$<TARGET_FILE:goral_command>
  GORAL_EXAMPLES=$<TARGET_FILE_DIR:example_showcase>)

if(CMAKE_C_FLAGS MATCHES "sanitize=address")
  target_sources(example_plain_sdl PRIVATE ../sanitizer.c)
endif()

add_library(fixtures_examples STATIC player.c)
target_link_libraries(fixtures_examples PUBLIC dungeon_game example_games goral_test_support goral::goral)
target_compile_definitions(fixtures_examples PUBLIC ASSETS="${PROJECT_SOURCE_DIR}/examples/assets"
  KEPT="${PROJECT_SOURCE_DIR}/tests/kept")
goral_set_compiler_options(fixtures_examples)
foreach(name dungeon endurance gate lanterns)
  add_executable(test_examples_${name} test_${name}.c)
  target_link_libraries(test_examples_${name} PRIVATE fixtures_examples)
  goral_set_compiler_options(test_examples_${name})
  add_test(NAME examples/${name} COMMAND test_examples_${name})
endforeach()
