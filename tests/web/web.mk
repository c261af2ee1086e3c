# `make test-web FILTER='library*'` runs tests/web/library*.test.js. `make lint-web` checks the
# JavaScript and the Python, and is a part of `make lint`.

PACKAGE_GROUPS += $(if $(filter test-web,$(GOALS)),web) \
    $(if $(filter lint lint-web,$(GOALS)),web-lint)

NODE_MODULES := node_modules/.package-lock.json
WEB_TESTS = $(sort $(wildcard tests/web/$(or $(FILTER),*).test.js))
PYTHON_SOURCES = $(wildcard examples/*.py)

$(NODE_MODULES): package.json package-lock.json | packages
	npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

.PHONY: test-web lint-web web-types
test-web: $(BUILD)/warren $(NODE_MODULES)
	$(if $(WEB_TESTS),,$(error no file matches tests/web/$(FILTER).test.js))
	$(TEST_ENVIRONMENT) WARREN=$(abspath $(BUILD)/warren) timeout 600 node --test $(WEB_TESTS)

lint: lint-web
lint-web: $(NODE_MODULES)
	node_modules/.bin/eslint --max-warnings 0 .
	node_modules/.bin/tsc --project tsconfig.json
	node_modules/.bin/tsc --project tsconfig.node.json
	flake8 --max-line-length 100 $(PYTHON_SOURCES) $(wildcard tests/*/*.py)
	$(if $(PYTHON_SOURCES),mypy --strict --cache-dir build/mypy $(PYTHON_SOURCES))

# After a change to messages/client.proto or grid.proto.
web-types:
	node tests/web/support/protocol-types.js
