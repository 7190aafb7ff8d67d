// Rewrites the gates that a format lacks in terms of those it has.
#include "emit/netlist/signals.h"

// A wide gate becomes a balanced tree, whose root keeps the inversion.
static void narrow_gate(Netlist *netlist, NodeId node, uint32_t widest) {
    const GateKind kind = netlist_kind(netlist, node);
    size_t count = netlist_node(netlist, node)->operand_count;
    NodeId *level = memory_duplicate(netlist_operands(netlist, node), count, sizeof *level);
    while (count > widest) {
        size_t groups = 0;
        for (size_t first = 0; first < count; first += widest) {
            level[groups++] = netlist_add_fold(netlist, gate_traits[kind].plain, level + first,
                                               MIN(widest, count - first));
        }
        count = groups;
    }
    netlist_define(netlist, node, kind, level, count);
    free(level);
}

static void expand_multiplexer(Netlist *netlist, NodeId node) {
    NodeId pins[3];
    memcpy(pins, netlist_operands(netlist, node), sizeof pins);
    const NodeId unselected = netlist_add_unary(netlist, GATE_NOT, pins[0]);
    NodeId terms[2];
    terms[0] = netlist_add_binary(netlist, GATE_AND, unselected, pins[1]);
    terms[1] = netlist_add_binary(netlist, GATE_AND, pins[0], pins[2]);
    netlist_define(netlist, node, GATE_OR, terms, 2);
}

// A register that starts at 1 is one that starts at 0, between two inverters.
static void store_complement(Netlist *netlist, uint32_t place) {
    Register *stored = &netlist->registers.items[place];
    const NodeId visible = stored->node;
    const NodeId next = netlist_add_unary(netlist, GATE_NOT, stored->next);
    *stored = (Register){netlist_add(netlist, GATE_REGISTER, NULL, 0), next, false};
    netlist_node(netlist, stored->node)->index = place;
    netlist_define(netlist, visible, GATE_NOT, &stored->node, 1);
}

// An operand that a gate reads again goes through a buffer.
static void separate_operands(Netlist *netlist) {
    NodeId *last_reader = NEW_ARRAY(NodeId, netlist_size(netlist));
    const uint32_t size = netlist_size(netlist);
    for (NodeId node = 0; node < size; node++) {
        for (uint32_t i = 0; i < netlist_node(netlist, node)->operand_count; i++) {
            const NodeId operand = netlist_operands(netlist, node)[i];
            if (last_reader[operand] == node + 1) {
                const NodeId copy = netlist_add_unary(netlist, GATE_BUFFER, operand);
                netlist_operands(netlist, node)[i] = copy;
            }
            last_reader[operand] = node + 1;
        }
    }
    free(last_reader);
}

void restrict_gates(Netlist *netlist, const NetlistDialect *dialect) {
    if (dialect->lacks_repeated_operands) {
        separate_operands(netlist);
    }
    for (NodeId node = 0; node < netlist_size(netlist); node++) {
        Node *gate = netlist_node(netlist, node);
        const GateTraits *traits = &gate_traits[gate->kind];
        const uint32_t widest =
            traits->plain == GATE_XOR ? dialect->widest_xor : dialect->widest_gate;
        if (gate->kind == GATE_INSTANCE || gate->kind == GATE_PIN) {
            continue;
        }
        if (gate->kind == GATE_MUX) {
            if (dialect->lacks_multiplexers) {
                expand_multiplexer(netlist, node);
            }
        } else if (gate->operand_count == 1) {
            gate->kind = traits->inverts ? GATE_NOT : GATE_BUFFER;
        } else if (widest > 0 && gate->operand_count > widest) {
            narrow_gate(netlist, node, widest);
        }
    }
    for (uint32_t i = 0; dialect->lacks_initial_values && i < netlist->registers.count; i++) {
        if (netlist->registers.items[i].initial) {
            store_complement(netlist, i);
        }
    }
}
