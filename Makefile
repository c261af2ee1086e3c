# make          builds build/warren
# make run      serves worlds/harbor
# make cluster  serves it from etcd, three shards and two gateways
# make install  puts it under PREFIX (/usr/local); `make uninstall` takes it away
# make deb      packs it as build/warren_VERSION_ARCHITECTURE.deb
# make test     runs the tests; FILTER='suite/*' picks some, SANITIZE=1 adds ASan and UBSan
# make test-web tests the browser client, its library and the examples; FILTER=name picks files
# make lint     checks format, clang-tidy and the include rules; `make format` mends the format
# make bench    measures it beside other servers; see docs/benchmark.md
# make fuzz     feeds bad input to each parser for 5 minutes
# make tsan     runs loaded servers under ThreadSanitizer

BUILD := $(if $(SANITIZE),build/sanitize,build)
GENERATED := build/generated
MAKEFLAGS += --no-builtin-rules

# One goal is built on all cores. Several, as in `make clean all`, are meant to go in order. A -j on
# the command line wins over this one, and make 4.3 shows one from the environment only to a shell.
ifeq ($(word 2,$(MAKECMDGOALS))$(filter -j% --jobs%,$(MAKEFLAGS) $(shell echo "$$MAKEFLAGS")),)
MAKEFLAGS += -j$(shell nproc)
endif

LIBRARIES := glib-2.0 libczmq libzmq libprotobuf-c sqlite3 libfyaml jansson libuv libtelnet libsodium \
    libmicrohttpd libcurl lua5.4 libedit

# Asked once, on first use, which is after missing packages have been installed.
LIBRARY_FLAGS = $(eval LIBRARY_FLAGS := \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(LIBRARIES))))$(LIBRARY_FLAGS)
LIBRARY_LINKS = $(shell pkg-config --libs $(LIBRARIES)) -lwslay -lhttp_parser -lm

CFLAGS ?= $(if $(SANITIZE),-O1 -g1,-O2 -g)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
    -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
HARDENING := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-omit-frame-pointer,\
    -fstack-protector-strong)
LANGUAGE = -std=c11 -D_GNU_SOURCE -I. -isystem $(GENERATED) $(LIBRARY_FLAGS)
COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) $(HARDENING) -pthread -MD -MP
LINK = $(CC) $(CFLAGS) $(HARDENING) -pthread $(LDFLAGS)

FOLDERS := messages content actors storage cluster shard gateway cli
sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))

SCHEMAS := $(wildcard messages/*.proto)
SCHEMA_SOURCES := $(SCHEMAS:%.proto=$(GENERATED)/%.pb-c.c)
SCHEMA_OBJECTS := $(SCHEMAS:%.proto=$(BUILD)/schemas/%.o)
SOURCES := $(call sources_in,$(FOLDERS))
TEST_SOURCES := $(call sources_in,tests)
BENCH_SOURCES := $(call sources_in,bench)
ALL_SOURCES := $(SOURCES) $(TEST_SOURCES) $(BENCH_SOURCES)
ALL_C := $(ALL_SOURCES) $(shell find $(FOLDERS) tests bench -name '*.h')

# Files and folders that are built into the program; see messages/embedded.h.
EMBEDDED := gateway/web cli/admin/dashboard/page worlds/starter cli/new/luarc.json \
    cli/load/page/report.css $(wildcard content/lua/*.lua)
EMBEDDED_FILES := $(sort $(shell find $(EMBEDDED) -type f ! -name '.*' ! -name '*~'))

# What the build goals on this command line need installed.
GOALS := $(or $(MAKECMDGOALS),all)
PACKAGE_GROUPS := build $(if $(filter test lint,$(GOALS)),test) \
    $(if $(filter lint format,$(GOALS)),lint) $(filter cluster bench fuzz tsan,$(GOALS))

.PHONY: all run cluster test lint format clean packages
.DELETE_ON_ERROR:

all: $(BUILD)/warren

run: $(BUILD)/warren
	$(BUILD)/warren run worlds/harbor

cluster: $(BUILD)/warren | packages
	@WARREN=$(BUILD)/warren exec scripts/cluster

packages:
	@scripts/install-packages $(PACKAGE_GROUPS)

$(SCHEMA_SOURCES) $(SCHEMA_SOURCES:.c=.h) &: $(SCHEMAS) | packages
	@mkdir -p $(GENERATED)
	protoc-c --c_out=$(GENERATED) $(SCHEMAS)

$(BUILD)/schemas/%.o: $(GENERATED)/%.pb-c.c
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@

$(BUILD)/objects/%.o: %.c Makefile | $(SCHEMA_SOURCES)
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(WARNINGS) -c $< -o $@

# It depends on the folders too, to notice a file that has gone.
$(GENERATED)/embedded.c: scripts/embed Makefile $(EMBEDDED_FILES) $(shell find $(EMBEDDED) -type d)
	@mkdir -p $(@D)
	@scripts/embed $(EMBEDDED_FILES) >$@

$(BUILD)/embedded.o: $(GENERATED)/embedded.c messages/embedded.h | packages
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@

# Test cases take longer to optimise than to run.
TEST_CASE_OBJECTS := $(call objects_of,$(wildcard tests/*/test_*.c))
TEST_CASE_FLAGS := $(if $(filter file,$(origin CFLAGS)),-O0)
$(TEST_CASE_OBJECTS): private COMPILE += $(TEST_CASE_FLAGS)

$(BUILD)/libwarren.a: $(call objects_of,$(filter-out cli/main.c,$(SOURCES))) $(SCHEMA_OBJECTS) \
    $(BUILD)/embedded.o
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/warren: $(call objects_of,cli/main.c) $(BUILD)/libwarren.a
	@echo "link $@"
	@$(LINK) $^ $(LIBRARY_LINKS) -o $@

# With the whole archive, a name that two files define fails the link. Otherwise one of them wins.
$(BUILD)/warren-tests: $(call objects_of,$(filter-out %/main.c,$(TEST_SOURCES))) $(BUILD)/libwarren.a
	@echo "link $@"
	@$(LINK) -Wl,--whole-archive $^ -Wl,--no-whole-archive \
	    $(LIBRARY_LINKS) $(shell pkg-config --libs criterion) -o $@

# Tests of real processes mostly wait, so more run at once than there are cores.
TEST_JOBS ?= $(shell echo $$(($$(nproc) + 2)))

# Without these settings a leak or undefined behaviour would still exit 0.
TEST_ENVIRONMENT := G_SLICE=always-malloc G_DEBUG=fatal-criticals \
    ASAN_OPTIONS=abort_on_error=1:quarantine_size_mb=16 \
    LSAN_OPTIONS=suppressions=$(abspath tests/support/leaks.supp):print_suppressions=0 \
    UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1

test: $(BUILD)/warren $(BUILD)/warren-tests
	$(TEST_ENVIRONMENT) WARREN=$(abspath $(BUILD)/warren) timeout 600 \
	    $(BUILD)/warren-tests --jobs $(TEST_JOBS) $(if $(FILTER),--filter '$(FILTER)')

# The analyser stops at this many states of one function. With its default it takes over a second
# for each file, and Criterion's assertions branch so much that tests get fewer.
build/tidy/%.ok: TIDY_NODES := 40000
build/tidy/tests/%.ok: TIDY_NODES := 10000

# A file is tidied again when its object is rebuilt, which tracks its headers.
build/tidy/%.ok: %.c $(BUILD)/objects/%.o .clang-tidy
	@mkdir -p $(@D)
	@echo "tidy $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) -Xclang -analyzer-config \
	    -Xclang max-nodes=$(TIDY_NODES) 2>$@.log || { cat $@.log; exit 1; }
	@touch $@

lint: $(ALL_SOURCES:%.c=build/tidy/%.ok) | packages
	@clang-format --dry-run --Werror $(ALL_C)
	shellcheck .ci/run scripts/* deploy/debian/p* $(addprefix deploy/completion/,candidates *.bash)
	scripts/check-includes

format: | packages
	@clang-format -i $(ALL_C)

clean:
	rm -rf build

.SECONDARY: $(call objects_of,$(ALL_SOURCES))
include bench/bench.mk tests/simulator/simulator.mk tests/fuzz/fuzz.mk tests/web/web.mk deploy/deploy.mk
include $(if $(PRECOMPILE),.ci/precompile.mk)
-include $(patsubst %.o,%.d,$(call objects_of,$(ALL_SOURCES)) $(SCHEMA_OBJECTS))
