# The version, `make install`, `make uninstall` and `make deb`. See docs/installing.md.

PREFIX ?= /usr/local
PROGRAM := $(BUILD)/warren
DEB_FOLDER := build

PACKAGE_GROUPS += $(if $(filter deb test,$(GOALS)),deb)

# git refuses to read another user's clone, as root's may under `make install`. The last answer
# then stands, so that root builds nothing.
COMMIT_FILE := $(GENERATED)/commit
BUILT_COMMIT := $(file <$(COMMIT_FILE))
COMMIT := $(if $(wildcard .git),$(or $(shell git rev-parse --short HEAD 2>/dev/null),$(BUILT_COMMIT)))
ifneq ($(COMMIT),$(BUILT_COMMIT))
.PHONY: $(COMMIT_FILE)
endif

$(COMMIT_FILE):
	@mkdir -p $(@D)
	@echo $(COMMIT) >$@

$(GENERATED)/version.c: VERSION $(COMMIT_FILE)
	@echo 'const char version_text[] = "$(file <VERSION)$(if $(COMMIT), ($(COMMIT)))";' >$@

$(BUILD)/version.o: $(GENERATED)/version.c | packages
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) -include cli/version.h -c $< -o $@

$(BUILD)/warren: $(BUILD)/version.o

.PHONY: install uninstall deb
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

install: $(PROGRAM)
	@scripts/install $(PROGRAM)

uninstall:
	@scripts/uninstall

deb: $(PROGRAM) | packages
	@scripts/deb $(PROGRAM) $(DEB_FOLDER)
