# Short names for the CMake presets. Each target first installs the packages that it lacks.
PREFIX ?= /usr/local

.PHONY: all run test bench lint install deb clean
.NOTPARALLEL:

all:
	@scripts/install-packages build
	@cmake --preset release >/dev/null
	@cmake --build --preset release

run: all
	@build/goral hike --or-output build/hike.gif

test:
	@scripts/install-packages build bench test
	@cmake --preset test >/dev/null
	@cmake --build --preset test
	@ctest --preset test

bench:
	@scripts/install-packages build bench
	@cmake --preset release -DGORAL_BUILD_BENCH=ON >/dev/null
	@cmake --build --preset release --target goral-bench
	@build/goral-bench

lint:
	@scripts/install-packages build bench test lint
	@scripts/lint

install: all
	@cmake --install build --prefix "$(PREFIX)"

deb: all
	@scripts/install-packages package
	@cpack --config build/CPackConfig.cmake -B build

clean:
	rm -rf build
