// One Verilog module, in this order: ports, registers, wires and instances in dependency order, the
// clocked block, outputs, and a wire that collects the unused bits.
#include "emit/hdl/verilog_module.h"

#include "emit/hdl/expression.h"
#include "emit/hdl/layout.h"
#include "emit/hdl/pads.h"
#include "emit/hdl/verilog_luts.h"
#include "ir/luts/instances.h"

#include <inttypes.h>

typedef struct {
    Text *out;
    Text line;
    const VerilogModule *definitions;
    VerilogModule *module;
    const ModulePlan *plan;
    bool *is_declared; // by signal
    bool uses_clock;
    LutWriter luts;
} ModuleWriter;

static void finish_line(ModuleWriter *writer, uint32_t level, const char *ending) {
    text_add(&writer->line, ending);
    write_statement(writer->out, level, &writer->line);
}

static HdlExpression expression_of(const ModuleWriter *writer, const NodeId *nodes, uint32_t count,
                                   ExpressionForm form) {
    return (HdlExpression){writer->plan, HDL_VERILOG, nodes, count, form};
}

static void add_range(Text *out, const HdlSignal *signal) {
    if (signal->is_bus) {
        text_printf(out, "[%" PRId32 ":%" PRId32 "] ", signal->top_label, signal->bottom_label);
    }
}

static void add_name_and_initial_value(ModuleWriter *writer, const HdlSignal *signal) {
    text_add(&writer->line, signal->name);
    if (signal_is_register(writer->plan, signal)) {
        text_add(&writer->line, " = ");
        write_initial_value(&writer->line, HDL_VERILOG, writer->plan, signal);
    }
}

static size_t widest_port_range(const ModulePlan *plan, size_t port_count) {
    Text range = {0};
    size_t widest = 0;
    for (size_t i = 0; i < port_count; i++) {
        text_truncate(&range, 0);
        add_range(&range, &plan->signals.items[i]);
        widest = MAX(widest, range.length);
    }
    text_free(&range);
    return widest;
}

static void write_ports(ModuleWriter *writer) {
    const HdlInterface *interface = &writer->module->interface;
    const Design *design = writer->module->design;
    const size_t count = hdl_port_count(interface, design);
    const size_t widest = widest_port_range(writer->plan, count);
    text_printf(writer->out, "module %s (\n", interface->module);
    if (interface->clock != NULL) {
        text_printf(writer->out, "    input  wire %*s%s%s\n", (int)widest, "", interface->clock,
                    count > 0 ? "," : "");
    }
    for (size_t i = 0; i < count; i++) {
        const HdlSignal *port = &writer->plan->signals.items[i];
        text_printf(&writer->line, "%-6s %s ", hdl_direction(interface, design, i),
                    signal_is_register(writer->plan, port) ? "reg " : "wire");
        const size_t name_column = writer->line.length + widest;
        add_range(&writer->line, port);
        text_add_repeated(&writer->line, " ", name_column - writer->line.length);
        add_name_and_initial_value(writer, port);
        finish_line(writer, 1, i + 1 < count ? "," : "");
        writer->is_declared[i] = true;
    }
    text_add(writer->out, ");\n");
}

// False if the signal is declared already.
static bool start_declaration(ModuleWriter *writer, const HdlSignal *signal) {
    bool *is_declared = &writer->is_declared[signal - writer->plan->signals.items];
    if (*is_declared || signal->width == 0) {
        return false;
    }
    *is_declared = true;
    text_add(&writer->line, signal_is_kept(writer->plan, signal) ? "(* keep *) " : "");
    text_add(&writer->line, signal_is_register(writer->plan, signal) ? "reg " : "wire ");
    add_range(&writer->line, signal);
    add_name_and_initial_value(writer, signal);
    return true;
}

static void declare(ModuleWriter *writer, const HdlSignal *signal) {
    if (start_declaration(writer, signal)) {
        finish_line(writer, 1, ";");
    }
}

static bool is_pin(const ModulePlan *plan, NodeId node) {
    return netlist_kind(&plan->netlist, node) == GATE_PIN;
}

// Bits that an instance drives need no statement.
static void write_assignments(ModuleWriter *writer, const HdlSignal *signal, HdlExpression value,
                              bool is_whole) {
    const bool is_clocked = signal_is_register(writer->plan, signal);
    for (uint32_t start = 0; start < value.count;) {
        if (!is_clocked && is_pin(writer->plan, value.nodes[start])) {
            start++;
            continue;
        }
        HdlExpression run = is_whole ? value : expression_run(value, start);
        for (uint32_t i = 1; !is_clocked && i < run.count; i++) {
            run.count = is_pin(writer->plan, run.nodes[i]) ? i : run.count;
        }
        text_add(&writer->line, is_clocked ? "" : "assign ");
        write_signal_part(&writer->line, HDL_VERILOG, signal, start, run.count);
        text_add(&writer->line, is_clocked ? " <= " : " = ");
        write_expression(&writer->line, run);
        finish_line(writer, is_clocked ? 2 : 1, ";");
        start += run.count;
    }
}

static void write_wire(ModuleWriter *writer, const HdlSignal *signal) {
    const HdlExpression value =
        expression_of(writer, signal_bits(writer->plan, signal), signal->width, FORM_DEFINITION);
    bool is_whole = expression_is_simple(value);
    for (uint32_t i = 0; i < value.count; i++) {
        is_whole &= !is_pin(writer->plan, value.nodes[i]);
    }
    // Icarus drops an attribute on a declaration that has a value, and warns.
    if (is_whole && !signal_is_kept(writer->plan, signal) && start_declaration(writer, signal)) {
        text_add(&writer->line, " = ");
        write_expression(&writer->line, value);
        finish_line(writer, 1, ";");
    } else {
        declare(writer, signal);
        write_assignments(writer, signal, value, is_whole);
    }
}

static void add_connections(ModuleWriter *writer, const Ports *ports, const Strings *identifiers,
                            const NodeId *nodes) {
    for (size_t i = 0; i < ports->list.count; i++) {
        const Port *port = &ports->list.items[i];
        const bool is_first = slice_ends_with(text_slice(&writer->line), "(");
        text_printf(&writer->line, "%s.%s(", is_first ? "" : ", ", identifiers->items[i]);
        write_expression(&writer->line,
                         expression_of(writer, nodes + port->first_column, port->width, FORM_USE));
        text_add_char(&writer->line, ')');
    }
}

static void write_instance(ModuleWriter *writer, NodeId instance) {
    const Netlist *netlist = &writer->plan->netlist;
    const VerilogModule *definition = &writer->definitions[netlist_node(netlist, instance)->index];
    const HdlInterface *interface = &definition->interface;
    const uint32_t pin_count = design_output_count(definition->design);
    NodeId *pins = NEW_ARRAY(NodeId, pin_count);
    for (uint32_t i = 0; i < pin_count; i++) {
        pins[i] = instance + 1 + i;
        declare(writer, plan_signal(writer->plan, pins[i]));
    }
    text_printf(&writer->line, "%s %s (", interface->module,
                hdl_name_instance(&writer->module->interface, netlist_node(netlist, instance)->name,
                                  interface));
    if (interface->clock != NULL) {
        text_printf(&writer->line, ".%s(%s)", interface->clock, writer->module->interface.clock);
        writer->uses_clock = true;
    }
    add_connections(writer, &definition->design->inputs, &interface->inputs,
                    netlist_operands(netlist, instance));
    add_connections(writer, &definition->design->outputs, &interface->outputs, pins);
    finish_line(writer, 1, ");");
    free(pins);
}

// An output that other logic reads is defined before its readers, like any wire.
static bool is_written_last(const ModulePlan *plan, const HdlSignal *signal) {
    bool is_last = signal->role == ROLE_OUTPUT && !signal_is_register(plan, signal);
    for (uint32_t i = 0; is_last && i < signal->width; i++) {
        is_last = plan_usage(plan, signal_bits(plan, signal)[i])->uses <= 1;
    }
    return is_last;
}

static void write_logic(ModuleWriter *writer) {
    const ModulePlan *plan = writer->plan;
    for (size_t i = 0; i < plan->signals.count; i++) {
        if (plan->has_loop || signal_is_register(plan, &plan->signals.items[i])) {
            declare(writer, &plan->signals.items[i]);
        }
    }
    start_paragraph(writer->out);
    for (size_t i = 0; i < plan->order.count; i++) {
        const NodeId node = plan->order.items[i];
        const HdlSignal *signal = plan_signal(plan, node);
        const bool is_instance = netlist_kind(&plan->netlist, node) == GATE_INSTANCE;
        if (is_instance && design_has_luts(writer->module->design)) {
            declare(writer, plan_signal(plan, node + 1));
            write_lut(&writer->line, &writer->luts, node);
            finish_line(writer, 1, ";");
        } else if (is_instance) {
            write_instance(writer, node);
        } else if (signal != NULL && signal->role != ROLE_INPUT && !is_written_last(plan, signal) &&
                   !signal_is_register(plan, signal)) {
            write_wire(writer, signal);
        }
    }
}

static void write_clocked_block(ModuleWriter *writer) {
    const ModulePlan *plan = writer->plan;
    bool is_open = false;
    for (size_t i = 0; i < plan->signals.count; i++) {
        const HdlSignal *signal = &plan->signals.items[i];
        if (!signal_is_register(plan, signal)) {
            continue;
        }
        if (!is_open) {
            start_paragraph(writer->out);
            text_printf(writer->out, "    always @(posedge %s) begin\n",
                        writer->module->interface.clock);
            is_open = writer->uses_clock = true;
        }
        NodeId *next = signal_next_values(plan, signal);
        const HdlExpression value = expression_of(writer, next, signal->width, FORM_USE);
        write_assignments(writer, signal, value, expression_is_simple(value));
        free(next);
    }
    text_add(writer->out, is_open ? "    end\n" : "");
}

static void write_outputs(ModuleWriter *writer) {
    start_paragraph(writer->out);
    for (size_t i = 0; i < writer->plan->signals.count; i++) {
        const HdlSignal *signal = &writer->plan->signals.items[i];
        if (is_written_last(writer->plan, signal)) {
            write_wire(writer, signal);
        }
    }
}

static void add_unread_bits(Text *out, const ModulePlan *plan, const HdlSignal *signal) {
    for (uint32_t start = 0, end = 0; start < signal->width; start = ++end) {
        while (end < signal->width && plan_usage(plan, signal_bits(plan, signal)[end])->uses == 0) {
            end++;
        }
        if (end > start) {
            text_add(out, ", ");
            write_signal_part(out, HDL_VERILOG, signal, start, end - start);
        }
    }
}

static void write_sink(ModuleWriter *writer) {
    HdlInterface *interface = &writer->module->interface;
    Text unread = {0};
    if (interface->clock != NULL && !writer->uses_clock) {
        text_printf(&unread, ", %s", interface->clock);
    }
    for (size_t i = 0; i < writer->plan->signals.count; i++) {
        add_unread_bits(&unread, writer->plan, &writer->plan->signals.items[i]);
    }
    write_verilog_sink(writer->out, &interface->scope, &unread);
}

void write_verilog_module(Text *out, VerilogModule *module, const VerilogModule *definitions) {
    ModuleWriter writer = {.out = out,
                           .definitions = definitions,
                           .module = module,
                           .plan = &module->plan,
                           .is_declared = NEW_ARRAY(bool, module->plan.signals.count)};
    writer.luts = lut_writer_new(module->design, &module->plan, &module->interface.scope);
    write_lut_boundary(out, &writer.luts, module->interface.module);
    write_ports(&writer);
    write_lut_functions(out, &writer.luts);
    write_logic(&writer);
    write_clocked_block(&writer);
    write_outputs(&writer);
    write_pad_drivers(out, &module->interface, module->design);
    write_sink(&writer);
    text_truncate(out, out->length - slice_ends_with(text_slice(out), "\n\n"));
    text_add(out, "endmodule\n\n");
    text_free(&writer.line);
    free(writer.is_declared);
}
