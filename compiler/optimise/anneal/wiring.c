#include "optimise/anneal/wiring.h"

enum { LEAST_SPARE_GATES = 32 };

GateWiring gate_wiring_of_xag(const Xag *xag) {
    const uint32_t used = graph_size(&xag->graph);
    GateWiring wiring = {.first_gate = xag_first_gate(xag),
                         .size = used + used / 4 + LEAST_SPARE_GATES};
    wiring.gates = NEW_ARRAY(WiredGate, wiring.size);
    wiring.uses = NEW_ARRAY(uint32_t, wiring.size);
    VECTOR_RESERVE(&wiring.order, wiring.size);
    VECTOR_RESERVE(&wiring.spare, wiring.size);
    for (uint32_t node = wiring.first_gate; node < used; node++) {
        const GraphNode gate = xag_node(xag, node);
        wiring.gates[node] = (WiredGate){{gate.left, gate.right}, gate.kind == GRAPH_XOR, false};
        gate_wiring_hold(&wiring, wiring.gates[node]);
        VECTOR_PUSH(&wiring.order, node);
    }
    for (uint32_t node = wiring.size; node-- > used;) {
        VECTOR_PUSH(&wiring.spare, node);
    }
    VECTOR_COPY(&wiring.outputs, &xag->outputs);
    for (size_t i = 0; i < xag->outputs.count; i++) {
        wiring.uses[edge_node(xag->outputs.items[i])]++;
    }
    return wiring;
}

Xag gate_wiring_to_xag(const GateWiring *wiring) {
    Xag xag = xag_new(wiring->first_gate - 1);
    Edge *copies = NEW_ARRAY(Edge, wiring->size);
    for (uint32_t node = 0; node < wiring->first_gate; node++) {
        copies[node] = edge_to(node);
    }
    for (size_t i = 0; i < wiring->order.count; i++) {
        const WiredGate gate = wiring->gates[wiring->order.items[i]];
        const GraphNode plain = {gate.is_xor ? GRAPH_XOR : GRAPH_AND, gate.operands[0],
                                 gate.operands[1]};
        copies[wiring->order.items[i]] =
            edge_not_if(copy_gate_through(&xag.graph, plain, copies), gate.is_inverted);
    }
    for (size_t i = 0; i < wiring->outputs.count; i++) {
        VECTOR_PUSH(&xag.outputs, edge_through(copies, wiring->outputs.items[i]));
    }
    free(copies);
    xag_cleanup(&xag);
    return xag;
}

static void assign_list(Indices *copy, const Indices *list, size_t room) {
    memcpy(VECTOR_RESERVE(copy, room), list->items, list->count * sizeof *list->items);
    copy->count = list->count;
}

void gate_wiring_assign(GateWiring *copy, const GateWiring *wiring) {
    if (copy->gates == NULL) {
        *copy = (GateWiring){.first_gate = wiring->first_gate,
                             .size = wiring->size,
                             .gates = NEW_ARRAY(WiredGate, wiring->size),
                             .uses = NEW_ARRAY(uint32_t, wiring->size)};
    }
    assert(copy->gates != NULL && copy->size == wiring->size);
    memcpy(copy->gates, wiring->gates, wiring->size * sizeof *wiring->gates);
    memcpy(copy->uses, wiring->uses, wiring->size * sizeof *wiring->uses);
    assign_list(&copy->order, &wiring->order, wiring->size);
    assign_list(&copy->spare, &wiring->spare, wiring->size);
    assign_list(&copy->outputs, &wiring->outputs, wiring->outputs.count);
}

void gate_wiring_free(GateWiring *wiring) {
    free(wiring->gates);
    free(wiring->uses);
    VECTOR_FREE(&wiring->order);
    VECTOR_FREE(&wiring->spare);
    VECTOR_FREE(&wiring->outputs);
    *wiring = (GateWiring){0};
}

void gate_wiring_release(GateWiring *wiring, uint32_t gate, Indices *cone) {
    uint32_t *gates = VECTOR_RESERVE(cone, wiring->size);
    size_t count = 0;
    gates[count++] = gate;
    for (size_t i = 0; i < count; i++) {
        for (size_t side = 0; side < 2; side++) {
            const uint32_t operand = edge_node(wiring->gates[gates[i]].operands[side]);
            if (--wiring->uses[operand] == 0 && operand >= wiring->first_gate) {
                gates[count++] = operand;
            }
        }
    }
    cone->count = count;
}
