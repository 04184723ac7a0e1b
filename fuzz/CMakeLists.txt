# The fuzzers, and a short run of each as the test fuzz/NAME. scripts/fuzz makes the long ones.

add_library(fuzz_support STATIC trial.c use.c)
target_include_directories(fuzz_support PUBLIC .)
target_link_libraries(fuzz_support PUBLIC goral::assets)
goral_set_compiler_options(fuzz_support)

if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
  target_link_options(fuzz_support PUBLIC -fsanitize=fuzzer)
  # The readers lie above the core, where tracing each comparison would only halve the speed.
  target_compile_options(goral_core PRIVATE -fno-sanitize-coverage=trace-cmp)
else()
  # Any compiler's build can take Clang's libFuzzer. With no coverage, it only varies the seeds.
  execute_process(COMMAND clang -print-file-name=libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  target_link_libraries(fuzz_support PUBLIC ${libfuzzer} stdc++)
endif()

add_library(fuzz_text_mutator OBJECT text_mutator.c)
target_compile_options(fuzz_text_mutator PRIVATE -fno-sanitize=all -O2)
goral_set_compiler_options(fuzz_text_mutator)

# The system's Python comes first, since that is the one that its PIL and NumPy packages serve.
find_program(GORAL_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB seed_sources CONFIGURE_DEPENDS *.py seeds/*/*)
add_custom_command(OUTPUT prepared DEPENDS ${seed_sources}
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/command
          ${GORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/prepare.py ${CMAKE_CURRENT_BINARY_DIR}
  COMMAND ${CMAKE_COMMAND} -E touch prepared VERBATIM)
add_custom_target(fuzzers ALL DEPENDS prepared)

# `runs` is the number of inputs that its test tries. The rest are libraries.
function(goral_add_fuzzer name source runs)
  add_executable(fuzz_${name} targets/${source}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${ARGN})
  goral_set_compiler_options(fuzz_${name})
  add_dependencies(fuzzers fuzz_${name})
  add_test(NAME fuzz/${name} COMMAND fuzz_${name} -seed=1
    -runs=${runs} -keep_seed=1 -max_len=8192 -len_control=0 -dict=${name}.dict
    -seed_inputs=@${name}.list)
endfunction()

goral_add_fuzzer(aseprite sheet 10000)
goral_add_fuzzer(atlas sheet 10000 fuzz_text_mutator)
goral_add_fuzzer(codecs codecs 4000 goral::goral PkgConfig::goral_assets_packages)
goral_add_fuzzer(gltf gltf 4000 fuzz_text_mutator)
goral_add_fuzzer(recording recording 1000 fuzz_text_mutator)
goral_add_fuzzer(tiled tiled 4000 fuzz_text_mutator)

goral_add_fuzzer(scene scene 800 fuzz_text_mutator)
target_compile_definitions(fuzz_scene PRIVATE
  EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets")

if(GORAL_ASSIMP)
  goral_add_fuzzer(exchange exchange 8000 fuzz_text_mutator goral::goral)
  target_include_directories(fuzz_exchange PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(fuzz_exchange SYSTEM PRIVATE ${goral_packages_INCLUDE_DIRS})
endif()
