BUILD ?= build
CFLAGS ?= -O2 -g
LUA ?= lua5.4

# Results must be the same bits on every machine, so no fused multiply-add.
REQUIRED_CFLAGS := -std=c11 -ffp-contract=off -fno-math-errno -fPIC -fno-plt -fvisibility=hidden \
	-Isrc -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wpedantic
LUA_CFLAGS := $(shell pkg-config --cflags lua5.4)
LIBRARY_PACKAGES := lua5.4 jansson
HOST_PACKAGES := $(LIBRARY_PACKAGES) cairo
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(HOST_PACKAGES)))

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(foreach d,$1,$(wildcard src/$d/*.c src/$d/*/*.c))))
CORE_OBJECTS := $(call objects,geometry layout world)
MODULE_OBJECTS := $(CORE_OBJECTS) $(call objects,bindings)
LIBRARY_OBJECTS := $(MODULE_OBJECTS) $(call objects,runtime)
HOST_OBJECTS := $(LIBRARY_OBJECTS) $(call objects,render host)

all: $(BUILD)/boxwood $(BUILD)/boxwood.so

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED_CFLAGS) $(PACKAGE_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/boxwood.so: $(MODULE_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared $^ -lm -o $@

$(BUILD)/boxwood: $(HOST_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs $(HOST_PACKAGES)) -lm -o $@

# make spec SPEC=spec/geometry runs some specs against whatever is built.
spec:
	BOXWOOD_BUILD=$(abspath $(BUILD)) LUA_CPATH='$(abspath $(BUILD))/?.so;;' \
		$(LUA) $$(command -v busted) $(SPEC)

-include $(HOST_OBJECTS:.o=.d)
.PHONY: all spec
