#include "ir/luts/instances.h"

#include "ir/order.h"
#include "ir/truth_table.h"

uint64_t lut_definition_table(const Design *definition) {
    TruthTable table;
    Diagnostics ignored = {0};
    const Status status = truth_table_of_design(definition, &table, &ignored);
    assert(status == STATUS_OK && table.words == 1 && table.outputs == 1);
    const uint64_t rows = table.on[0];
    truth_table_free(&table);
    diagnostics_free(&ignored);
    return rows;
}

LutMeasure design_measure_luts(const Design *design) {
    LutMeasure measure = {0};
    if (!design_has_luts(design)) {
        return measure;
    }
    const Netlist *netlist = &design->netlist;
    Indices order = {0};
    const bool is_ordered = netlist_order(netlist, ORDER_ALL, &order);
    assert(is_ordered);
    uint32_t *levels = NEW_ARRAY(uint32_t, netlist_size(netlist));
    for (size_t i = 0; i < order.count; i++) {
        const NodeId node = order.items[i];
        const bool is_lut = netlist_kind(netlist, node) == GATE_INSTANCE;
        for (uint32_t j = 0; j < netlist_node(netlist, node)->operand_count; j++) {
            levels[node] = MAX(levels[node], levels[netlist_operands(netlist, node)[j]] + is_lut);
        }
        measure.count += is_lut;
        measure.depth = MAX(measure.depth, levels[node]);
    }
    free(levels);
    VECTOR_FREE(&order);
    return measure;
}
