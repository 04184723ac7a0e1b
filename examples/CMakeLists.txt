# Each example is a program in build/examples that finds its files through ASSETS.
function(goral_add_program name)
  add_executable(example_${name} ${ARGN})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_compile_definitions(example_${name} PRIVATE ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")
  goral_set_compiler_options(example_${name})
endfunction()

function(goral_add_example name)
  goral_add_program(${name} ${ARGN})
  target_link_libraries(example_${name} PRIVATE goral::goral)
endfunction()

goral_add_example(hello hello.c)
goral_add_example(snake snake.c stage.c)
goral_add_example(walk walk.c stage.c)
goral_add_example(mask mask.c stage.c)
goral_add_example(picking picking.c space.c)
goral_add_example(fog fog.c space.c)
goral_add_example(culling culling.c space.c)
goral_add_example(house house/main.c house/land.c space.c)
goral_add_example(layers layers.c space.c)
goral_add_example(states states.c space.c)
goral_add_example(snapshots snapshots.c space.c)
goral_add_example(crowd crowd.c space.c)
goral_add_example(door door.c solids.c space.c)
goral_add_example(freezes freezes.c solids.c space.c)
goral_add_example(playground playground.c solids.c space.c)
goral_add_example(reach reach.c space.c)
goral_add_example(feet feet.c space.c)
goral_add_example(steps steps.c solids.c space.c)
goral_add_example(ragdolls ragdolls.c solids.c space.c)
goral_add_example(showcase
  showcase/main.c showcase/film.c showcase/hero.c showcase/lantern.c showcase/scenery.c)
target_compile_definitions(example_showcase PRIVATE
  DEFAULT_FILM="${PROJECT_BINARY_DIR}/showcase.gif")

# It has none of the engine's window, renderer or codecs.
find_package(PkgConfig REQUIRED)
pkg_check_modules(example_sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
goral_add_program(plain_sdl plain_sdl.c)
target_link_libraries(example_plain_sdl PRIVATE goral::assets PkgConfig::example_sdl)

# The game is a library, so that a test can play it.
add_library(dungeon_game STATIC
  dungeon/game.c dungeon/hero.c dungeon/level.c dungeon/things.c dungeon/tiles.c dungeon/view.c)
target_include_directories(dungeon_game PUBLIC .)
target_link_libraries(dungeon_game PUBLIC goral::assets)
goral_set_compiler_options(dungeon_game)
goral_add_example(dungeon dungeon/main.c)
target_link_libraries(example_dungeon PRIVATE dungeon_game)

# So are these two, which share one main.c.
file(GLOB game_sources CONFIGURE_DEPENDS games/game.c games/*/*.c)
add_library(example_games STATIC ${game_sources})
target_include_directories(example_games PUBLIC .)
target_link_libraries(example_games PUBLIC goral::assets)
goral_set_compiler_options(example_games)
foreach(game lanterns gate)
  goral_add_example(${game} games/main.c)
  target_link_libraries(example_${game} PRIVATE example_games)
  target_compile_definitions(example_${game} PRIVATE GAME=${game}_game)
endforeach()
