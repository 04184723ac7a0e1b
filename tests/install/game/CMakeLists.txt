# A game that links goral::LIBRARY, from an installation or from the git repository at URL.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(URL)
  include(FetchContent)
  FetchContent_Declare(goral GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(goral)
else()
  find_package(goral 0.1 REQUIRED COMPONENTS ${LIBRARY} ${ALSO})
endif()

string(REPLACE _shared "" source ${LIBRARY})
add_executable(game ${source}.c)
target_link_libraries(game PRIVATE goral::${LIBRARY})

# A part of the game that is a library, and links another of Goral's.
if(ALSO)
  add_library(rules STATIC core.c)
  target_compile_definitions(rules PRIVATE main=rules_main)
  target_link_libraries(rules PUBLIC goral::${ALSO})
  target_link_libraries(game PRIVATE rules)
endif()
