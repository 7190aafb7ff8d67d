#include "sim/engine/cycle_network.h"

#include "ir/luts/mapping.h"

enum {
    MOST_CUTS = 5,
    FEWEST_CUTS = 1,
    LARGE_GRAPH = 200000, // nodes, past which only the fewest cuts are kept
    INPUT_PERCENT = 25,   // fetching an input takes time too
};

LutTable lut_permute(LutTable table, const uint8_t places[LUT_INPUTS]) {
    uint64_t inputs[LUT_INPUTS];
    for (uint32_t i = 0; i < LUT_INPUTS; i++) {
        inputs[i] = word_counting(0, places[i]);
    }
    return (LutTable)lut_evaluate(table, LUT_INPUTS, inputs);
}

// A leaf or the constant gets a LUT that passes it on.
static CycleLut lut_for(const LutNetwork *mapped, Edge edge, const uint32_t *nets) {
    const uint32_t node = edge_node(edge);
    const Lut source = node == 0 || node >= first_lut(mapped)
                           ? mapped->nodes.items[node]
                           : (Lut){1, {node}, word_counting(0, 0)};
    CycleLut lut = {.table = (LutTable)(source.table ^ word_filled(edge_is_inverted(edge)))};
    for (uint32_t i = 0; i < source.size; i++) {
        assert(nets[source.inputs[i]] != UNUSED_NET);
        lut.nets[i] = nets[source.inputs[i]];
    }
    return lut;
}

static bool *find_inner_luts(const LutNetwork *mapped) {
    bool *is_inner = NEW_ARRAY(bool, lut_network_size(mapped));
    for (uint32_t node = 0; node < lut_network_size(mapped); node++) {
        for (uint32_t i = 0; i < mapped->nodes.items[node].size; i++) {
            is_inner[mapped->nodes.items[node].inputs[i]] = true;
        }
    }
    return is_inner;
}

static void list_luts(const LutNetwork *mapped, CycleNetwork *network) {
    bool *is_inner = find_inner_luts(mapped);
    uint32_t *nets = NEW_ARRAY(uint32_t, lut_network_size(mapped));
    for (uint32_t node = 1; node < lut_network_size(mapped); node++) {
        if (node < first_lut(mapped)) {
            nets[node] = FIRST_INPUT_NET + node - 1;
        } else if (is_inner[node]) {
            nets[node] = first_lut_net(network) + network->inner_count++;
            VECTOR_PUSH(&network->luts, lut_for(mapped, edge_to(node), nets));
        }
    }
    for (size_t i = 0; i < mapped->outputs.count; i++) {
        VECTOR_PUSH(&network->luts, lut_for(mapped, mapped->outputs.items[i], nets));
    }
    free(nets);
    free(is_inner);
}

CycleNetwork cycle_network_new(const EngineGraph *logic) {
    const LutMappingOptions options = {
        .lut_size = LUT_INPUTS,
        .kept_cuts = graph_size(&logic->graph) > LARGE_GRAPH ? FEWEST_CUTS : MOST_CUTS,
        .input_percent = INPUT_PERCENT,
        .flow_passes = 1};
    LutNetwork mapped = map_to_luts(&logic->graph, &logic->roots, options);
    const uint32_t registers = (uint32_t)logic->roots.count - logic->result_count;
    CycleNetwork network = {.inputs = mapped.leaves - registers,
                            .registers = registers,
                            .results = logic->result_count};
    list_luts(&mapped, &network);
    lut_network_free(&mapped);
    return network;
}
