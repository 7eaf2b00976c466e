# A thin layer over CMake. `make run` and `make test` first install what is missing.
BUILD ?= build
GAME ?= examples/demo

.PHONY: all configure run test lint bench clean

all: configure
	@cmake --build $(BUILD) --target tilebeam-cli tilebeam-bench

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

clean:
	rm -rf $(BUILD)
