# Every C file under tests/unit is a cmocka program; every .bats file drives the
# command. `make test ONLY=word` runs the files whose path holds that word.
only = $(if $(ONLY),$(foreach file,$1,$(if $(strip $(foreach word,$(ONLY),$(findstring $(word),$(file)))),$(file))),$1)

TEST_SOURCES := $(call find_files,tests/unit,*.c)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=build/sanitized/%)
SUPPORT_OBJECTS := $(patsubst %.c,build/sanitized/%.o,$(wildcard tests/support/*.c))
TEST_SCRIPTS := $(sort $(wildcard tests/cli/*.bats)) $(wildcard web/*.test.js)
CONFORMANCE_SCRIPTS := $(sort $(wildcard tests/conformance/*.bats))
LIMIT_SCRIPTS := $(sort $(wildcard tests/limits/*.bats))

.PHONY: test conformance limits
test: ## install what the tests need, then run them under the sanitizers
	@scripts/packages.sh install build demo test
	@$(MAKE) -j$(JOBS) build/minterm build/sanitized/minterm $(call only,$(TEST_PROGRAMS))
	@$(if $(call only,web/page.test.js),$(MAKE) web)
	@$(if $(call only,web/viewer.test.js),scripts/packages.sh install web && $(MAKE) $(NODE_TOOLS)/esbuild)
	@JOBS=$(JOBS) tests/run.sh $(call only,$(TEST_SCRIPTS) $(TEST_PROGRAMS))

conformance: ## run the tests over the public benchmarks in DATA
	@test -d '$(DATA)' || { echo "No data in $(DATA); see docs/testing.md" >&2; exit 1; }
	@scripts/packages.sh install build demo test
	@$(MAKE) -j$(JOBS) build/minterm build/sanitized/minterm
	@JOBS=$(JOBS) DATA='$(abspath $(DATA))' tests/run.sh $(call only,$(CONFORMANCE_SCRIPTS))

limits: ## reach the limits of docs/limits.md that are too slow for `make test`
	@scripts/packages.sh install build demo test
	@$(MAKE) -j$(JOBS) build/minterm
	@JOBS=$(JOBS) tests/run.sh $(call only,$(LIMIT_SCRIPTS))

$(TEST_PROGRAMS): %: %.o $(SUPPORT_OBJECTS) build/sanitized/core.a
	@echo "link $@"
	@$(CC) $(SANITIZERS) $(LDFLAGS) $^ -lcmocka $(LIBRARIES) -o $@
