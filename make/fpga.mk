# Board files and the hand-written Verilog around a circuit are built into the program.
TABLES += board_library fpga_library

$(GENERATED)/board_library.c: FORCE
	$(call write_table,scripts/embed.sh board_library $(sort $(wildcard hdl/boards/*.board)))

$(GENERATED)/fpga_library.c: FORCE
	$(call write_table,scripts/embed.sh fpga_library $(sort $(wildcard hdl/fpga/*.v)))
