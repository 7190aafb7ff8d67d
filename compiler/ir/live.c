#include "ir/live.h"

bool *netlist_find_live(const Netlist *netlist, LiveRoots roots) {
    bool *is_live = NEW_ARRAY(bool, netlist_size(netlist));
    Indices pending = {0};
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        VECTOR_PUSH(&pending, netlist->outputs.items[i].value);
        VECTOR_PUSH(&pending,
                    roots == LIVE_WITHOUT_CARES ? NO_NODE : netlist->outputs.items[i].care);
    }
    for (size_t i = 0; roots != LIVE_FROM_OUTPUTS && i < netlist->registers.count; i++) {
        VECTOR_PUSH(&pending, netlist->registers.items[i].node);
    }
    while (pending.count > 0) {
        const NodeId node = VECTOR_POP(&pending);
        if (node == NO_NODE || is_live[node]) {
            continue;
        }
        is_live[node] = true;
        const Node *reached = netlist_node(netlist, node);
        if (reached->kind == GATE_REGISTER) {
            VECTOR_PUSH(&pending, netlist->registers.items[reached->index].next);
        }
        for (uint32_t i = 0; i < reached->operand_count; i++) {
            VECTOR_PUSH(&pending, netlist_operands(netlist, node)[i]);
        }
    }
    VECTOR_FREE(&pending);
    return is_live;
}
