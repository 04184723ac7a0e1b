cmake_minimum_required(VERSION 3.21)
project(game C)

# To use a checkout of Goral in place of an installed one: add_subdirectory(PATH goral)
find_package(goral REQUIRED)

add_executable(game main.c)
target_link_libraries(game PRIVATE goral::goral)

# The game reads the folder "assets" that is beside it. To ship it, copy the two together.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets" "${PROJECT_BINARY_DIR}/assets" SYMBOLIC)
