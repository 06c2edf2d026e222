# make fuzz: libFuzzer on each reader of files, for FUZZ_SECONDS each. What it finds stays in
# $(BUILD)/fuzz/NAME.

FUZZ_SECONDS ?= 60
FUZZ_READERS ?= $(notdir $(wildcard spec/fuzz/seeds/*))
FUZZ_CFLAGS := -O1 -g -fno-sanitize-recover=all -fsanitize=address,undefined,fuzzer-no-link

.PHONY: fuzz
fuzz:
	@$(SETUP) build fuzz
	@$(MAKE) $(PARALLEL) BUILD='$(BUILD)/fuzz' CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(BUILD)/fuzz/readers
	@for name in $(FUZZ_READERS); do mkdir -p $(BUILD)/fuzz/$$name/corpus && \
		cp spec/fuzz/neighbours/* $(BUILD)/fuzz/$$name && \
		(cd $(BUILD)/fuzz/$$name && BOXWOOD_FUZZ=$$name ../readers -max_total_time=$(FUZZ_SECONDS) \
		-timeout=20 -verbosity=0 -print_final_stats=1 corpus '$(CURDIR)/spec/fuzz/seeds/'$$name) \
		|| exit; done

$(BUILD)/readers: $(BUILD)/spec/fuzz/readers.o $(LIBRARY_OBJECTS) $(BUILD)/src/platform/command/files.o \
		$(addprefix $(BUILD)/src/host/,session/replay.o bytes.o options.o report.o)
	$(call SHOW,link $@) $(CC) $(CFLAGS) -fsanitize=fuzzer $^ \
		$(shell $(PKG_CONFIG) --libs $(LIBRARY_PACKAGES)) -lm -o $@
