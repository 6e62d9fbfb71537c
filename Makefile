# Each goal first installs what it lacks (scripts/setup.sh), then drives CMake. See CONTRIBUTING.md.
#
#   make demo    build, and run the example show
#   make build   build build/release/scrim
#   make install build, and install under PREFIX (/usr/local) within DESTDIR; make uninstall removes it
#   make package build the Debian package, build/scrim_VERSION_ARCH.deb
#   make manual  write docs/components.md from the field tables
#   make blender build the Blender add-on, build/scrim_blender.zip
#   make test    run every test; K=NAME picks those whose name holds NAME
#   make bench   run every benchmark; B=NAME picks some, and B=--quick only tries them
#   make fuzz    run each fuzz target briefly; F="--seconds 600" for longer, and F=NAME picks some
#   make lint    check the format, and run the linters and the type checker
#   make clean   delete everything that was built

WERROR ?= OFF
PYTHON := build/venv/bin/python

# $(call compile,TESTS,BENCH), each ON or OFF. The goals share one build folder, so they share its objects.
define compile
cmake --preset release --log-level=WARNING --no-warn-unused-cli -DSCRIM_WERROR=$(WERROR) \
    -DSCRIM_TESTS=$(1) -DSCRIM_BENCH=$(2) -DSCRIM_ENTT_DIR="$(CURDIR)/build/entt/include" >/dev/null
cmake --build --preset release
endef

.PHONY: build demo install uninstall package manual blender test bench fuzz lint clean
.NOTPARALLEL:
.SILENT:

build:
	scripts/setup.sh build
	$(call compile,OFF,OFF)

demo:
	scripts/setup.sh build demo
	$(call compile,OFF,OFF)
	examples/demo/run.sh build/release/scrim build/demo

install: build
	scripts/install.sh install build/release

uninstall:
	scripts/install.sh uninstall

package:
	scripts/setup.sh build package
	$(call compile,OFF,OFF)
	cpack --config build/release/CPackConfig.cmake -B build

manual:
	scripts/setup.sh build manual
	$(call compile,OFF,OFF)
	python3 scripts/component_reference.py build/release/scrim docs/components.md

blender:
	scripts/setup.sh build blender
	$(call compile,OFF,OFF)
	python3 blender/make_zip.py build/scrim_blender.zip

test:
	scripts/setup.sh build demo test
	$(call compile,ON,OFF)
	scripts/test.sh "$(K)"

bench:
	scripts/setup.sh build bench
	$(call compile,OFF,ON)
	$(PYTHON) bench/run.py $(B)

fuzz:
	scripts/setup.sh build fuzz
	cmake --preset fuzz --log-level=WARNING >/dev/null
	cmake --build --preset fuzz
	python3 tests/fuzz/run.py $(F)

lint:
	scripts/setup.sh build demo test lint
	$(call compile,ON,ON)
	scripts/lint.sh

clean:
	rm -rf build editor/node_modules
