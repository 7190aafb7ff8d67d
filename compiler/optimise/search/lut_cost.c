// Gates and levels misjudge a large circuit that is mostly XORs once it is packed into four-input
// lookup tables (LUTs). Here is a cost that allows for the packing, and the passes that go by it.
#include "optimise/search/pass.h"

enum { LEAST_XORS = 200, GATE_SHARE_PER_LEVEL = 50 };

bool is_mostly_xors(Cost cost) { return cost.xors >= MAX(LEAST_XORS, cost.gates / 3 * 2); }

// What `cost` comes to, in gates, as a replacement for `present`. A further level of LUTs is never
// worth it. A further level of gates within the same LUTs is worth it from one gate in fifty saved,
// since fewer gates mean shorter wires.
static Cost lut_cost(Cost cost, Cost present) {
    if (cost_lut_levels(cost) > cost_lut_levels(present)) {
        cost.gates = UINT32_MAX;
    } else if (cost.depth > present.depth) {
        cost.gates += present.gates / GATE_SHARE_PER_LEVEL - 1;
    }
    return cost;
}

void save_checkpoint(SearchState *search, Xag *candidate, const SearchPass *pass) {
    (void)pass;
    xag_copy_if_better(&search->checkpoint, candidate, search->context->goal);
}

// Rewriting scrambles the repeated parts of a network of XORs, which then needs more LUTs. So the
// checkpoint comes back unless the candidate has saved gates, or levels where those are the goal.
void restore_regular_xors(SearchState *search, Xag *candidate, const SearchPass *pass) {
    (void)pass;
    const Cost regular = xag_cost(&search->checkpoint);
    const Cost scrambled = xag_cost(candidate);
    search->is_restored =
        is_mostly_xors(regular) && regular.gates <= scrambled.gates &&
        (search->context->goal == OPTIMISE_AREA || regular.depth <= scrambled.depth);
    if (search->is_restored) {
        xag_assign(candidate, xag_copy(&search->checkpoint));
    }
}

// Builds the XOR networks again from before any rewriting, with all the levels that the last LUT
// has room for.
void round_depth_to_luts(SearchState *search, Xag *candidate, const SearchPass *pass) {
    const Cost present = xag_cost(candidate);
    if (!is_mostly_xors(present)) {
        return;
    }
    Xag rebuilt = xag_copy(&search->regular);
    BlockOptions options = {.kind = GRAPH_XOR, .required_level = 0, .spares_products = true};
    rebuild_blocks(&rebuilt, options, search->context);
    options.required_level = LEVELS_PER_LUT * cost_lut_levels(present);
    options.search_steps = pass_steps(search, pass, candidate);
    rebuild_blocks(&rebuilt, options, search->context);
    if (cost_is_lower(lut_cost(xag_cost(&rebuilt), present), present, OPTIMISE_AREA)) {
        xag_assign(candidate, xag_copy(&rebuilt));
    }
    xag_free(&rebuilt);
}
