# Each example is a program in build/examples that finds its files through ASSETS.
function(goral_add_example name)
  add_executable(example_${name} ${ARGN})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE goral::goral)
  target_compile_definitions(example_${name} PRIVATE ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")
  goral_set_compiler_options(example_${name})
endfunction()

goral_add_example(hello hello.c)
goral_add_example(snake snake.c stage.c)
goral_add_example(walk walk.c stage.c)
goral_add_example(mask mask.c stage.c)
goral_add_example(showcase
  showcase/main.c showcase/film.c showcase/hero.c showcase/lantern.c showcase/scenery.c)
target_compile_definitions(example_showcase PRIVATE
  DEFAULT_FILM="${PROJECT_BINARY_DIR}/showcase.gif")
