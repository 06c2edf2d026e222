# make web        the template that `boxwood export` fills in: the library as WebAssembly, in a page
# make test-web   exported pages in headless Chromium; make bench-web sets their speed against native

.PHONY: web test-web bench-web

# Debian's sources are fetched, unless these name folders that are laid out as the releases are.
SOURCES := $(BUILD)/sources
LUA_SOURCE ?= $(SOURCES)/lua5.4
LUAJIT_SOURCE ?= $(SOURCES)/luajit
EXPAT_SOURCE ?= $(SOURCES)/expat/expat
JANSSON_SOURCE ?= $(SOURCES)/jansson
ZLIB_SOURCE ?= $(SOURCES)/zlib
ZSTD_SOURCE ?= $(SOURCES)/libzstd
# $(call get_sources,FOLDERS) fetches those of them that are ours to fetch.
get_sources = sh tools/get_sources.sh '$(SOURCES)' \
	$(sort $(subst /, ,$(patsubst $(SOURCES)/%,%,$(filter $(SOURCES)/%,$1))))

WEB := $(BUILD)/web
WEB_SOURCES = $(LUA_SOURCE) $(EXPAT_SOURCE) $(JANSSON_SOURCE) $(ZLIB_SOURCE) $(ZSTD_SOURCE)
WEB_INCLUDES = $(addprefix -isystem ,$(WEB)/include $(LUA_SOURCE)/src $(EXPAT_SOURCE)/lib \
	$(JANSSON_SOURCE)/src $(ZLIB_SOURCE) $(ZSTD_SOURCE)/lib)

# Debian's emscripten finds its own modules only with NODE_PATH.
EMCC := NODE_PATH="$${NODE_PATH:+$$NODE_PATH:}/usr/share/nodejs" emcc

# $(call web_library,NAME,FOLDER,PATTERNS,FLAGS) compiles the C files that match for the page.
define web_library
WEB_OBJECTS += $$(patsubst $2/%.c,$$(WEB)/$1/%.o,$$(filter-out %/lua.c %/luac.c, \
	$$(wildcard $$(addprefix $2/,$3))))
$$(WEB)/$1/%.o: $2/%.c $$(WEB)/include/made
	@mkdir -p $$(@D)
	$$(call SHOW,compile $$<) $$(EMCC) $$(WEB_INCLUDES) $4 -MMD -MP -c $$< -o $$@
endef
WEB_OBJECTS :=
# All is built for size, but for Lua and the world. Left to itself, emcc would then inline nothing.
SMALL := -Os -finline-functions
$(eval $(call web_library,lua,$(LUA_SOURCE)/src,*.c,-O2 -w))
$(eval $(call web_library,expat,$(EXPAT_SOURCE)/lib,xmlparse.c xmlrole.c xmltok.c, \
	$(SMALL) -w -DBYTEORDER=1234 -DXML_NS -DXML_DTD -DXML_GE=1 -DXML_CONTEXT_BYTES=1024 -DXML_DEV_URANDOM))
$(eval $(call web_library,jansson,$(JANSSON_SOURCE)/src,*.c,$(SMALL) -w -DHAVE_STDINT_H -DHAVE_UNISTD_H))
$(eval $(call web_library,zlib,$(ZLIB_SOURCE),inf*.c adler32.c crc32.c zutil.c,$(SMALL) -w))
$(eval $(call web_library,zstd,$(ZSTD_SOURCE)/lib,common/*.c decompress/*.c, \
	$(SMALL) -w -DZSTD_NO_INLINE -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT))

WEB_CFLAGS = $(filter-out -fPIC -fno-plt,$(REQUIRED_CFLAGS)) -msimd128 -Wno-missing-field-initializers \
	$(if $(filter src/world/%,$<),-O2,$(SMALL))
OWN_WEB_OBJECTS := $(patsubst $(BUILD)/%,$(WEB)/%,$(LIBRARY_OBJECTS) $(PAGE_OBJECTS) \
	$(addprefix $(BUILD)/src/render/common/,crop.o digest.o fitting.o))
$(WEB)/src/%.o: src/%.c $(WEB)/include/made
	@mkdir -p $(@D)
	$(call SHOW,compile $<) $(EMCC) $(WEB_INCLUDES) $(WEB_CFLAGS) -MMD -MP -c $< -o $@
$(WEB)/embedded/%.o: $(BUILD)/embedded/%.c
	@mkdir -p $(@D)
	$(call SHOW,compile $<) $(EMCC) $(WEB_CFLAGS) -c $< -o $@

# The headers that the libraries' own builds would write. Debian's Lua wants the last.
MULTIARCH_HEADER = echo '\#define DEB_HOST_MULTIARCH ""' > $(@D)/lua5.4-deb-multiarch.h
$(WEB)/include/made: tools/web.mk
	@mkdir -p $(@D)
	@touch $(@D)/expat_config.h $(@D)/jansson_private_config.h
	@sed -e 's/@json_inline@/inline/' -e 's/@json_have_long_long@/1/' -e 's/@json_have_[a-z_]*@/0/' \
		'$(JANSSON_SOURCE)/src/jansson_config.h.in' > $(@D)/jansson_config.h
	@$(MULTIARCH_HEADER)
	@touch $@

WEB_CALLS := calloc free $(addprefix boxwood_,destroy error read_state load_file load_mods start \
	run_frame $(addprefix send_,key pointer axis wheel text size))
comma := ,

# Tells emscripten which functions the page brings, so that any other that is missing is an error.
$(WEB)/from_page.js: $(wildcard src/host/web/*.c)
	@mkdir -p $(@D)
	@sed -n 's/^FROM_PAGE(\([A-Za-z]*\)).*/LibraryManager.library.\1 = function () {};/p' $^ > $@

$(WEB)/boxwood.js: $(OWN_WEB_OBJECTS) $(WEB_OBJECTS) $(WEB)/from_page.js
	$(call SHOW,link $@) $(EMCC) -O2 $(filter %.o,$^) -o $@ -Wl,--fatal-warnings -sENVIRONMENT=web -sMODULARIZE \
		-sEXPORT_NAME=createBoxwood -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB \
		-sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS --js-library $(WEB)/from_page.js \
		-sEXPORTED_FUNCTIONS=$(subst $() ,$(comma),$(WEB_CALLS:%=_%))

$(BUILD)/page.html: tools/make_page.sh $(WEB)/boxwood.js $(wildcard src/host/web/*.js src/host/web/*.html)
	$(call SHOW,write $@) sh $< $(WEB)/boxwood $(WEB_SOURCES) > $@

web:
	@$(SETUP) web
	@$(call get_sources,$(WEB_SOURCES))
	@$(MAKE) $(PARALLEL) $(BUILD)/page.html

# Playwright, ESLint and Prettier, as the lock file pins them.
NODE_MODULES := $(BUILD)/node/node_modules
$(NODE_MODULES): tools/node/package.json tools/node/package-lock.json
	@$(SETUP) node
	@mkdir -p $(@D) && cp $^ $(@D)
	$(call SHOW,npm ci) cd $(@D) && npm ci --silent --ignore-scripts
	@touch $@

WITH_BROWSER = $(WITH_BUILD) NODE_PATH='$(abspath $(NODE_MODULES))'

test-web bench-web: web $(NODE_MODULES)
	@$(SETUP) build font display browser
	@$(MAKE) $(PARALLEL) all
	@$(WITH_BROWSER) node $(if $(filter test-web,$@),--test --test-reporter=spec \
		$(wildcard spec/web/*_spec.js),bench/web.js)

-include $(OWN_WEB_OBJECTS:.o=.d)
