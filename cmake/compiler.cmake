# The language level and warnings that every target of the project is built with.

function(goral_set_compiler_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wformat=2 -Wundef -Wvla -Wwrite-strings -fno-math-errno
    $<$<BOOL:${MINGW}>:-Wno-float-conversion> # its own isfinite and signbit trip that
    $<$<CONFIG:>:-O2> # a game that names no build type still gets a fast engine
    $<$<BOOL:${GORAL_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()
