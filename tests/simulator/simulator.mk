# `make simulate SEEDS=10000` runs that many, from FIRST. `make simulate SEED=7` replays one.

SIMULATOR_SOURCES := $(filter-out %/test_simulator.c,$(call sources_in,tests/simulator)) \
    tests/support/scratch.c tests/support/faulty_disk.c tests/support/unsynced.c

$(BUILD)/simulate: $(call objects_of,$(SIMULATOR_SOURCES)) $(BUILD)/libwarren.a
	@echo "link $@"
	@$(LINK) $^ $(LIBRARY_LINKS) -o $@

.PHONY: simulate
simulate: $(BUILD)/simulate
	@$(TEST_ENVIRONMENT) $< $(SEED:%=--seed %) $(SEEDS:%=--seeds %) $(FIRST:%=--first %)

test: $(BUILD)/simulate
