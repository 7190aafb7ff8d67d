// Berkeley's BLIF: a .names table for each gate or LUT, and an .exdc network for the don't cares.
#include "emit/netlist/netlist.h"
#include "emit/netlist/signals.h"
#include "ir/live.h"
#include "ir/luts/instances.h"

enum { LINE_WIDTH = 100 };

// Yosys refuses a table of more than twelve inputs.
static const NetlistDialect blif = {.name = "BLIF",
                                    .forbidden = " #\\=",
                                    .forbidden_first = ".",
                                    .widest_gate = 12,
                                    .widest_xor = 2,
                                    .lacks_repeated_operands = true,
                                    .has_dont_cares = true,
                                    .has_luts = true,
                                    .lacks_clock = true,
                                    .shares_port_names = true};

static void write_list(Text *out, const char *keyword, const Strings *names) {
    size_t line_start = out->length;
    text_add(out, names->count > 0 ? keyword : "");
    for (size_t i = 0; i < names->count; i++) {
        if (i > 0 && out->length - line_start + strlen(names->items[i]) + 3 > LINE_WIDTH) {
            text_add(out, " \\\n");
            line_start = out->length;
        }
        text_printf(out, " %s%s", names->items[i], i + 1 == names->count ? "\n" : "");
    }
}

static void write_rows(Text *out, const Node *gate) {
    const GateTraits *traits = &gate_traits[gate->kind];
    assert(traits->plain != GATE_XOR || gate->operand_count == 2);
    if (traits->plain == GATE_ZERO) {
        text_add(out, traits->inverts ? "1\n" : "");
    } else if (traits->plain == GATE_BUFFER) {
        text_add(out, traits->inverts ? "0 1\n" : "1 1\n");
    } else if (traits->plain == GATE_XOR) {
        text_add(out, traits->inverts ? "00 1\n11 1\n" : "01 1\n10 1\n");
    } else if (traits->plain == GATE_MUX) {
        text_add(out, "01- 1\n1-1 1\n");
    } else {
        const bool is_and = traits->plain == GATE_AND;
        text_add_repeated(out, is_and ? "1" : "0", gate->operand_count);
        text_add(out, is_and != traits->inverts ? " 1\n" : " 0\n");
    }
}

// A row for each 1 of the table.
static void write_lut_rows(Text *out, const Design *definition) {
    const uint32_t size = design_input_count(definition);
    for (uint64_t rows = lut_definition_table(definition); rows != 0; rows &= rows - 1) {
        for (uint32_t bit = size; bit-- > 0;) {
            text_add_char(out, word_lowest(rows) >> bit & 1 ? '1' : '0');
        }
        text_add(out, " 1\n");
    }
}

// A LUT is written at its instance, under the name of the pin that follows that.
static void write_gate(Text *out, const NamedNetlist *signals, NodeId node) {
    const Node *gate = netlist_node(&signals->design.netlist, node);
    if (gate->kind == GATE_INPUT || gate->kind == GATE_REGISTER || gate->kind == GATE_PIN) {
        return;
    }
    const bool is_lut = gate->kind == GATE_INSTANCE;
    text_add(out, ".names");
    for (uint32_t i = 0; i <= gate->operand_count; i++) {
        text_add_char(out, ' ');
        text_add(out, i < gate->operand_count ? operand_name(signals, node, i)
                                              : signals->nodes[node + is_lut]);
    }
    text_add_char(out, '\n');
    if (is_lut) {
        write_lut_rows(out, &signals->design.definitions.items[gate->index]);
    } else {
        write_rows(out, gate);
    }
}

// Leaves out the gates that only tell where outputs are don't cares.
static void write_network(Text *out, const NamedNetlist *signals) {
    const Netlist *netlist = &signals->design.netlist;
    write_list(out, ".inputs", &signals->inputs);
    write_list(out, ".outputs", &signals->outputs);
    for (size_t i = 0; i < netlist->registers.count; i++) {
        const Register *stored = &netlist->registers.items[i];
        text_printf(out, ".latch %s %s %d\n", signals->nodes[stored->next],
                    signals->nodes[stored->node], stored->initial);
    }
    bool *gives_value = netlist_find_live(netlist, LIVE_WITHOUT_CARES);
    for (size_t i = 0; i < signals->order.count; i++) {
        if (gives_value[signals->order.items[i]]) {
            write_gate(out, signals, signals->order.items[i]);
        }
    }
    free(gives_value);
    for (uint32_t column = 0; column < netlist->outputs.count; column++) {
        if (output_needs_buffer(signals, column)) {
            text_printf(out, ".names %s %s\n1 1\n",
                        signals->nodes[netlist->outputs.items[column].value],
                        signals->outputs.items[column]);
        }
    }
}

// The .exdc network: it has the same port names, and an output is 1 where it is a don't care.
static Design dont_care_network(const NamedNetlist *signals) {
    Design network = {.netlist = netlist_copy(&signals->design.netlist)};
    Netlist *netlist = &network.netlist;
    for (size_t i = 0; i < signals->inputs.count; i++) {
        ports_add_bit(&network.inputs, slice_of(signals->inputs.items[i]));
    }
    netlist->outputs.count = netlist->delays.count = 0;
    for (size_t i = 0; i < signals->outputs.count; i++) {
        const NodeId care = signals->design.netlist.outputs.items[i].care;
        const Slice name = slice_of(signals->outputs.items[i]);
        if (ports_find(&network.inputs, name) == NULL) {
            ports_add_bit(&network.outputs, name);
            netlist_add_output(netlist,
                               care == NO_NODE ? netlist_add_constant(netlist, false)
                                               : netlist_add_unary(netlist, GATE_NOT, care),
                               NO_NODE);
        }
    }
    design_assert_valid(&network);
    return network;
}

static Status write_model(Text *out, const NamedNetlist *signals, Diagnostics *diagnostics) {
    const Netlist *netlist = &signals->design.netlist;
    text_printf(out, ".model %s\n", signals->module);
    write_network(out, signals);
    Status status = STATUS_OK;
    if (netlist_has_dont_cares(netlist)) {
        Design network = dont_care_network(signals);
        report_note(diagnostics, NOWHERE, "the don't cares are written as an .exdc network");
        report_hint(diagnostics, "Yosys and ABC's cec cannot take one; --optimise area removes it");
        text_add(out, ".exdc\n");
        status = write_netlist(out, &network, &blif, write_network, diagnostics);
        design_free(&network);
    }
    text_add(out, ".end\n");
    return status;
}

Status write_blif(Text *out, const Design *design, Diagnostics *diagnostics) {
    NetlistDialect dialect = blif;
    dialect.has_dont_cares = !design_has_registers(design); // .exdc cannot read a latch
    NamedNetlist signals;
    Status status = named_netlist_prepare(&signals, design, &dialect, diagnostics);
    status = status == STATUS_OK ? write_model(out, &signals, diagnostics) : status;
    named_netlist_free(&signals);
    return status;
}
