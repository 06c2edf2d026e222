# make test-luajit   the module's specs on LuaJIT
# make test-lua55    a smoke run on Lua 5.5, from conda-forge
# make love          play scripts/games/love in LÖVE; make test-love runs it unseen and leaves a picture
# make check-arm64   whether the core gives the same bits on arm64, under QEMU
# make compare-tiled MAPS=FOLDER   how many pixels of each map agree with Tiled's own picture

.PHONY: compare-tiled test-luajit test-lua55 luajit-module love test-love check-arm64

MODULE_SPECS = $(or $(SPEC),spec/geometry spec/layout spec/world spec/bump)
with_module = LUA_CPATH='$(abspath $(BUILD))/lua-$1/?.so;;'

luajit-module:
	@$(SETUP) build luajit
	@$(MAKE) $(PARALLEL) LUA_VERSION=jit BUILD='$(BUILD)/lua-jit' module

test-luajit: luajit-module
	@$(SETUP) lua test
	@$(call with_module,jit) luajit tools/run_specs.lua $(MODULE_SPECS)

LUA55 := $(abspath $(BUILD))/lua55
INSTALL_LUA55 = micromamba create -q -y -p $(LUA55) -c conda-forge lua=5.5

$(LUA55)/bin/lua:
	@[ "$${NO_INSTALL:-0}" = 0 ] && command -v micromamba >/dev/null || \
		{ echo 'Install Lua 5.5 with micromamba:' '  $(INSTALL_LUA55)' >&2; exit 1; }
	$(INSTALL_LUA55)

# Debian's busted has C parts, and none are built for Lua 5.5.
test-lua55: $(LUA55)/bin/lua
	@$(SETUP) build
	@$(MAKE) $(PARALLEL) LUA_VERSION=5.5 LUA_CFLAGS='-isystem $(LUA55)/include' \
		BUILD='$(BUILD)/lua-5.5' module
	@$(call with_module,5.5) $< spec/ports/smoke.lua

love: luajit-module
	@$(SETUP) love
	$(call with_module,jit) love scripts/games/love

test-love: luajit-module
	@$(SETUP) love
	@$(call with_module,jit) SDL_VIDEODRIVER=x11 timeout 60 xvfb-run -a -s '-screen 0 800x600x24' \
		love spec/ports/love '$(abspath scripts/games/love)' '$(abspath $(BUILD))/love.png'
	@echo 'The picture is in $(BUILD)/love.png'

$(BUILD)/digest: spec/ports/digest.c $(CORE_OBJECTS)
	$(call SHOW,link $@) $(COMPILE) $(LDFLAGS) $^ -lm -o $@

check-arm64:
	@$(SETUP) build arm64
	@$(MAKE) $(PARALLEL) $(BUILD)/digest
	@$(MAKE) $(PARALLEL) BUILD='$(BUILD)/arm64' CC=aarch64-linux-gnu-gcc LDFLAGS=-static \
		LUA_CFLAGS= HOST_CFLAGS= $(BUILD)/arm64/digest
	$(BUILD)/digest > $(BUILD)/digest.txt
	qemu-aarch64 $(BUILD)/arm64/digest > $(BUILD)/arm64/digest.txt
	diff $(BUILD)/digest.txt $(BUILD)/arm64/digest.txt
	@cat $(BUILD)/digest.txt

compare-tiled:
	@[ -d '$(MAPS)' ] || { echo 'Name a folder of maps: make compare-tiled MAPS=FOLDER' >&2; exit 2; }
	@$(SETUP) build font tiled
	@$(MAKE) $(PARALLEL) all
	@echo 'The pictures go to $(BUILD)/compare-tiled'
	@sh tools/compare_with_tiled.sh $(BUILD)/boxwood '$(MAPS)' $(BUILD)/compare-tiled
