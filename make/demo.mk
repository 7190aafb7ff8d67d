DEMO := build/demo

# Shows a command, then runs it in the demo's folder.
show = @echo; echo '$$ $1'; cd $(DEMO) && PATH="$$PWD/..:$$PATH" && $1

.PHONY: demo
demo: ## install what is missing, then take the trio from its table to Verilog and a waveform
	@scripts/packages.sh install build demo
	@$(MAKE) all
	@mkdir -p $(DEMO)
	$(call show,minterm table @trio --to csv -o trio.csv && minterm table trio.csv)
	$(call show,minterm min trio.csv)
	$(call show,minterm verilog trio.csv -o trio.v --testbench trio_tb.v && cat trio.v)
	$(call show,minterm check trio.csv)
	$(call show,minterm sim trio.csv --exhaustive --vcd trio.vcd)
	@echo; echo 'The files are in $(DEMO). To see the waveform: gtkwave $(DEMO)/trio.gtkw'
