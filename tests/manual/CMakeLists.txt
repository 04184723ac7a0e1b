# The code of the README and the tutorial is taken out of their pages, compiled and played.
function(goral_extract page)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${files} DEPENDS ${PROJECT_SOURCE_DIR}/${page} extract.py VERBATIM
    COMMAND ${GORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/extract.py ${PROJECT_SOURCE_DIR}/${page}
            ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

goral_extract(README.md main.c)
goral_extract(docs/tutorial.md game.c rules.c scene.json)
configure_file(${PROJECT_SOURCE_DIR}/examples/assets/mannequin.glb . COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/examples/assets/sounds/step.wav . COPYONLY)

add_library(manual_programs OBJECT main.c game.c)
add_executable(test_manual_tutorial test_tutorial.c rules.c scene.json)
target_link_libraries(manual_programs PRIVATE goral::goral)
target_link_libraries(test_manual_tutorial PRIVATE goral_test_support goral::goral)
foreach(target manual_programs test_manual_tutorial)
  goral_set_compiler_options(${target})
  target_compile_options(${target} PRIVATE -Werror -Wno-missing-prototypes)
endforeach()
add_test(NAME manual/tutorial COMMAND test_manual_tutorial)
add_test(NAME manual/links COMMAND ${GORAL_PYTHON} -B -m unittest test_links
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
