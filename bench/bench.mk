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

# Colyseus is installed and run in a copy of its folder.
COLYSEUS := $(BUILD)/colyseus
COLYSEUS_FILES := $(patsubst bench/%,$(BUILD)/%,$(wildcard bench/colyseus/*.js*))
COLYSEUS_MODULES := $(COLYSEUS)/node_modules/.package-lock.json

$(COLYSEUS)/%: bench/colyseus/%
	@mkdir -p $(@D)
	@cp $< $@

$(COLYSEUS_MODULES): $(COLYSEUS)/package.json $(COLYSEUS)/package-lock.json | packages
	cd $(COLYSEUS) && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
	@touch $@

# Its types can be checked only where `make bench` has installed it.
.PHONY: lint-colyseus
lint-web: $(if $(wildcard $(COLYSEUS_MODULES)),lint-colyseus)
lint-colyseus: $(COLYSEUS_FILES) node_modules/.package-lock.json
	node_modules/.bin/tsc --project $(COLYSEUS)/tsconfig.json

$(BUILD)/ring.beam: bench/erlang/ring.erl | packages
	@mkdir -p $(@D)
	erlc -Werror +warn_missing_spec_all -o $(@D) $<

bench: $(BUILD)/ring.beam

.PHONY: bench
bench: $(COLYSEUS_FILES) $(COLYSEUS_MODULES)
bench: $(BUILD)/warren $(BUILD)/bench $(BUILD)/bench-floor
	TMPDIR=$${TMPDIR:-/var/tmp} $(BUILD)/bench --output $(BUILD)/bench.json $(BENCH_FLAGS)
