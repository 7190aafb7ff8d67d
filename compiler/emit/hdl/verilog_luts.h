// Look-up tables in Verilog that any tool reads, and that synthesis does not map again. A LUT is a
// call of a function that picks a bit from a constant. Its value then passes through a module that
// is only a wire, but keeps its hierarchy, so that no tool moves logic across it. `keep` alone does
// not stop Yosys from copying a LUT's logic into its users.
#ifndef EMIT_HDL_VERILOG_LUTS_H
#define EMIT_HDL_VERILOG_LUTS_H

#include "emit/hdl/plan.h"
#include "ir/luts/network.h"

typedef struct {
    const Design *design;
    const ModulePlan *plan;
    HdlScope *scope;
    const char *boundary;                       // the name of that module, once it is written
    const char *functions[MOST_LUT_INPUTS + 1]; // by inputs; NULL if no LUT has so many
} LutWriter;

// These three write nothing for a design that has no LUTs.
LutWriter lut_writer_new(const Design *design, const ModulePlan *plan, HdlScope *scope);
void write_lut_boundary(Text *out, LutWriter *writer, const char *module);
void write_lut_functions(Text *out, LutWriter *writer);

// The statement that drives the instance's pin, without its semicolon.
void write_lut(Text *out, const LutWriter *writer, NodeId instance);

#endif
