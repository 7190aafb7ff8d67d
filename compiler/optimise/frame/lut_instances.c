// Hardware has no inverter after a LUT. So a LUT is built in the phase that its output wants, and
// twice if two outputs want both.
#include "optimise/frame/lut_instances.h"

#include "base/random.h"
#include "optimise/frame/readable_gates.h"

#include <inttypes.h>

typedef struct {
    const LutNetwork *network;
    const char *const *names;
    Design *design;
    NodeId *built;   // by edge
    Words tables;    // by definition; as each needs all its inputs, a table tells its size too
    HashTable known; // finds the definition of a table
} InstanceWriter;

Xag xag_of_luts(const LutNetwork *network, Edge *edges) {
    Xag xag = xag_new(network->leaves);
    Edge *copies = lut_leaf_copies(network->leaves, lut_network_size(network));
    for (uint32_t node = first_lut(network); node < lut_network_size(network); node++) {
        copies[node] = graph_add_lut(&xag.graph, &network->nodes.items[node], copies);
    }
    for (size_t i = 0; i < network->outputs.count; i++) {
        VECTOR_PUSH(&xag.outputs, edge_through(copies, network->outputs.items[i]));
    }
    if (edges != NULL) {
        memcpy(edges, copies, lut_network_size(network) * sizeof *edges);
    }
    free(copies);
    return xag;
}

// Its ports are in the order of a truth table's columns, so the LUT's last input comes first. The
// gate that gives its output is kept, for the formats that can say so.
static Design define_lut(uint64_t table, uint32_t size) {
    Design definition = {0};
    const char *name =
        arena_printf(&definition.storage, "lut%" PRIu32 "_%0*" PRIx64, size,
                     (int)MAX(1, (1U << size) / 4), table & word_low_mask(1U << size));
    design_set_name(&definition, slice_of(name));
    design_add_attribute(&definition, ATTRIBUTE_LUT, slice_of(""));
    ports_add_bus(&definition.inputs, slice_of("row"), size);
    ports_add_bit(&definition.outputs, slice_of("value"));
    Xag xag = xag_new(size);
    NodeId leaves[MOST_LUT_INPUTS] = {0};
    Edge inputs[MOST_LUT_INPUTS] = {0};
    for (uint32_t i = 0; i < size; i++) {
        leaves[i] = netlist_add_input(&definition.netlist);
        inputs[i] = xag_leaf(size - 1 - i);
    }
    VECTOR_PUSH(&xag.outputs,
                graph_add_lut(&xag.graph, &(Lut){size, {0, 1, 2, 3, 4, 5}, table}, inputs));
    xag_cleanup(&xag);
    const char **names = NEW_ARRAY(const char *, 2 * (size_t)graph_size(&xag.graph));
    NodeId *value = add_readable_gates(&xag, leaves, names, true, &definition.netlist);
    netlist_node(&definition.netlist, *value)->is_kept = true;
    netlist_add_output(&definition.netlist, *value, NO_NODE);
    free(value);
    free((void *)names);
    xag_free(&xag);
    return definition;
}

// The table that is sought is the last.
static bool is_last_table(const void *key, uint32_t definition) {
    const Words *tables = key;
    return tables->items[definition] == VECTOR_LAST(tables);
}

static uint32_t find_definition(InstanceWriter *writer, uint64_t table, uint32_t size) {
    const uint32_t fresh = (uint32_t)writer->tables.count;
    VECTOR_PUSH(&writer->tables, table);
    const uint32_t definition =
        hash_table_intern(&writer->known, hash_mix(table), is_last_table, &writer->tables, fresh);
    if (definition == fresh) {
        VECTOR_PUSH(&writer->design->definitions, define_lut(table, size));
    } else {
        writer->tables.count--;
    }
    return definition;
}

// Each input is taken in the phase that it was built in. A leaf is inverted by a LUT of one input.
static void build_lut(InstanceWriter *writer, Edge edge) {
    const uint32_t node = edge_node(edge);
    const Lut lut = node >= first_lut(writer->network) ? writer->network->nodes.items[node]
                                                       : (Lut){1, {node}, word_counting(0, 0)};
    NodeId operands[MOST_LUT_INPUTS];
    uint64_t inputs[MOST_LUT_INPUTS];
    for (uint32_t i = 0; i < lut.size; i++) {
        const bool is_inverted = writer->built[edge_to(lut.inputs[i])] == NO_NODE;
        operands[lut.size - 1 - i] =
            writer->built[edge_not_if(edge_to(lut.inputs[i]), is_inverted)];
        inputs[i] = word_counting(0, i) ^ word_filled(is_inverted);
    }
    const uint64_t table =
        lut_evaluate(lut.table, lut.size, inputs) ^ word_filled(edge_is_inverted(edge));
    Netlist *netlist = &writer->design->netlist;
    const uint32_t definition = find_definition(writer, table, lut.size);
    writer->built[edge] = netlist_add_instance(netlist, definition, operands, lut.size, 1) + 1;
    if (writer->names[edge] != NULL) {
        netlist_set_name(netlist, writer->built[edge], slice_of(writer->names[edge]));
    }
}

static void build_luts(InstanceWriter *writer) {
    const LutNetwork *network = writer->network;
    bool *is_output = NEW_ARRAY(bool, edge_to(lut_network_size(network)));
    for (size_t i = 0; i < network->outputs.count; i++) {
        is_output[network->outputs.items[i]] = true;
    }
    for (uint32_t node = first_lut(network); node < lut_network_size(network); node++) {
        const Edge inverse = edge_not(edge_to(node));
        const bool is_wanted = is_output[inverse] || writer->names[inverse] != NULL;
        build_lut(writer, edge_not_if(edge_to(node), is_wanted && !is_output[edge_to(node)]));
    }
    free(is_output);
}

NodeId *add_lut_instances(const LutNetwork *network, const NodeId *leaves, const char *const *names,
                          Design *design) {
    const size_t edges = edge_to(lut_network_size(network));
    InstanceWriter writer = {network, names, design, .built = NEW_ARRAY(NodeId, edges)};
    memset(writer.built, 0xFF, edges * sizeof(NodeId));
    for (uint32_t leaf = 0; leaf < network->leaves; leaf++) {
        writer.built[xag_leaf(leaf)] = leaves[leaf];
    }
    build_luts(&writer);
    NodeId *values = NEW_ARRAY(NodeId, network->outputs.count);
    for (size_t i = 0; i < network->outputs.count; i++) {
        const Edge edge = network->outputs.items[i];
        if (writer.built[edge] == NO_NODE && edge_node(edge) == 0) {
            writer.built[edge] = netlist_add_constant(&design->netlist, edge == EDGE_TRUE);
        } else if (writer.built[edge] == NO_NODE) {
            build_lut(&writer, edge);
        }
        values[i] = writer.built[edge];
    }
    free(writer.built);
    VECTOR_FREE(&writer.tables);
    hash_table_free(&writer.known);
    return values;
}
