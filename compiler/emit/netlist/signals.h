// What the netlist writers share: a flat copy of a design that has only the gates a format can
// hold, with a legal and distinct name for every signal.
#ifndef EMIT_NETLIST_SIGNALS_H
#define EMIT_NETLIST_SIGNALS_H

#include "base/diagnostics.h"
#include "ir/design.h"

// What a format can hold. A zeroed field puts no limit on names and gates.
typedef struct {
    const char *name;
    const char *forbidden; // in a name, besides control characters
    const char *forbidden_first;
    const char *reserved; // whole names, separated by spaces
    uint32_t widest_gate; // most operands of an AND or an OR; 0 for any number
    uint32_t widest_xor;
    bool lacks_multiplexers;
    bool lacks_repeated_operands;
    bool lacks_initial_values; // its registers start at 0
    bool lacks_loops;
    bool lacks_clock; // its registers have no pin for one
    bool has_dont_cares;
    bool has_luts;          // so that instances of LUTs are not flattened
    bool has_delays;        // that are the same rising and falling
    bool has_buses;         // a port's bit is then called "port[3]", and is no plain name
    bool shares_port_names; // an output that is an input may have its name
} NetlistDialect;

typedef struct {
    Design design;
    Indices order; // the nodes that matter; each after its operands, unless there is a loop
    const char *module;
    Strings input_ports; // with `has_buses`, by port
    Strings output_ports;
    Strings inputs; // by column
    Strings outputs;
    const char **nodes; // by node; the gate behind an output has its name if that is free
    Names taken;
    bool was_two_level;
} NamedNetlist;

// The caller frees `signals` whatever the status.
Status named_netlist_prepare(NamedNetlist *signals, const Design *design,
                             const NetlistDialect *dialect, Diagnostics *diagnostics);
void named_netlist_free(NamedNetlist *signals);

// Prepares the signals of `design`, has `write` write them, and frees them.
Status write_netlist(Text *out, const Design *design, const NetlistDialect *dialect,
                     void (*write)(Text *, const NamedNetlist *), Diagnostics *diagnostics);

// Whether an output needs a buffer, because its node has another name.
static inline bool output_needs_buffer(const NamedNetlist *signals, uint32_t column) {
    return signals->nodes[signals->design.netlist.outputs.items[column].value] !=
           signals->outputs.items[column];
}

static inline const char *operand_name(const NamedNetlist *signals, NodeId node, uint32_t operand) {
    return signals->nodes[netlist_operands(&signals->design.netlist, node)[operand]];
}

// With `has_buses`, whether one of these signals' names is "port[3]", and not a plain name.
bool is_bit_of_bus(const NamedNetlist *signals, const char *name);

// Fills in everything but `design` and `order`.
void name_signals(NamedNetlist *signals, const NetlistDialect *dialect, Diagnostics *diagnostics);

// Rewrites the gates and registers that the dialect lacks.
void restrict_gates(Netlist *netlist, const NetlistDialect *dialect);

#endif
