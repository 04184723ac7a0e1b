# Each test_NAME.py is the test command/NAME, and drives the built program as a user would.

# The system's Python comes first, since that is the one that its PIL and NumPy packages serve.
find_program(GORAL_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
if(NOT GORAL_ASSIMP)
  list(FILTER scripts EXCLUDE REGEX "test_(fbx|assimp_limits)\\.py$")
endif()
if(NOT GORAL_EDITOR)
  list(FILTER scripts EXCLUDE REGEX "test_edit[^/]*$")
endif()
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" name ${script})
  add_test(NAME command/${name} COMMAND ${GORAL_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST command/${name} PROPERTY ENVIRONMENT GORAL=$<TARGET_FILE:goral_command>
    GORAL_MANUAL=${PROJECT_BINARY_DIR}/tools/goral)
endforeach()
