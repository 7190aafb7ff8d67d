# `make` builds build/minterm. The other targets are in make/*.mk; `make help` lists them.
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

JOBS ?= $(shell nproc 2>/dev/null || echo 2)
DATA ?= ../shared/data
GENERATED := build/generated

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wvla $(if $(WERROR),-Werror)
# Without contraction, floating point gives the same bits on every machine.
LANGUAGE := -std=c11 -ffp-contract=off -D_GNU_SOURCE -I. -Icompiler -I$(GENERATED)/compiler
LIBRARIES := -lcadical -lexpat -lzip -lstdc++ -lm -pthread
# For the SAT solver. Loading it as a shared library would take a quarter of a short run.
CXX_RUNTIME ?= -l:libstdc++.a -static-libgcc
SANITIZERS := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

find_files = $(sort $(shell find $(wildcard $1) -name '$2'))
GRAMMARS := $(call find_files,compiler,*.y)
SCANNERS := $(call find_files,compiler,*.l)
GRAMMAR_HEADERS := $(GRAMMARS:%.y=$(GENERATED)/%.tab.h) $(SCANNERS:%.l=$(GENERATED)/%.yy.h)
HOST_SOURCES := $(call find_files,cli/posix,*.c)
# Everything that is the same on every host.
CORE_SOURCES = $(filter-out $(HOST_SOURCES),$(call find_files,compiler sim games cli,*.c)) \
	$(GRAMMAR_HEADERS:.h=.c) $(addprefix $(GENERATED)/,$(TABLES:=.c))
TABLES := commands readers circuit_library
.SECONDARY: $(GRAMMAR_HEADERS) $(GRAMMAR_HEADERS:.h=.c)

# The fragments may add to TABLES, so they come before the rules that use it.
include $(sort $(wildcard make/*.mk))

.PHONY: all packages help clean FORCE
all: packages ## build build/minterm
	@$(MAKE) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) build/minterm

packages:
	@CC='$(firstword $(filter-out ccache,$(CC)))' scripts/packages.sh check build

help:
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/make \1\t\2/p' $(MAKEFILE_LIST) | expand -t 20

clean: ## remove everything that was built
	rm -rf build

objects = $(patsubst %.c,build/$1/%.o,$2)

build/minterm: $(call objects,release,$(CORE_SOURCES) $(HOST_SOURCES))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES:-lstdc++=$(CXX_RUNTIME)) -o $@

# The tests start it thousands of times, and it starts a quarter sooner with nothing to relocate.
build/sanitized/minterm: $(call objects,sanitized,$(CORE_SOURCES) $(HOST_SOURCES))
	@echo "link $@"
	@$(CC) $(SANITIZERS) -no-pie $(LDFLAGS) $^ $(LIBRARIES) -o $@

build/sanitized/core.a: $(call objects,sanitized,$(CORE_SOURCES))
	@rm -f $@ && $(AR) rcsT $@ $^

# What flex and bison write is not held to our conversion warnings.
warnings_for = $(WARNINGS) $(if $(filter %.yy.c %.tab.c,$1),-Wno-conversion -Wno-sign-conversion \
	-Wno-sign-compare -Wno-unused-function -Wno-unused-parameter -Wno-unused-but-set-variable)

define compile
	@mkdir -p $(@D)
	@echo "compile $<"
	@$1 $(LANGUAGE) $(CPPFLAGS) $(call warnings_for,$<) -MMD -MP -c $< -o $@
endef

build/release/%.o: %.c | $(GRAMMAR_HEADERS)
	$(call compile,$(CC) $(CFLAGS))

build/sanitized/%.o: %.c | $(GRAMMAR_HEADERS)
	$(call compile,$(CC) $(SANITIZERS) -DMINTERM_TEST_BUILD)

$(GENERATED)/%.tab.c $(GENERATED)/%.tab.h: %.y
	@mkdir -p $(@D)
	bison -Wall -Werror --header=$(GENERATED)/$*.tab.h -o $(GENERATED)/$*.tab.c $<

$(GENERATED)/%.yy.c $(GENERATED)/%.yy.h: %.l
	@mkdir -p $(@D)
	flex --header-file=$(GENERATED)/$*.yy.h -o $(GENERATED)/$*.yy.c $<

# A table is written on every run, to notice added and removed files, but replaced only if it differs.
define write_table
	@mkdir -p $(@D)
	@$1 >$@.$$$$ && { cmp -s $@.$$$$ $@ && rm $@.$$$$ || mv $@.$$$$ $@; }
endef

$(GENERATED)/commands.c: FORCE
	$(call write_table,scripts/register.sh cli/command.h Command command $(sort $(wildcard cli/commands/*.c)))

$(GENERATED)/readers.c: FORCE
	$(call write_table,scripts/register.sh read/read.h Reader reader $(sort $(wildcard compiler/read/formats/*.c)))

$(GENERATED)/circuit_library.c: FORCE
	$(call write_table,scripts/embed.sh circuit_library $(sort $(wildcard circuits/*.logic)))

-include $(shell find build -name '*.d' -type f 2>/dev/null)
