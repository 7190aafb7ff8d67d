// The body of a module, apart from its syntax: which gates get a signal and which are written
// inside an expression, which signals form buses, and in what order they are defined.
#ifndef EMIT_HDL_PLAN_H
#define EMIT_HDL_PLAN_H

#include "emit/hdl/interface.h"

#define NO_SIGNAL UINT32_MAX

typedef enum { ROLE_INPUT, ROLE_OUTPUT, ROLE_INTERNAL } SignalRole;

typedef struct {
    const char *name; // what it would like to be called, or NULL; in the end, its identifier
    SignalRole role;
    bool is_bus;
    int32_t top_label;
    int32_t bottom_label;
    uint32_t width;     // 0 for a bus that was broken up
    uint32_t first_bit; // in Plan.bits
} Signal;

typedef struct {
    uint32_t signal;   // NO_SIGNAL for a gate that is written where it is used
    uint32_t position; // from the top bit
    uint32_t uses;
    bool is_live;
} Home;

typedef struct {
    Netlist netlist;        // a tidied copy, in which every output column has a node of its own
    VECTOR(Signal) signals; // the input ports, the output ports, then the rest
    Indices bits;           // the nodes of each signal, top bit first
    VECTOR(Home) homes;     // by node
    Indices order;          // live nodes after what they read; a bus appears once, by its top bit
    bool has_loop;          // so that no such order exists
} Plan;

// `design` is a netlist, and `top` holds the definitions that it instantiates. The identifiers come
// from the interface's scope.
Plan plan_module(const Design *design, const Design *top, HdlInterface *interface);
void plan_free(Plan *plan);

static inline Home *plan_home(const Plan *plan, NodeId node) { return &plan->homes.items[node]; }

// NULL for a node that has none.
static inline Signal *plan_signal(const Plan *plan, NodeId node) {
    const uint32_t signal = plan_home(plan, node)->signal;
    return signal == NO_SIGNAL ? NULL : &plan->signals.items[signal];
}

static inline NodeId *signal_bits(const Plan *plan, const Signal *signal) {
    return plan->bits.items + signal->first_bit;
}

static inline int32_t signal_label(const Signal *signal, uint32_t position) {
    const int32_t step = signal->top_label >= signal->bottom_label ? -1 : 1;
    return signal->top_label + step * (int32_t)position;
}

// The bits of a signal are all registers, or none is.
static inline bool signal_is_register(const Plan *plan, const Signal *signal) {
    return signal->width > 0 &&
           netlist_kind(&plan->netlist, signal_bits(plan, signal)[0]) == GATE_REGISTER;
}

static inline Register *plan_register(const Plan *plan, NodeId node) {
    return &plan->netlist.registers.items[netlist_node(&plan->netlist, node)->index];
}

bool signal_is_kept(const Plan *plan, const Signal *signal);

// The steps of plan_module, in their order.

// Removes made-up names and the buffers that carry no name, and splits very wide gates.
void plan_tidy(Netlist *netlist);

// Makes signals of the ports and of the live nodes that have names.
void plan_group(Plan *plan, const Design *design, const Design *top, HdlLanguage language);

// Fills the order. A bus that would depend on itself is broken up, since a simulator that treats it
// as one variable would see a loop.
void plan_order(Plan *plan);

// For those steps.
void plan_add_signal(Plan *plan, Signal signal, const NodeId *bits);
void plan_add_scalar(Plan *plan, NodeId node);
NodeId plan_add_buffer(Plan *plan, NodeId node);

#endif
