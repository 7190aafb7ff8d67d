# The browser page: the same C as WebAssembly, over the host in web/.
WASM_CC ?= clang
WASM_FLAGS := --target=wasm32-wasi -nostdlibinc -isystem /usr/include/wasm32-wasi -Os
# The default stack is small, and overflows silently unless it lies first in memory.
WASM_LINK := -mexec-model=reactor -L/usr/lib/wasm32-wasi \
	-Wl,--stack-first,-z,stack-size=4194304,--max-memory=1073741824,--strip-all \
	-Wl,--compress-relocations
WEB_COMMANDS := $(patsubst %,cli/commands/%.c,convert draw explain hazards kmap min sim table test \
	verilog wave) $(wildcard web/commands/*.c)
# Each of these has a stand-in in web/.
NATIVE_ONLY := %/solver_cadical.c %/xml_expat.c %/zip_libzip.c compiler/base/threads.c \
	cli/common/graphviz.c
WASM_SOURCES = $(filter-out cli/commands/% %/commands.c $(NATIVE_ONLY),$(CORE_SOURCES)) \
	$(WEB_COMMANDS) $(GENERATED)/web_commands.c \
	$(filter-out web/first_engine.c,$(wildcard web/*.c web/layout/*.c))
# The first load leaves these out. A command that calls a function in them is run again on the whole
# engine, which the page loads then: see web/src/engine/. Data cannot be left out so: the linker
# names any that is wanted, and its file must then leave this list.
LOADED_LATER := $(addprefix compiler/read/,netlist/% pal/% schematic/% verilog/%) \
	$(addprefix compiler/read/workbook/,cells.c ods.c table_stream.c xlsx.c) \
	$(addprefix compiler/optimise/,anneal/% depth/% frame/% lut/% rewrite/% seed/%) \
	$(addprefix compiler/optimise/,words/island% xor/%) \
	$(addprefix compiler/emit/netlist/,aiger.c bench.c blif.c dot.c eqn.c truth.c yosys_json.c) \
	$(addprefix compiler/,draw/blocks/% emit/hdl/rtl/% minimise/states/% target/%) \
	$(addprefix compiler/,draw/logic_array.c teach/model/realisation/%) \
	$(addprefix compiler/emit/,hdl/vhdl.c hdl/testbench.c) compiler/prove/engines/% \
	$(addprefix sim/,bench/% test/% wave/query/% wave/vcd/% wave/picture/viewer.c) games/% web/layout/%
FIRST_SOURCES = $(filter-out $(LOADED_LATER),$(WASM_SOURCES)) web/first_engine.c
NODE_TOOLS := web/node_modules/.bin

.PHONY: web lint-web
web: ## build the browser page in build/web
	@scripts/packages.sh install build web
	@$(MAKE) -j$(JOBS) build/web/minterm.js

build/web/minterm.js: build/wasm/first.wasm build/wasm/whole.wasm web/build.ts web/index.html \
		$(call find_files,web/src web/style web/viewer,*.*) $(NODE_TOOLS)/esbuild
	@mkdir -p $(@D)
	@echo "bundle $(@D)"
	@$(NODE_TOOLS)/esbuild --format=cjs <web/build.ts --loader=ts | \
		NODE_PATH=web/node_modules node - $(filter %.wasm,$^) $(@D)

$(NODE_TOOLS)/esbuild: web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

.SECONDEXPANSION:
build/wasm/whole.wasm: $$(call objects,wasm,$$(WASM_SOURCES))
	@echo "link $@"
	@$(WASM_CC) --target=wasm32-wasi $(WASM_LINK) $^ -o $@

build/wasm/first.wasm: $$(call objects,wasm,$$(FIRST_SOURCES)) make/web.mk
	@echo "link $@"
	@$(WASM_CC) --target=wasm32-wasi $(WASM_LINK) -Wl,--import-undefined $(filter %.o,$^) -o $@

# Counts are 64-bit until checked against a limit, and every limit fits a 32-bit size_t.
build/wasm/%.o: WARNINGS += -Wno-shorten-64-to-32
build/wasm/%.o: %.c | $(GRAMMAR_HEADERS)
	$(call compile,$(WASM_CC) $(WASM_FLAGS))

$(GENERATED)/web_commands.c: FORCE
	$(call write_table,scripts/register.sh cli/command.h Command command $(WEB_COMMANDS))

lint-web:
	@scripts/packages.sh install web
	@$(MAKE) $(NODE_TOOLS)/esbuild
	@cd web && npx prettier --log-level warn --check . && npx eslint . && npx tsc
