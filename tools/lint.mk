# make lint and make format. Each lint-* target also runs alone.

C_SOURCES := $(filter src/%,$(HOST_OBJECTS:$(BUILD)/%.o=%.c)) $(wildcard src/host/web/*.c src/testing/*.c tools/*.c spec/support/*.c spec/host/*.c spec/fuzz/*.c spec/embedding/*.c spec/ports/*.c spec/released/*/*.c scripts/embedding/*.c)
C_FILES := $(C_SOURCES) $(wildcard src/*.h src/*/*.h src/*/*/*.h spec/*/*.c \
	bench/*.cpp bench/support/*.h bench/support/*.hpp)
LUA_FOLDERS := $(wildcard src scripts bench spec tools)
LINT_STAMPS := $(C_SOURCES:%.c=$(BUILD)/lint/%.ok)
LINTERS := lint-includes lint-c-format lint-luacheck lint-lua-format lint-lua-types lint-js lint-c
JS_FILES := $(wildcard src/host/web/*.js spec/web/*.js bench/*.js bench/support/*.js tools/node/*.js)
PRETTIER = $(NODE_MODULES)/.bin/prettier --log-level warn --print-width 100

# Debian has neither StyLua nor the Lua language server, so they may come from conda-forge.
LUA_TOOLS := $(abspath $(BUILD))/lua-tools
WITH_LUA_TOOLS := PATH="$$PATH:$(LUA_TOOLS)/bin"

.PHONY: lint format $(LINTERS)

lint:
	@$(SETUP) build lint window display
	@sh tools/setup_lua_tools.sh '$(LUA_TOOLS)'
	@$(MAKE) $(PARALLEL) --keep-going $(LINTERS)

format: $(NODE_MODULES)
	@$(SETUP) lint
	@sh tools/setup_lua_tools.sh '$(LUA_TOOLS)'
	@clang-format -i $(C_FILES)
	@$(WITH_LUA_TOOLS) stylua $(LUA_FOLDERS)
	@$(PRETTIER) --write $(JS_FILES)

lint-c: $(LINT_STAMPS)

# A full compile, as some warnings come only from the optimiser.
$(BUILD)/lint/%.ok: %.c .clang-tidy $(BUILD)/settings
	@mkdir -p $(@D)
	$(call SHOW,lint $<) $(COMPILE) -Werror -MMD -MP -MT $@ -c $< -o $(@:.ok=.o)
	@clang-tidy --quiet $< -- $(REQUIRED_CFLAGS) $(PACKAGE_CFLAGS) $(CPPFLAGS) \
		> $(@:.ok=.log) 2>&1 || { cat $(@:.ok=.log); exit 1; }
	@touch $@

lint-includes:
	$(call SHOW,includes) sh tools/check_includes.sh

lint-c-format:
	$(call SHOW,clang-format) clang-format --dry-run --Werror $(C_FILES)

lint-luacheck:
	$(call SHOW,luacheck) luacheck --quiet $(LUA_FOLDERS)

lint-lua-format:
	$(call SHOW,stylua) $(WITH_LUA_TOOLS) stylua --check $(LUA_FOLDERS)

lint-js: $(NODE_MODULES)
	$(call SHOW,eslint) NODE_PATH='$(abspath $<)' $</.bin/eslint -c tools/node/eslint.config.js $(JS_FILES)
	$(call SHOW,prettier) $(PRETTIER) --check $(JS_FILES)

lint-lua-types:
	@mkdir -p $(BUILD)/lint
	$(call SHOW,lua-language-server) $(WITH_LUA_TOOLS) lua-language-server --check=. \
		--checklevel=Warning --logpath='$(abspath $(BUILD))/lint/luals' \
		--metapath='$(abspath $(BUILD))/lint/luals-meta' > $(BUILD)/lint/luals.log 2>&1 \
		|| { cat $(BUILD)/lint/luals.log; exit 1; }

-include $(LINT_STAMPS:.ok=.d)
