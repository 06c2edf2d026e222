# make install, uninstall, dist and check-install, and what the rockspec calls.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
LUA_MODULE_DIR ?= $(PREFIX)/lib/lua/$(LUA_VERSION:jit=5.1)
VERSION = $(shell sed -n 's/^.define BOXWOOD_VERSION "\(.*\)"/\1/p' src/boxwood.h)

.PHONY: install install-module uninstall uninstall-module rock dist check-install

# $(call staged,PATH) is PATH under DESTDIR, as one word for the shell.
quoted = '$(subst ','\'',$1)'
staged = $(call quoted,$(DESTDIR)$1)

# Both install and uninstall go through these lists, so they cannot disagree.
# Each line calls $1 with a mode, a file, the folder that it goes to and its name there.
module_files = $(call $1,755,$(BUILD)/boxwood.so,$(LUA_MODULE_DIR),boxwood.so)
define other_files
$(call $1,755,$(BUILD)/boxwood,$(PREFIX)/bin,boxwood)
$(call $1,755,$(BUILD)/boxwood_scene.so,$(LUA_MODULE_DIR),boxwood_scene.so)
$(call $1,755,$(BUILD)/$(SONAME),$(LIBDIR),$(SONAME))
$(call $1,644,$(BUILD)/libboxwood.a,$(LIBDIR),libboxwood.a)
$(call $1,644,$(BUILD)/boxwood.pc,$(LIBDIR)/pkgconfig,boxwood.pc)
$(call $1,644,src/boxwood.h,$(PREFIX)/include,boxwood.h)
$(call $1,644,$(BUILD)/packaging/boxwood.1,$(PREFIX)/share/man/man1,boxwood.1)
$(call $1,644,$(BUILD)/packaging/boxwood.bash,$(PREFIX)/share/bash-completion/completions,boxwood)
$(call $1,644,$(BUILD)/packaging/boxwood.zsh,$(PREFIX)/share/zsh/site-functions,_boxwood)
$(call $1,644,$(BUILD)/packaging/boxwood.fish,$(PREFIX)/share/fish/vendor_completions.d,boxwood.fish)
$(if $(wildcard $(BUILD)/page.html)$(filter remove,$1),$(call $1,644,$(BUILD)/page.html,$(PREFIX)/share/boxwood,page.html))
$(foreach file,$(wildcard src/definitions/*.lua),
$(call $1,644,$(file),$(PREFIX)/share/boxwood/definitions,$(notdir $(file))))
endef

# Unlike install -d, mkdir leaves the mode of a folder that exists.
place = @umask 022 && mkdir -p $(call staged,$3) && install -m $1 $2 $(call staged,$3/$4) && \
	echo '  install' $(call staged,$3/$4)
remove = @rm -f $(call staged,$3/$4)

# Not every shell expands the ~ in PREFIX=~/.local, and pkg-config needs whole paths.
ifneq ($(filter install install-module uninstall uninstall-module,$(MAKECMDGOALS)),)
$(foreach name,PREFIX LIBDIR LUA_MODULE_DIR,$(if $(filter-out /%,$(firstword $($(name)))), \
	$(error $(name) must be a whole path, such as $$HOME/.local, got '$($(name))')))
endif

# Removed first, as an earlier `sudo make install` leaves it to root.
$(BUILD)/boxwood.pc: packaging/boxwood.pc.in FORCE
	@mkdir -p $(@D) && rm -f $@
	@printf '%s\n' $(call quoted,prefix=$(PREFIX)) $(call quoted,libdir=$(LIBDIR)) \
		| sed "s/[ '\"]/\\\\&/g" > $@
	@sed -e 's/@VERSION@/$(VERSION)/' -e 's/@LUA@/$(LUA_PACKAGE)/' \
		-e 's/@PACKAGES@/$(filter-out $(LUA_PACKAGE),$(LIBRARY_PACKAGES))/' $< >> $@

# The man page and the completions.
FLAG_FILES := $(addprefix $(BUILD)/packaging/boxwood.,1 bash zsh fish)
$(FLAG_FILES): $(BUILD)/%: tools/describe_flags.awk src/host/options.c %.in
	@mkdir -p $(@D)
	$(call SHOW,write $@) awk -f $^ > $@
spec-programs: $(FLAG_FILES)

install: all install-module
install-module: module
	$(call module_files,place)

uninstall: uninstall-module
uninstall-module:
	$(call module_files,remove)

# For another Lua there is only the module.
ifeq ($(OTHER_LUA),)
install: $(BUILD)/boxwood.pc $(FLAG_FILES)
	$(call other_files,place)
	@ln -sf $(SONAME) $(call staged,$(LIBDIR)/libboxwood.so)

uninstall:
	$(call other_files,remove)
	@rm -f $(call staged,$(LIBDIR)/libboxwood.so)
	@rmdir $(call staged,$(PREFIX)/share/boxwood/definitions) \
		$(call staged,$(PREFIX)/share/boxwood) 2>/dev/null || true
endif

# LuaRocks knows LuaJIT as Lua 5.1, and may offer the headers of plain Lua 5.1 for it.
rock:
	@cd $(call quoted,$(LUA_INCDIR)) && \
	if grep -q 'define LUA_VERSION_NUM.*501' lua.h && [ ! -f luajit.h ]; then \
		echo "$$PWD holds Lua 5.1, not LuaJIT. Add LUA_INCDIR=(the folder of luajit.h)." >&2; \
		exit 1; \
	fi
	@$(MAKE) $(PARALLEL) module

# What git tracks, or in an unpacked archive everything that was not built.
SOURCE_LIST = $(if $(wildcard .git),git -c core.quotePath=false ls-files, \
	find . -path ./build -prune -o -path './$(BUILD)' -prune -o -type f -print)
RELEASE = boxwood-$(VERSION)

dist:
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/$(RELEASE)
	@$(SOURCE_LIST) > $(BUILD)/dist/files
	@tar -cf $(BUILD)/dist/files.tar -T $(BUILD)/dist/files
	@tar -xf $(BUILD)/dist/files.tar -C $(BUILD)/dist/$(RELEASE)
	@tar -czf $(BUILD)/$(RELEASE).tar.gz --owner=0 --group=0 -C $(BUILD)/dist $(RELEASE)
	@rm -rf $(BUILD)/dist
	@echo 'The archive is $(BUILD)/$(RELEASE).tar.gz'

check-install:
	@$(SETUP) build font lua test install
	@$(MAKE) --no-print-directory dist
	@CC='$(CC)' LUA='$(LUA)' PKG_CONFIG='$(PKG_CONFIG)' \
		sh tools/check_install.sh $(BUILD)/$(RELEASE).tar.gz
