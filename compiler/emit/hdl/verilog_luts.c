#include "emit/hdl/verilog_luts.h"

#include "emit/hdl/expression.h"
#include "ir/luts/instances.h"

#include <inttypes.h>

static bool is_lut(const LutWriter *writer, NodeId node) {
    return netlist_kind(&writer->plan->netlist, node) == GATE_INSTANCE &&
           plan_usage(writer->plan, node)->is_live;
}

// A port is a boundary already.
static bool needs_boundary(const LutWriter *writer, NodeId instance) {
    return plan_signal(writer->plan, instance + 1)->role != ROLE_OUTPUT ||
           plan_usage(writer->plan, instance + 1)->uses > 1;
}

static uint32_t nodes_with_luts(const LutWriter *writer) {
    return design_has_luts(writer->design) ? netlist_size(&writer->plan->netlist) : 0;
}

LutWriter lut_writer_new(const Design *design, const ModulePlan *plan, HdlScope *scope) {
    LutWriter writer = {.design = design, .plan = plan, .scope = scope};
    for (NodeId node = 0; node < nodes_with_luts(&writer); node++) {
        const uint32_t size = netlist_node(&plan->netlist, node)->operand_count;
        if (is_lut(&writer, node) && writer.functions[size] == NULL) {
            const char *wanted = arena_printf(&scope->storage, "lut%" PRIu32, size);
            writer.functions[size] = scope_add_like(scope, slice_of(wanted));
        }
    }
    return writer;
}

void write_lut_boundary(Text *out, LutWriter *writer, const char *module) {
    bool is_needed = false;
    for (NodeId node = 0; node < nodes_with_luts(writer); node++) {
        is_needed |= is_lut(writer, node) && needs_boundary(writer, node);
    }
    if (!is_needed) {
        return;
    }
    const char *wanted = arena_printf(&writer->scope->storage, "%s_keep", module);
    writer->boundary = scope_add_like(writer->scope, slice_of(wanted));
    text_printf(out,
                "// Synthesis moves no logic through this wire, so each LUT stays as it is.\n"
                "(* keep_hierarchy = \"yes\" *)\n"
                "module %s (input wire value, (* keep *) output wire kept);\n"
                "    assign kept = value;\n"
                "endmodule\n\n",
                writer->boundary);
}

void write_lut_functions(Text *out, LutWriter *writer) {
    if (!design_has_luts(writer->design)) {
        return;
    }
    const char *table = scope_add_like(writer->scope, slice_of("rows"));
    const char *row = scope_add_like(writer->scope, slice_of("row"));
    for (uint32_t size = 1; size <= MOST_LUT_INPUTS; size++) {
        const char *name = writer->functions[size];
        if (name != NULL) {
            text_printf(out,
                        "    function %s(input [%" PRIu32 ":0] %s, input [%" PRIu32 ":0] %s);\n"
                        "        %s = %s[%s];\n"
                        "    endfunction\n",
                        name, (1U << size) - 1, table, size - 1, row, name, table, row);
        }
    }
    text_add_char(out, '\n');
}

static void write_nodes(Text *out, const ModulePlan *plan, const NodeId *nodes, uint32_t count) {
    write_expression(out, (HdlExpression){plan, HDL_VERILOG, nodes, count, FORM_USE});
}

static void write_call(Text *out, const LutWriter *writer, NodeId instance) {
    const Netlist *netlist = &writer->plan->netlist;
    const Node *call = netlist_node(netlist, instance);
    const uint32_t rows = 1U << call->operand_count;
    text_printf(out, "%s(%" PRIu32 "'h%0*" PRIx64 ", ", writer->functions[call->operand_count],
                rows, (int)(rows / 4),
                lut_definition_table(&writer->design->definitions.items[call->index]));
    write_nodes(out, writer->plan, netlist_operands(netlist, instance), call->operand_count);
    text_add_char(out, ')');
}

void write_lut(Text *out, const LutWriter *writer, NodeId instance) {
    Text pin = {0};
    write_nodes(&pin, writer->plan, &(NodeId){instance + 1}, 1);
    if (needs_boundary(writer, instance)) {
        const char *wanted = arena_printf(&writer->scope->storage, "u_%s", text_string(&pin));
        text_printf(out, "%s %s (.kept(%s), .value(", writer->boundary,
                    scope_add_like(writer->scope, slice_of(wanted)), text_string(&pin));
        write_call(out, writer, instance);
        text_add(out, "))");
    } else {
        text_printf(out, "assign %s = ", text_string(&pin));
        write_call(out, writer, instance);
    }
    text_free(&pin);
}
