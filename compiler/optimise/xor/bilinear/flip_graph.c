// A random walk on the flip graph of Kauers and Moosbauer ("Flip graphs for matrix multiplication",
// ISSAC 2023), which counts gates and not only products.
// The moves on a scheme (scheme.h) are
//
//     flip    (a, b, c) + (a, b', c')  =  (a, b + b', c) + (a, b', c + c')
//     split   (a + a', b, c)           =  (a, b, c) + (a', b, c)
//
// on any side. A flip with b = b' leaves one product. A split adds a gate, and a flip seldom may.
#include "optimise/xor/bilinear/flip_graph.h"

#include "ir/luts/mapping.h"
#include "optimise/xor/bilinear/scheme.h"
#include "optimise/xor/bilinear/shape.h"

enum {
    MOST_NODES = 1000,
    SPLIT_PERCENT = 5,        // of the moves
    UPHILL_PERCENT = 2,       // of the flips, which may add a gate
    MOST_GROWTH = 3,          // gates, in one walk
    MOVES_PER_GATE = 50,      // in one walk
    OFFER_MOVES_PER_GATE = 2, // between looks at the circuit that a walk has come to
    STEPS_PER_MOVE = 40,
    STEPS_PER_WRITTEN_GATE = 100,
};

// Removes a sum that no product takes, if all others can be made without it.
static bool try_to_remove(SchemeSide *side, SumId sum) {
    SumSet *sums = &side->sums;
    if (side->uses[sum] > 0 || sums->roles[sum] != SUM_HELPER) {
        return false;
    }
    sums->roles[sum] = SUM_BARRED;
    sums_reach_all(sums);
    sums->roles[sum] = SUM_HELPER;
    if (sums->reached_count + 1 < side->size) {
        return false;
    }
    sums_remove(sums, sum);
    side->size--;
    return true;
}

static void remove_product(BilinearScheme *scheme, SchemeProduct *product) {
    for (uint32_t i = 0; i < SIDES; i++) {
        scheme->sides[i].uses[product->sums[i]]--;
        try_to_remove(&scheme->sides[i], product->sums[i]);
    }
    *product = VECTOR_POP(&scheme->products);
}

static uint64_t value_sum(const SchemeSide *side, SumId first, SumId second) {
    return side->sums.values[first] ^ side->sums.values[second];
}

// Adds `other`, a different member, to one of the sums of a product. Doing so again undoes it.
static void add_to_sum(SchemeSide *side, SumId *sum, SumId other) {
    const SumId old = *sum;
    *sum = side_member(side, value_sum(side, old, other), SUM_HELPER);
    side->uses[*sum]++;
    side->uses[old]--;
    try_to_remove(side, old);
}

static bool has_one_use(const SchemeSide *side, SumId sum) {
    return side->uses[sum] == 1 && side->sums.roles[sum] != SUM_LEAF;
}

// The least that add_to_sum can add to the cost.
static int least_growth(const SchemeSide *side, SumId sum, SumId other) {
    return (sums_find(&side->sums, value_sum(side, sum, other)) == NO_SUM) - has_one_use(side, sum);
}

// Another product that takes the same sum on this side, or NULL.
static SchemeProduct *find_partner(BilinearScheme *scheme, const SchemeProduct *product,
                                   uint32_t side) {
    const uint32_t others = scheme->sides[side].uses[product->sums[side]] - 1;
    if (others == 0) {
        return NULL;
    }
    SchemeProduct *partner = scheme->products.items;
    for (uint32_t skips = random_below(scheme->random, others);; partner++) {
        if (partner != product && partner->sums[side] == product->sums[side] && skips-- == 0) {
            return partner;
        }
    }
}

// The two products have the same sums but on this side.
static void merge(BilinearScheme *scheme, SchemeProduct *first, SchemeProduct *second,
                  uint32_t side) {
    if (first->sums[side] == second->sums[side]) {
        remove_product(scheme, MAX(first, second));
        remove_product(scheme, MIN(first, second));
    } else {
        add_to_sum(&scheme->sides[side], &first->sums[side], second->sums[side]);
        remove_product(scheme, second);
    }
}

static void flip(BilinearScheme *scheme, SchemeProduct *first, uint32_t shared, int slack) {
    SchemeProduct *second = find_partner(scheme, first, shared);
    if (second == NULL) {
        return;
    }
    const uint32_t one = (shared + 1) % SIDES;
    const uint32_t other = (shared + 2) % SIDES;
    if (first->sums[one] == second->sums[one] || first->sums[other] == second->sums[other]) {
        merge(scheme, first, second, first->sums[one] == second->sums[one] ? other : one);
        return;
    }
    SchemeSide *sides = scheme->sides;
    if (least_growth(&sides[one], first->sums[one], second->sums[one]) +
            least_growth(&sides[other], second->sums[other], first->sums[other]) >
        slack) {
        return;
    }
    const uint32_t cost = scheme_cost(scheme) + (uint32_t)slack;
    for (uint32_t turn = 0; turn == 0 || (turn == 1 && scheme_cost(scheme) > cost); turn++) {
        add_to_sum(&sides[one], &first->sums[one], second->sums[one]);
        add_to_sum(&sides[other], &second->sums[other], first->sums[other]);
    }
}

// Only if the sum is then no longer needed, so that the cost grows by just one.
static void split(BilinearScheme *scheme, SchemeProduct *product, uint32_t place) {
    SchemeSide *side = &scheme->sides[place];
    const SumId sum = product->sums[place];
    if (!has_one_use(side, sum)) {
        return;
    }
    const SumPairs *ways = &side->sums.ways[sum];
    const SumPair way = ways->items[random_below(scheme->random, (uint32_t)ways->count)];
    side->uses[sum] = 0;
    if (!try_to_remove(side, sum)) {
        side->uses[sum] = 1;
        return;
    }
    product->sums[place] = way.left;
    side->uses[way.left]++;
    SchemeProduct other = *product;
    other.sums[place] = way.right;
    scheme_add_product(scheme, other);
}

static void take_step(BilinearScheme *scheme, bool may_grow) {
    const uint32_t place = random_below(scheme->random, SIDES);
    SchemeSide *side = &scheme->sides[place];
    SchemeProduct *product =
        &scheme->products.items[random_below(scheme->random, (uint32_t)scheme->products.count)];
    if (may_grow && random_below(scheme->random, 100) < SPLIT_PERCENT) {
        split(scheme, product, place);
    } else {
        flip(scheme, product, place,
             may_grow && random_below(scheme->random, 100) < UPHILL_PERCENT);
    }
    try_to_remove(side, (SumId)random_below(scheme->random, side->sums.count));
}

typedef struct {
    Cost first; // of the circuit that was given
    Xag start;  // of the next walk: the latest that saved a gate and added at most a level
    Xag best;
    uint64_t best_rank;
} FlipRecords;

// A gate or two are not worth a slower FPGA, so the order is by levels of LUTs, gates and then
// LUTs. Those are not counted for a circuit that loses to `rival` anyway.
static uint64_t rank_of(const Xag *xag, Cost cost, uint64_t rival) {
    const uint64_t rank = (uint64_t)cost_lut_levels(cost) << 32 | cost.gates << 16;
    if (rank > rival) {
        return rank;
    }
    const LutMappingOptions options = {
        .lut_size = 4, .kept_cuts = 6, .flow_passes = 1, .exact_passes = 1};
    LutNetwork luts = map_to_luts(&xag->graph, &xag->outputs, options);
    const uint32_t count = lut_count(&luts);
    lut_network_free(&luts);
    return rank | count;
}

static void offer_circuit(BilinearScheme *scheme, FlipRecords *records) {
    Xag xag = scheme_to_xag(scheme);
    const Cost cost = xag_cost(&xag);
    if (cost.gates >= records->first.gates || cost.depth > records->first.depth + 1 ||
        bilinear_boundary(&xag) == 0) {
        xag_free(&xag);
        return;
    }
    const uint64_t rank = rank_of(&xag, cost, records->best_rank);
    if (rank < records->best_rank && cost.depth <= records->first.depth) {
        records->best_rank = rank;
        xag_assign(&records->best, xag_copy(&xag));
    }
    xag_assign(&records->start, xag);
}

// Returns the steps that it took.
static uint64_t take_walk(FlipRecords *records, Random *random) {
    BilinearScheme scheme = scheme_of_xag(&records->start, MOST_GROWTH + SIDES, random);
    const uint32_t gates = xag_gate_count(&records->start);
    const uint32_t first_cost = scheme_cost(&scheme);
    uint64_t steps = (uint64_t)gates * (STEPS_PER_WRITTEN_GATE + MOVES_PER_GATE * STEPS_PER_MOVE);
    for (uint32_t move = 1; move <= MOVES_PER_GATE * gates && scheme.products.count > 0; move++) {
        take_step(&scheme, scheme_cost(&scheme) < first_cost + MOST_GROWTH);
        if (move % (OFFER_MOVES_PER_GATE * gates) == 0 &&
            scheme_cost(&scheme) + gates < first_cost + records->first.gates) {
            offer_circuit(&scheme, records);
            steps += (uint64_t)gates * STEPS_PER_WRITTEN_GATE;
        }
    }
    for (uint32_t i = 0; i < SIDES; i++) {
        steps += scheme.sides[i].sums.steps;
    }
    scheme_free(&scheme);
    return steps;
}

Xag walk_flip_graph(const Xag *xag, uint64_t steps, PassContext *context) {
    if (graph_size(&xag->graph) + xag->outputs.count > MOST_NODES || bilinear_boundary(xag) == 0) {
        return xag_copy(xag);
    }
    FlipRecords records = {xag_cost(xag), xag_copy(xag), xag_copy(xag), UINT64_MAX};
    for (uint64_t spent = 0; spent < steps && !budget_is_spent(&context->budget);) {
        const uint64_t taken = take_walk(&records, &context->random);
        budget_spend(&context->budget, taken);
        spent += taken;
    }
    xag_free(&records.start);
    return records.best;
}
