# `make bench BENCH_FLAGS='--rounds 1 --seconds 2'` passes options on; see --help.

BENCH_MAINS := bench/main.c bench/floor.c
BENCH_PARTS := $(call objects_of,$(filter-out $(BENCH_MAINS),$(BENCH_SOURCES)))

$(BUILD)/bench: $(call objects_of,bench/main.c) $(BENCH_PARTS) $(BUILD)/libwarren.a
$(BUILD)/bench-floor: $(call objects_of,bench/floor.c) $(BUILD)/libwarren.a
$(BUILD)/bench $(BUILD)/bench-floor:
	@echo "link $@"
	@$(LINK) $^ $(LIBRARY_LINKS) -o $@

# The tests do not run the benchmark, but they keep it building.
test: $(BUILD)/bench $(BUILD)/bench-floor

.PHONY: bench
bench: $(BUILD)/warren $(BUILD)/bench $(BUILD)/bench-floor
	$(BUILD)/bench --output $(BUILD)/bench.json $(BENCH_FLAGS)
