# make module-windows   boxwood.dll for Lua 5.4 and for LuaJIT, with mingw-w64
# make test-windows     the smoke run with both, under Wine

.PHONY: module-windows test-windows

WINDOWS := $(BUILD)/windows
MINGW ?= x86_64-w64-mingw32-
# The module takes Lua's functions from the DLL of this name. LÖVE's is lua51.dll.
LUA_DLL_5.4 ?= lua54.dll
LUA_DLL_jit ?= lua51.dll
LUA_HEADERS_5.4 = $(LUA_SOURCE)/src
LUA_HEADERS_jit = $(LUAJIT_SOURCE)/src

# GCC does not align the stack for AVX on Windows, so its moves must not count on that.
WINDOWS_CFLAGS := -O2 -Wa,-muse-unaligned-vector-move

# The import library lists just what the objects ask of Lua, so no Lua has to be built for it.
$(BUILD)/boxwood.dll: $(MODULE_OBJECTS)
	@{ echo EXPORTS && $(MINGW)nm -u $^ | grep -o ' lua[A-Z]*_.*' | sort -u; } > $(@D)/lua.def
	@$(MINGW)dlltool -d $(@D)/lua.def -D $(LUA_DLL_$(LUA_VERSION)) -l $(@D)/lua.a
	@printf 'EXPORTS\nluaopen_boxwood\nluaopen_boxwood_bump\n' > $(@D)/boxwood.def
	$(call SHOW,link $@) $(CC) -shared -s -static-libgcc $^ $(@D)/boxwood.def $(@D)/lua.a -o $@

windows_module = $(MAKE) $(PARALLEL) BUILD='$(WINDOWS)/lua-$1' LUA_VERSION=$1 CC=$(MINGW)gcc \
	CFLAGS='$(WINDOWS_CFLAGS)' LUA_CFLAGS='-isystem $(LUA_HEADERS_$1)' \
	'$(WINDOWS)/lua-$1/boxwood.dll'

module-windows:
	@$(SETUP) windows
	@$(call get_sources,$(LUA_SOURCE) $(LUAJIT_SOURCE))
	@$(call windows_module,5.4)
	@$(call windows_module,jit)

$(WINDOWS)/lua-5.4/lua.exe:
	$(call SHOW,build $@) $(MINGW)gcc -O1 -w -shared -DLUA_BUILD_AS_DLL -o $(@D)/$(LUA_DLL_5.4) \
		$(filter-out %/lua.c %/luac.c,$(wildcard $(LUA_SOURCE)/src/*.c))
	@$(MINGW)gcc -w $(LUA_SOURCE)/src/lua.c $(@D)/$(LUA_DLL_5.4) -o $@

# LuaJIT builds only among its sources, so it gets a copy of them.
$(WINDOWS)/lua-jit/lua.exe:
	@rm -rf $(@D)/luajit && cp -R $(LUAJIT_SOURCE) $(@D)/luajit
	$(call SHOW,build $@) MAKEFLAGS= $(MAKE) -s -C $(@D)/luajit/src CC=gcc CROSS=$(MINGW) \
		TARGET_SYS=Windows CCOPT=-O1 > $(@D)/luajit.log 2>&1 || { cat $(@D)/luajit.log; exit 1; }
	@cp $(@D)/luajit/src/lua51.dll $(@D) && cp $(@D)/luajit/src/luajit.exe $@

WINE = WINEPREFIX='$(abspath $(WINDOWS))/wine' WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' \
	DISPLAY= wine

test-windows: module-windows
	@$(SETUP) build wine
	@$(MAKE) $(PARALLEL) $(WINDOWS)/lua-5.4/lua.exe $(WINDOWS)/lua-jit/lua.exe
	@for folder in $(WINDOWS)/lua-5.4 $(WINDOWS)/lua-jit; do \
		exports=$$($(MINGW)objdump -p $$folder/boxwood.dll | \
			sed -n '/^.Ordinal.Name Pointer/,/^$$/s/^\t.* //p' | xargs); \
		[ "$$exports" = 'luaopen_boxwood luaopen_boxwood_bump' ] || \
			{ echo "$$folder/boxwood.dll exports: $$exports" >&2; exit 1; }; \
		$(WINE) $$folder/lua.exe spec/ports/smoke.lua || exit; \
	done
