// A whole Verilog file: the header, lint waivers, and a module for each circuit that is used.
#include "emit/hdl/verilog.h"

#include "emit/hdl/layout.h"
#include "emit/hdl/pads.h"
#include "emit/hdl/verilog_module.h"
#include "ir/flatten.h"
#include "ir/luts/instances.h"

#include <inttypes.h>

HdlInterface verilog_interface(const Design *design, const VerilogOptions *options) {
    const bool is_named = options->module != NULL;
    HdlInterface interface =
        hdl_interface(HDL_VERILOG, design, is_named ? options->module : design->name, is_named,
                      options->has_clock || design_has_registers(design));
    interface.joins_pads = design_has_whole_pads(design);
    return interface;
}

static bool needs_clock(const Design *design, const VerilogModule *definitions) {
    const Netlist *netlist = &design->netlist;
    bool is_clocked = netlist->registers.count > 0;
    for (NodeId node = 0; !is_clocked && node < netlist_size(netlist); node++) {
        is_clocked = netlist_kind(netlist, node) == GATE_INSTANCE &&
                     definitions[netlist_node(netlist, node)->index].interface.clock != NULL;
    }
    return is_clocked;
}

static void name_definitions(VerilogModule *modules, const Design *top, const char *prefix) {
    HdlScope names = {.language = HDL_VERILOG};
    scope_add_exact(&names, modules[top->definitions.count].interface.module);
    for (size_t i = 0; i < top->definitions.count; i++) {
        const Design *design = &top->definitions.items[i];
        modules[i].design = design;
        modules[i].interface =
            hdl_definition_interface(&names, design, prefix, needs_clock(design, modules));
    }
    scope_free(&names);
}

// The top module is the last, and each instantiates only those before it. A LUT is no module.
static void plan_modules(VerilogModule *modules, const Design *top) {
    modules[top->definitions.count].is_used = true;
    for (size_t i = top->definitions.count + 1; i-- > 0;) {
        if (!modules[i].is_used) {
            continue;
        }
        modules[i].plan = plan_module(modules[i].design, top, &modules[i].interface);
        const ModulePlan *plan = &modules[i].plan;
        for (size_t step = 0; step < plan->order.count; step++) {
            const Node *gate = netlist_node(&plan->netlist, plan->order.items[step]);
            if (gate->kind == GATE_INSTANCE && !design_has_luts(top)) {
                assert(gate->index < i);
                modules[gate->index].is_used = true;
            }
        }
    }
}

static LintWaivers find_waivers(const VerilogModule *modules, size_t count) {
    LintWaivers waivers = {0};
    for (size_t i = 0; i < count; i++) {
        const ModulePlan *plan = &modules[i].plan;
        waivers.has_loop |= plan->has_loop;
        for (size_t j = 0; j < plan->signals.count; j++) {
            const HdlSignal *signal = &plan->signals.items[j];
            waivers.has_rising_range |= signal->is_bus && signal->top_label < signal->bottom_label;
        }
    }
    return waivers;
}

// Every file waives the warnings about its own name and about ports named like C++ keywords.
static void write_lint_waivers(Text *out, LintWaivers waivers) {
    text_add(out,
             "\n/* verilator lint_off DECLFILENAME */\n/* verilator lint_off SYMRSVDWORD */\n");
    text_add(out, waivers.has_rising_range ? "/* verilator lint_off LITENDIAN */\n" : "");
    text_add(out, waivers.has_loop ? "/* verilator lint_off UNOPTFLAT */\n" : "");
    text_add(out, waivers.has_async_reset ? "/* verilator lint_off SYNCASYNCNET */\n" : "");
    text_add(out, waivers.has_ordering
                      ? "/* verilator lint_off CMPCONST */\n/* verilator lint_off UNSIGNED */\n"
                      : "");
}

static void note_renamed(size_t count, Diagnostics *diagnostics) {
    if (count > 0) {
        report_note(diagnostics, NOWHERE, "%zu port%s renamed for Verilog, as its header lists",
                    count, plural(count));
        report_hint(diagnostics, "the order is unchanged, so `equiv --by-position` still applies");
    }
}

void open_verilog_file(Text *out, const HdlInterface *interface, const Design *design,
                       const VerilogOptions *options, LintWaivers waivers,
                       Diagnostics *diagnostics) {
    if (options->notes_renaming) {
        note_renamed(interface->renamed_ports, diagnostics);
    }
    hdl_write_header(out, interface, design, options->origin);
    if (options->latency > 0) {
        write_comment(out, HDL_VERILOG,
                      "Pipelined: outputs follow their inputs by %" PRIu32 " cycle%s.",
                      options->latency, plural(options->latency));
    }
    write_lint_waivers(out, waivers);
    text_add(out, "`default_nettype none\n\n");
}

void close_verilog_file(Text *out) { text_add(out, "`default_nettype wire\n"); }

static void write_file(Text *out, const Design *top, const VerilogOptions *options,
                       Diagnostics *diagnostics) {
    const size_t count = top->definitions.count + 1;
    VerilogModule *modules = NEW_ARRAY(VerilogModule, count);
    modules[count - 1] =
        (VerilogModule){.design = top, .interface = verilog_interface(top, options)};
    if (!design_has_luts(top)) {
        name_definitions(modules, top, options->module == NULL ? "" : options->module);
    }
    plan_modules(modules, top);
    open_verilog_file(out, &modules[count - 1].interface, top, options,
                      find_waivers(modules, count), diagnostics);
    for (size_t i = 0; i < count; i++) {
        if (modules[i].is_used) {
            write_verilog_module(out, &modules[i], modules);
        }
    }
    close_verilog_file(out);
    for (size_t i = 0; i < count; i++) {
        plan_free(&modules[i].plan);
        hdl_interface_free(&modules[i].interface);
    }
    free(modules);
}

Status write_verilog(Text *out, const Design *design, const VerilogOptions *options,
                     Diagnostics *diagnostics) {
    Design gates = {0};
    const bool is_netlist = design->form == BODY_NETLIST;
    const Status status = is_netlist ? STATUS_OK : design_flatten(design, &gates, diagnostics);
    if (status == STATUS_OK) {
        write_file(out, is_netlist ? design : &gates, options, diagnostics);
    }
    design_free(&gates);
    return status;
}

void escape_verilog_format(Text *out, const char *string) {
    for (; *string != '\0'; string++) {
        const uint8_t byte = (uint8_t)*string;
        if (byte == '%') {
            text_add(out, "%%");
        } else if (byte < ' ' || byte == 0x7F) {
            text_add_char(out, '?');
        } else if (byte > '~' || byte == '"' || byte == '\\' || byte == '`') {
            text_printf(out, "\\%03o", byte);
        } else {
            text_add_char(out, *string);
        }
    }
}
