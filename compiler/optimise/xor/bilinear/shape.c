#include "optimise/xor/bilinear/shape.h"

// The leaves that a sum of leaves reads lie from `first` to before `end`, which is 0 for any other
// node.
typedef struct {
    uint32_t first;
    uint32_t end;
} LeafSpan;

uint32_t bilinear_boundary(const Xag *xag) {
    LeafSpan *spans = NEW_ARRAY(LeafSpan, graph_size(&xag->graph));
    for (uint32_t leaf = 0; leaf < xag_leaf_count(xag); leaf++) {
        spans[leaf + 1] = (LeafSpan){leaf, leaf + 1};
    }
    uint32_t least = 0;
    uint32_t most = xag_leaf_count(xag);
    bool is_bilinear = true;
    for (uint32_t node = xag_first_gate(xag); node < graph_size(&xag->graph); node++) {
        const GraphNode gate = xag_node(xag, node);
        const LeafSpan left = spans[edge_node(gate.left)];
        const LeafSpan right = spans[edge_node(gate.right)];
        is_bilinear &=
            !edge_is_inverted(gate.left | gate.right) && (left.end == 0) == (right.end == 0);
        if (gate.kind == GRAPH_XOR) {
            spans[node] = (LeafSpan){MIN(left.first, right.first), MAX(left.end, right.end)};
        } else {
            is_bilinear &= left.end > 0;
            least = MAX(least, MIN(left.end, right.end));
            most = MIN(most, MAX(left.first, right.first));
        }
    }
    for (size_t i = 0; i < xag->outputs.count; i++) {
        const Edge output = xag->outputs.items[i];
        is_bilinear &= !edge_is_inverted(output) && spans[edge_node(output)].end == 0;
    }
    free(spans);
    return is_bilinear && least <= most ? least : 0;
}
