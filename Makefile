# A thin layer over CMake. `make run` and `make test` first install what is missing.
BUILD ?= build
PREFIX ?= /usr/local
GAME ?= examples/bramblehop

.PHONY: all configure run test lint bench bench-wasm install deb fuzz coverage clean
.PHONY: player-windows player-web player-libretro test-players

all: configure
	@cmake --build $(BUILD) --target tilebeam-installed tilebeam-bench

configure:
	@tools/install-packages build
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)

run: configure
	@cmake --build $(BUILD) --target tilebeam-cli
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		$(BUILD)/tilebeam run $(GAME); \
	else \
		$(BUILD)/tilebeam run $(GAME) --headless --frames 300 --screenshot $(BUILD)/demo.png && \
		echo "There is no display, so it played 5 seconds headless. The last picture is $(BUILD)/demo.png."; \
	fi

test: configure
	@tools/install-packages test
	@cmake --build $(BUILD)
	@ctest --test-dir $(BUILD) --output-on-failure --no-tests=error -j $$(getconf _NPROCESSORS_ONLN)

lint: configure
	@tools/install-packages lint
	@BUILD=$(BUILD) tools/lint

bench: all
	@$(BUILD)/tilebeam-bench

bench-wasm:
	@tools/install-packages build wasm
	@tools/bench-wasm

install: configure
	@cmake --build $(BUILD) --target tilebeam-installed
	@cmake --install $(BUILD) --prefix $(PREFIX)

deb: configure
	@tools/install-packages deb
	@cmake --build $(BUILD) --target tilebeam-installed
	@cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

player-windows player-web player-libretro: configure
	@tools/install-packages $@
	@BUILD=$(BUILD) tools/build-player $(@:player-%=%)

test-players: all player-windows player-web player-libretro
	@tools/install-packages test test-players
	@BUILD=$(BUILD) tests/players/run

fuzz:
	@tools/install-packages build fuzz
	@fuzz/run $(FUZZ_SECONDS)

coverage:
	@tools/install-packages build test coverage
	@tools/coverage

clean:
	rm -rf $(BUILD)
