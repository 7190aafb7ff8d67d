#include "optimise/survivors.h"

const char **surviving_names(const Frame *frame, const Logic *logic, Budget *budget) {
    (void)budget;
    Logic both = logic_new(logic_leaf_count(logic));
    Edge *old = logic_add_to_graph(&frame->whole, &both.graph);
    Edge *new = logic_add_to_graph(logic, &both.graph);
    const char **known = NEW_ARRAY(const char *, 2 * (size_t)graph_size(&both.graph));
    for (NodeId node = netlist_size(frame->netlist); node-- > 0;) {
        const char *name = netlist_node(frame->netlist, node)->name;
        if (name != NULL) {
            known[edge_through(old, frame->edges[node])] = name;
        }
    }
    const char **names = NEW_ARRAY(const char *, 2 * (size_t)graph_size(&logic->graph));
    for (Edge edge = edge_to(logic_first_gate(logic)); edge < 2 * graph_size(&logic->graph);
         edge++) {
        names[edge] = known[edge_through(new, edge)];
    }
    free((void *)known);
    free(old);
    free(new);
    logic_free(&both);
    return names;
}
