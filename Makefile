# make            the host, the Lua modules and the C library, in build/
# make module     the Lua module alone; LUA_VERSION=jit or 5.5 puts it in build/lua-jit or build/lua-5.5
# make run        run a scene (SCENE=...) and leave its picture in build/
# make view       open a scene (SCENE=...) in a window, which needs SDL2
# make test       the specs (SPEC=... picks some); make sanitize runs them under ASan and UBSan
# make races      two runtimes on two threads, under ThreadSanitizer
# make lint       every linter; make format mends the formatting
# make fuzz       libFuzzer on the readers of files
# make bench      the benchmarks (BENCH=... picks one)
# make web        the template for `boxwood export`; make test-web plays exports in Chromium
# make module-windows   the Lua module for Windows; make test-windows tries it under Wine
# make test-luajit, test-lua55, test-love and check-arm64 try other Luas and another processor
# make compare-tiled MAPS=FOLDER   our pictures of maps against Tiled's
# make install    into PREFIX, under DESTDIR; make uninstall takes it out again
# make dist       a source archive; make check-install tries every way of installing
#
# run, view, test, sanitize, races, lint, format and bench first install the packages that they lack.
# With NO_INSTALL=1 they only name them.

# The host and the library need Lua 5.4. LUA_CFLAGS=-IFOLDER names headers that pkg-config cannot find.
LUA_VERSION := 5.4
ifeq ($(filter 5.4 5.5 jit,$(LUA_VERSION)),)
$(error LUA_VERSION must be 5.4, 5.5 or jit, got '$(LUA_VERSION)')
endif
OTHER_LUA := $(filter-out 5.4,$(LUA_VERSION))

BUILD ?= build$(OTHER_LUA:%=/lua-%)
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
LUA ?= $(if $(shell command -v lua5.4),lua5.4,lua)

# Results must be the same bits on every machine, so no fused multiply-add.
REQUIRED_CFLAGS := -std=c11 -ffp-contract=off -fno-math-errno -fPIC -fno-plt -fvisibility=hidden \
	-Isrc -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wpedantic
# The module takes Lua's functions from the program that loads it.
MODULE_LDFLAGS := -shared $(if $(filter Darwin,$(shell uname)),-undefined dynamic_lookup)

# The window is built only where there is SDL2.
WINDOW_PACKAGE := $(shell $(PKG_CONFIG) --exists sdl2 2>/dev/null && echo sdl2)
WINDOW_CFLAGS := $(if $(WINDOW_PACKAGE),-DBW_HAS_WINDOW)

# Each is looked up once, on first use, which is after the set-up has installed the packages.
remember = $(eval $1 := $2)$($1)
find_lua_5.4 = $(PKG_CONFIG) --exists lua5.4 && echo lua5.4 || echo lua
find_lua_5.5 = $(PKG_CONFIG) --exists 'lua >= 5.5' && echo lua || echo lua5.5
find_lua_jit = echo luajit
LUA_PACKAGE = $(call remember,LUA_PACKAGE,$(shell $(find_lua_$(LUA_VERSION))))
LIBRARY_PACKAGES = $(LUA_PACKAGE) jansson expat zlib libzstd
HOST_PACKAGES = $(LIBRARY_PACKAGES) cairo libpng $(WINDOW_PACKAGE)
# These are loaded when they are first needed, and so are not linked.
LOADED_PACKAGES := pangocairo pangofc libturbojpeg
package_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1))
LUA_CFLAGS = $(call remember,LUA_CFLAGS,$(call package_cflags,$(LUA_PACKAGE)))
HOST_CFLAGS = $(call remember,HOST_CFLAGS,$(call package_cflags,$(HOST_PACKAGES) $(LOADED_PACKAGES)) $(WINDOW_CFLAGS))

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(foreach d,$1,$(wildcard src/$d/*.c src/$d/*/*.c))))
CORE_OBJECTS := $(call objects,base geometry layout world)
MODULE_OBJECTS := $(CORE_OBJECTS) $(call objects,bindings) $(BUILD)/embedded/bump.o
LIBRARY_OBJECTS := $(MODULE_OBJECTS) $(BUILD)/embedded/levels.o \
	$(filter-out $(call objects,platform/command),$(call objects,platform scene picture looks formats runtime))
PAGE_OBJECTS := $(call objects,host/web)
HOST_OBJECTS := $(filter-out $(PAGE_OBJECTS) $(if $(WINDOW_PACKAGE),,$(call objects,host/window host/painter)), \
	$(LIBRARY_OBJECTS) $(call objects,platform/command render host))
# boxwood.so holds only the way to boxwood_scene.so, which plays scenes for specs.
FINDER_OBJECT := $(BUILD)/src/testing/finder.o
TESTING_OBJECTS := $(filter-out $(FINDER_OBJECT) $(call objects,host/commands host/window host/painter), \
	$(HOST_OBJECTS) $(call objects,testing))

SETUP = CC='$(CC)' CXX='$(CXX)' PKG_CONFIG='$(PKG_CONFIG)' sh tools/setup.sh
# Uses every core, unless the caller chose a number of jobs.
PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
WITH_BUILD = BOXWOOD_BUILD='$(abspath $(BUILD))' LUA_CPATH='$(abspath $(BUILD))/?.so;;'

.DELETE_ON_ERROR:
.PHONY: all module run view test spec spec-programs sanitize races bench clean

all: $(if $(OTHER_LUA),module,$(BUILD)/boxwood $(BUILD)/boxwood.so $(BUILD)/boxwood_scene.so \
	$(BUILD)/libboxwood.a $(BUILD)/libboxwood.so)
module: $(BUILD)/boxwood.so

# The module builds with Lua's headers alone.
PACKAGE_CFLAGS = $(if $(filter $@,$(MODULE_OBJECTS) $(FINDER_OBJECT)),$(LUA_CFLAGS),$(HOST_CFLAGS))
COMPILE = $(CC) $(REQUIRED_CFLAGS) $(PACKAGE_CFLAGS) $(CPPFLAGS) $(CFLAGS)

# Changes only when the compiler or its flags do, or SDL2 comes or goes. All is then built again.
BUILD_SETTINGS = $(subst ','\'',$(CC) $(REQUIRED_CFLAGS) $(LUA_CFLAGS) $(WINDOW_CFLAGS) \
	$(CPPFLAGS) $(CFLAGS) $(LDFLAGS))
$(BUILD)/settings: FORCE
	@mkdir -p $(@D)
	@echo '$(BUILD_SETTINGS)' | cmp -s - $@ || echo '$(BUILD_SETTINGS)' > $@
FORCE:

# make V=1 shows whole commands.
SHOW = $(if $(V),,@echo '  $1';)

$(BUILD)/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(call SHOW,compile $<) $(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/boxwood.so: $(MODULE_OBJECTS) $(FINDER_OBJECT)
	$(call SHOW,link $@) $(CC) $(CFLAGS) $(LDFLAGS) $(MODULE_LDFLAGS) $^ -lm -o $@

# Joined into one object, the internal names can be made local, and so cannot clash with a game's.
OBJCOPY ?= $(shell command -v "$$($(CC) -print-prog-name=objcopy)")
$(BUILD)/libboxwood.o: $(LIBRARY_OBJECTS)
	$(call SHOW,join $@) $(CC) $(filter -m%,$(CFLAGS)) -r -nostdlib $^ -o $@
	$(if $(OBJCOPY),@$(OBJCOPY) --wildcard --localize-symbol='bw_*' $@)

$(BUILD)/libboxwood.a: $(BUILD)/libboxwood.o
	@rm -f $@
	$(call SHOW,archive $@) $(AR) qcs $@ $^

# The number rises only when programs built against an older boxwood.h would break.
SONAME := libboxwood.so.0
SONAME_FLAG := -Wl,$(if $(filter Darwin,$(shell uname)),-install_name,-soname),$(SONAME)
LIBRARY_LIBRARIES = $(shell $(PKG_CONFIG) --libs $(LIBRARY_PACKAGES)) -lm -pthread

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	$(call SHOW,link $@) $(CC) $(CFLAGS) $(LDFLAGS) -shared $(SONAME_FLAG) $^ $(LIBRARY_LIBRARIES) -o $@

$(BUILD)/libboxwood.so: $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $@

# $(call embed,NAME,FOLDER,FILES) compiles FILES of FOLDER into $(BUILD)/embedded/NAME.o as bw_NAME_files.
define embed
$$(BUILD)/embedded/$1.c: tools/embed.sh $2 $(sort $(wildcard $(addprefix $2/,$3)))
	@mkdir -p $$(@D)
	$$(call SHOW,embed $2) sh $$< bw_$1_files $2/ $$(filter $2/%,$$^) > $$@
$$(BUILD)/embedded/$1.o: $$(BUILD)/embedded/$1.c src/embedded.h $$(BUILD)/settings
	$$(call SHOW,compile $$<) $$(CC) $$(REQUIRED_CFLAGS) $$(CPPFLAGS) $$(CFLAGS) -c $$< -o $$@
endef
$(eval $(call embed,bump,src/bindings/bump,*.lua))
$(eval $(call embed,levels,src/formats/levels,*.lua */*.lua))
$(eval $(call embed,starter,src/host/starter,*.lua .luarc.json))
$(eval $(call embed,starter_spec,src/host/starter/spec,*.lua))
$(eval $(call embed,definition,src/definitions,*.lua))

HOST_LIBRARIES = $(shell $(PKG_CONFIG) --libs $(HOST_PACKAGES)) -lm -ldl -pthread
# What specs and benchmarks need to paint as the window does.
PAINTING_OBJECTS := $(LIBRARY_OBJECTS) $(call objects,platform/command render $(if $(WINDOW_PACKAGE),host/painter))
SPEC_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard spec/support/*.c))

$(BUILD)/boxwood: $(HOST_OBJECTS) $(addprefix $(BUILD)/embedded/,starter.o starter_spec.o definition.o)
$(SPEC_PROGRAMS): %: %.o $(PAINTING_OBJECTS)
$(BUILD)/boxwood $(SPEC_PROGRAMS):
	$(call SHOW,link $@) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(HOST_LIBRARIES) -o $@

# It too takes Lua from the program. It is never unloaded, as Pango keeps pointers into it.
TESTING_PACKAGES = $(filter-out $(LUA_PACKAGE) $(WINDOW_PACKAGE),$(HOST_PACKAGES))
STAY_LOADED := -Wl,-z,nodelete
$(BUILD)/boxwood_scene.so: $(TESTING_OBJECTS)
	$(call SHOW,link $@) $(CC) $(CFLAGS) $(LDFLAGS) $(MODULE_LDFLAGS) $^ \
		$(if $(filter Darwin,$(shell uname)),,$(STAY_LOADED)) \
		$(shell $(PKG_CONFIG) --libs $(TESTING_PACKAGES)) -lm -ldl -pthread -o $@

DEVICES := $(if $(WINDOW_PACKAGE),$(BUILD)/spec/host/devices.so)
$(DEVICES): %.so: %.o
	$(call SHOW,link $@) $(CC) $(CFLAGS) $(LDFLAGS) $(MODULE_LDFLAGS) $^ -o $@

# These link as a game would.
EMBEDDING_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard spec/embedding/*.c))
# A release's C game is built with that release's header, as a binary from then was, and with today's.
RELEASED_PROGRAMS := $(foreach program,$(wildcard spec/released/*/program.c), \
	$(addprefix $(BUILD)/$(program:.c=-),then now))
$(BUILD)/%/program-then.o $(BUILD)/%/program-now.o: %/program.c src/boxwood.h $(BUILD)/settings
	@mkdir -p $(@D)
	$(call SHOW,compile $<) $(CC) -I$* $(LUA_CFLAGS) $(CFLAGS) -c $< -o $(@D)/program-then.o
	@$(CC) -Isrc $(LUA_CFLAGS) $(CFLAGS) -c $< -o $(@D)/program-now.o
$(EMBEDDING_PROGRAMS) $(RELEASED_PROGRAMS): %: %.o $(BUILD)/libboxwood.a
	$(call SHOW,link $@) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARY_LIBRARIES) -o $@

PICTURE = $(BUILD)/$(basename $(notdir $(SCENE))).png
run: SCENE ?= scripts/drawing/calendar.lua
run:
	@$(SETUP) build font
	@$(MAKE) $(PARALLEL) all
	$(BUILD)/boxwood run '$(SCENE)' -o '$(PICTURE)'
	@echo 'The picture is in $(PICTURE)'

view: SCENE ?= scripts/geometry/point_and_box.lua
view:
	@$(SETUP) build font window
	@$(MAKE) $(PARALLEL) all
	$(BUILD)/boxwood view '$(SCENE)'

test:
	@$(SETUP) build font lua test window display viewer
	@$(MAKE) $(PARALLEL) all spec-programs
	@$(MAKE) --no-print-directory spec

spec-programs: $(SPEC_PROGRAMS) $(DEVICES) $(EMBEDDING_PROGRAMS) $(RELEASED_PROGRAMS)

SPEC_GROUPS = $(sort $(shell find spec -name '*_spec.lua' | cut -d/ -f1-2))

# Runs specs, and installs nothing.
spec: all spec-programs
	@$(WITH_BUILD) $(if $(SPEC),$(LUA) tools/run_specs.lua $(SPEC), \
		LUA='$(LUA)' sh tools/run_specs_together.sh $(SPEC_GROUPS))

SANITIZE_CFLAGS := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all \
	-fsanitize=address,undefined,float-cast-overflow
# The module stays loaded to the end, so that a leak report can name its functions.
SANITIZE_LDFLAGS := $(STAY_LOADED)
sanitize: override BUILD := $(BUILD)/sanitize
sanitize:
	@$(SETUP) build font lua test window display viewer
	@$(MAKE) $(PARALLEL) BUILD='$(BUILD)' CFLAGS='$(SANITIZE_CFLAGS)' \
		LDFLAGS='$(LDFLAGS) $(SANITIZE_LDFLAGS)' all spec-programs
	@$(WITH_BUILD) CC='$(CC)' LUA='$(LUA)' sh tools/sanitize.sh $(SPEC)

races: override BUILD := $(BUILD)/races
races:
	@$(SETUP) build lua test
	@$(MAKE) $(PARALLEL) BUILD='$(BUILD)' CFLAGS='-O1 -g -fsanitize=thread' $(BUILD)/spec/embedding/threads
	@$(WITH_BUILD) $(LUA) tools/run_specs.lua spec/embedding/threads_spec.lua

BENCH ?= $(basename $(notdir $(sort $(wildcard bench/*.lua))))
BENCH_PROGRAMS := $(patsubst %.cpp,$(BUILD)/%,$(wildcard bench/*.cpp))

$(BUILD)/bench/%: bench/%.cpp $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(call SHOW,compile $<) $(CXX) -std=c++17 -O2 -DNDEBUG -Isrc $(LUA_CFLAGS) $(CPPFLAGS) $(CXXFLAGS) \
		$(LDFLAGS) -MMD -MP $< $(LIBRARY_OBJECTS) $(shell $(PKG_CONFIG) --libs $(LIBRARY_PACKAGES)) -lm -o $@

$(BUILD)/bench/window: bench/window.cpp $(PAINTING_OBJECTS)
	@mkdir -p $(@D)
	$(call SHOW,compile $<) $(CXX) -std=c++17 -O2 -DNDEBUG -Isrc $(HOST_CFLAGS) $(CPPFLAGS) $(CXXFLAGS) \
		$(LDFLAGS) -MMD -MP $< $(PAINTING_OBJECTS) $(HOST_LIBRARIES) -o $@

# What layout.separate is measured against, where there is npm to get it with.
WEBCOLA = $(if $(NO_INSTALL),,$(if $(shell command -v npm),$(BUILD)/webcola/node_modules))
$(BUILD)/webcola/node_modules:
	npm install --silent --ignore-scripts --prefix $(@D) webcola@3.4.0

bench: $(if $(BUMP_DIR)$(SLICK_DIR),luajit-module)
	@$(SETUP) build font lua bench window display
	@$(MAKE) $(PARALLEL) all $(BENCH_PROGRAMS) $(if $(filter layout,$(BENCH)),$(WEBCOLA))
	@for name in $(BENCH); do $(WITH_BUILD) $(LUA) bench/$$name.lua || exit; done

clean:
	rm -rf '$(BUILD)'

include tools/web.mk tools/windows.mk tools/ports.mk tools/install.mk tools/lint.mk tools/fuzz.mk
-include $(patsubst %.o,%.d,$(HOST_OBJECTS) $(call objects,testing))
-include $(BENCH_PROGRAMS:=.d) $(SPEC_PROGRAMS:=.d) $(EMBEDDING_PROGRAMS:=.d)
