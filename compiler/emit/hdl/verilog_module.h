// One Verilog module, written from its plan.
#ifndef EMIT_HDL_VERILOG_MODULE_H
#define EMIT_HDL_VERILOG_MODULE_H

#include "emit/hdl/plan.h"

typedef struct {
    const Design *design;
    HdlInterface interface;
    Plan plan;
    bool is_used;
} Module;

// `definitions` is indexed as the design's are.
void write_verilog_module(Text *out, Module *module, const Module *definitions);

#endif
