# `make fuzz` runs each target for SECONDS of CPU time; FUZZ=name picks some, and INPUT=file
# replays one input. `make tsan` runs real servers under ThreadSanitizer. See docs/fuzzing.md.

FUZZ ?= commands mapping codec envelopes world circle
SECONDS ?= 300

# These two need other compiler flags, so each is a make of its own in a folder of its own.
FUZZ_CC ?= clang
FUZZ_BUILD = BUILD=build/fuzz CC='$(FUZZ_CC)' CFLAGS='-O1 -g' \
    CPPFLAGS='-Itests/fuzz/standin -DARENA_BLOCK_FOR_EACH' \
    HARDENING='-fsanitize=fuzzer-no-link,address,undefined -fno-omit-frame-pointer'
TSAN_BUILD = BUILD=build/tsan CFLAGS='-O1 -g1' HARDENING=-fsanitize=thread

FUZZ_SOURCES := $(filter-out tests/fuzz/test_%,$(call sources_in,tests/fuzz)) \
    $(addprefix tests/support/,isle.c program.c puppet.c scratch.c stage.c)

$(BUILD)/fuzzer: $(call objects_of,$(FUZZ_SOURCES)) $(BUILD)/libwarren.a
	@echo "link $@"
	@$(LINK) -fsanitize=fuzzer $^ $(LIBRARY_LINKS) -o $@

.PHONY: fuzz tsan
fuzz: | packages
	@scripts/install-packages fuzz-rt
	@$(MAKE) --no-print-directory $(FUZZ_BUILD) build/fuzz/fuzzer
	@for target in $(FUZZ); do \
	    $(TEST_ENVIRONMENT) scripts/fuzz $$target $(SECONDS) $(INPUT) || exit; \
	done

tsan: $(SCHEMA_SOURCES) | packages
	@$(MAKE) --no-print-directory $(TSAN_BUILD) build/tsan/warren
	scripts/race-check build/tsan/warren
