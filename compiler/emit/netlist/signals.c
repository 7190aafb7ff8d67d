// Prepares a design for a format: flattens it, drops what the format cannot hold, then orders and
// names the nodes.
#include "emit/netlist/signals.h"

#include "ir/flatten.h"
#include "ir/live.h"
#include "ir/luts/instances.h"
#include "ir/order.h"

static void drop_dont_cares(Netlist *netlist, const NetlistDialect *dialect,
                            Diagnostics *diagnostics) {
    bool has_dropped = false;
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        has_dropped |= netlist->outputs.items[i].care != NO_NODE;
        netlist->outputs.items[i].care = NO_NODE;
    }
    if (has_dropped) {
        report_note(diagnostics, NOWHERE, "in %s the don't cares take fixed values", dialect->name);
    }
}

static void settle_delays(Netlist *netlist, const NetlistDialect *dialect,
                          Diagnostics *diagnostics) {
    for (size_t i = 0; i < netlist->delays.count; i++) {
        const Delay delay = netlist->delays.items[i];
        if (delay.is_set && (!dialect->has_delays || delay.rise != delay.fall)) {
            report_warning(
                diagnostics, NOWHERE, "the gates' delays are left out: %s %s", dialect->name,
                dialect->has_delays ? "has one delay for rising and falling" : "has none");
            netlist->delays.count = 0;
        }
    }
}

static Status find_order(const Netlist *netlist, const NetlistDialect *dialect, Indices *order,
                         Diagnostics *diagnostics) {
    if (netlist_order(netlist, ORDER_LIVE, order)) {
        return STATUS_OK;
    }
    if (dialect->lacks_loops) {
        Text path = {0};
        netlist_write_loop(&path, netlist, order);
        report_error(diagnostics, NOWHERE, "%s cannot hold the combinational loop %s",
                     dialect->name, text_string(&path));
        report_hint(diagnostics, "bench, blif and Verilog can");
        text_free(&path);
        return STATUS_BAD_INPUT;
    }
    bool *is_live = netlist_find_live(netlist, LIVE_FROM_REGISTERS_TOO);
    order->count = 0;
    for (NodeId node = 0; node < netlist_size(netlist); node++) {
        if (is_live[node]) {
            VECTOR_PUSH(order, node);
        }
    }
    free(is_live);
    return STATUS_OK;
}

void named_netlist_free(NamedNetlist *signals) {
    design_free(&signals->design);
    VECTOR_FREE(&signals->order);
    VECTOR_FREE(&signals->input_ports);
    VECTOR_FREE(&signals->output_ports);
    VECTOR_FREE(&signals->inputs);
    VECTOR_FREE(&signals->outputs);
    free((void *)signals->nodes);
    names_free(&signals->taken);
}

Status named_netlist_prepare(NamedNetlist *signals, const Design *design,
                             const NetlistDialect *dialect, Diagnostics *diagnostics) {
    *signals = (NamedNetlist){.was_two_level = design->form == BODY_TWO_LEVEL};
    Netlist *netlist = &signals->design.netlist;
    if (dialect->has_luts && design_has_luts(design)) {
        signals->design = design_copy(design);
    } else {
        TRY(design_flatten(design, &signals->design, diagnostics));
    }
    settle_delays(netlist, dialect, diagnostics);
    if (!dialect->has_dont_cares) {
        drop_dont_cares(netlist, dialect, diagnostics);
    }
    restrict_gates(netlist, dialect);
    design_assert_valid(&signals->design);
    TRY(find_order(netlist, dialect, &signals->order, diagnostics));
    name_signals(signals, dialect, diagnostics);
    return STATUS_OK;
}

Status write_netlist(Text *out, const Design *design, const NetlistDialect *dialect,
                     void (*write)(Text *, const NamedNetlist *), Diagnostics *diagnostics) {
    NamedNetlist signals;
    const Status status = named_netlist_prepare(&signals, design, dialect, diagnostics);
    if (status == STATUS_OK) {
        write(out, &signals);
    }
    named_netlist_free(&signals);
    return status;
}
