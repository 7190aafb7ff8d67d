#include "optimise/frame/frame.h"

#include "optimise/frame/lut_instances.h"
#include "optimise/frame/name_recovery.h"
#include "optimise/frame/readable_gates.h"

static bool is_kept_gate(const Netlist *netlist, NodeId node) {
    const GateKind kind = netlist_kind(netlist, node);
    return netlist_node(netlist, node)->is_kept && kind != GATE_INPUT && kind != GATE_REGISTER;
}

static void list_fixed(NetlistFrame *frame, const Indices *order, Indices *free_gates) {
    const Netlist *netlist = frame->netlist;
    VECTOR_COPY(&frame->fixed, &netlist->inputs);
    for (size_t i = 0; i < netlist->registers.count; i++) {
        VECTOR_PUSH(&frame->fixed, netlist->registers.items[i].node);
    }
    for (size_t i = 0; i < order->count; i++) {
        Indices *list = is_kept_gate(netlist, order->items[i]) ? &frame->fixed : free_gates;
        VECTOR_PUSH(list, order->items[i]);
    }
}

static size_t first_kept(const NetlistFrame *frame) {
    return frame->netlist->inputs.count + frame->netlist->registers.count;
}

static void list_values(const NetlistFrame *frame, Indices *edges) {
    const Netlist *netlist = frame->netlist;
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        VECTOR_PUSH(edges, frame->edges[netlist->outputs.items[i].value]);
    }
    for (size_t i = 0; i < netlist->registers.count; i++) {
        VECTOR_PUSH(edges, frame->edges[netlist->registers.items[i].next]);
    }
    for (size_t i = first_kept(frame); i < frame->fixed.count; i++) {
        const NodeId gate = frame->fixed.items[i];
        for (uint32_t j = 0; j < netlist_node(netlist, gate)->operand_count; j++) {
            VECTOR_PUSH(edges, frame->edges[netlist_operands(netlist, gate)[j]]);
        }
    }
}

NetlistFrame frame_open(const Netlist *netlist, const Indices *order) {
    NetlistFrame frame = {.netlist = netlist, .edges = NEW_ARRAY(Edge, netlist_size(netlist))};
    Indices free_gates = {0};
    list_fixed(&frame, order, &free_gates);
    frame.whole = xag_new((uint32_t)frame.fixed.count);
    for (uint32_t leaf = 0; leaf < frame.fixed.count; leaf++) {
        frame.edges[frame.fixed.items[leaf]] = xag_leaf(leaf);
    }
    graph_add_netlist(&frame.whole.graph, netlist, &free_gates, frame.edges);
    VECTOR_FREE(&free_gates);
    Indices *wanted = &frame.whole.outputs;
    list_values(&frame, wanted);
    frame.written = xag_copy(&frame.whole);
    for (size_t i = 0; i < wanted->count; i++) {
        const NodeId care = i < netlist->outputs.count ? netlist->outputs.items[i].care : NO_NODE;
        wanted->items[i] = care == NO_NODE ? EDGE_TRUE : frame.edges[care];
    }
    frame.cares = xag_copy(&frame.whole);
    return frame;
}

// Registers and kept gates get their operands later, in connect_fixed.
static NodeId add_fixed(const Netlist *netlist, NodeId node, Netlist *result) {
    const Node *original = netlist_node(netlist, node);
    const Delay delay = netlist_delay(netlist, node);
    const NodeId copy =
        original->kind == GATE_INPUT ? netlist_add_input(result) : netlist_add_open(result);
    netlist_node(result, copy)->is_kept = original->is_kept;
    if (original->name != NULL) {
        netlist_set_name(result, copy, slice_of(original->name));
    }
    if (delay.is_set) {
        netlist_set_delay(result, copy, delay.rise, delay.fall);
    }
    return copy;
}

static void connect_fixed(const NetlistFrame *frame, const NodeId *leaves, const NodeId *values,
                          Netlist *result) {
    const Netlist *netlist = frame->netlist;
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        netlist_add_output(result, *values++, NO_NODE);
    }
    for (size_t i = 0; i < netlist->registers.count; i++) {
        netlist_define_register(result, leaves[netlist->inputs.count + i], *values++,
                                netlist->registers.items[i].initial);
    }
    for (size_t i = first_kept(frame); i < frame->fixed.count; i++) {
        const Node *gate = netlist_node(netlist, frame->fixed.items[i]);
        netlist_define(result, leaves[i], (GateKind)gate->kind, values, gate->operand_count);
        values += gate->operand_count;
    }
}

// The caller frees the nodes.
static NodeId *add_leaves(const NetlistFrame *frame, Netlist *result) {
    NodeId *leaves = NEW_ARRAY(NodeId, frame->fixed.count);
    for (size_t i = 0; i < frame->fixed.count; i++) {
        leaves[i] = add_fixed(frame->netlist, frame->fixed.items[i], result);
    }
    return leaves;
}

void frame_close(const NetlistFrame *frame, const Xag *xag, bool wide_gates, Budget *budget,
                 Netlist *result) {
    ASSERT_IN_TESTS(xag_is_valid(xag, &frame->written));
    NodeId *leaves = add_leaves(frame, result);
    const char **names = recover_names(frame, xag, budget);
    NodeId *values = add_readable_gates(xag, leaves, names, wide_gates, result);
    connect_fixed(frame, leaves, values, result);
    free(values);
    free((void *)names);
    free(leaves);
}

// A name or NULL for each edge of the network. The caller frees the array.
static const char **recover_lut_names(const NetlistFrame *frame, const LutNetwork *network,
                                      Budget *budget) {
    Edge *edges = NEW_ARRAY(Edge, lut_network_size(network));
    Xag gates = xag_of_luts(network, edges);
    const char **gate_names = recover_names(frame, &gates, budget);
    const char **names = NEW_ARRAY(const char *, edge_to(lut_network_size(network)));
    for (Edge edge = edge_to(first_lut(network)); edge < edge_to(lut_network_size(network));
         edge++) {
        names[edge] = gate_names[edge_through(edges, edge)];
    }
    free((void *)gate_names);
    xag_free(&gates);
    free(edges);
    return names;
}

void frame_close_with_luts(const NetlistFrame *frame, const LutNetwork *network, Budget *budget,
                           Design *result) {
    NodeId *leaves = add_leaves(frame, &result->netlist);
    const char **names = recover_lut_names(frame, network, budget);
    NodeId *values = add_lut_instances(network, leaves, names, result);
    connect_fixed(frame, leaves, values, &result->netlist);
    free(values);
    free((void *)names);
    free(leaves);
}

void frame_free(NetlistFrame *frame) {
    VECTOR_FREE(&frame->fixed);
    xag_free(&frame->written);
    xag_free(&frame->cares);
    xag_free(&frame->whole);
    free(frame->edges);
}
