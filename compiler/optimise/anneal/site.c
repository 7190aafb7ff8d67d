// The root's care set is found by inverting it and simulating its fanout cone, so it leaves out all
// the observability don't cares that there are.
#include "optimise/anneal/site.h"

enum {
    STEPS_PER_SITE = 100,
    STEPS_PER_LISTED_GATE = 2,
    STEPS_PER_SIMULATED_GATE = 8,
    WORDS_PER_STEP = 3
};

MoveSite site_new(GateWiring wiring) {
    MoveSite site = {.wiring = wiring,
                     .kept = NEW_ARRAY(uint64_t, wiring.size),
                     .is_marked = NEW_ARRAY(uint8_t, wiring.size),
                     .levels = NEW_ARRAY(uint32_t, wiring.size),
                     .heights = NEW_ARRAY(uint32_t, wiring.size)};
    VECTOR_RESERVE(&site.divisors, wiring.size);
    VECTOR_RESERVE(&site.fanout, wiring.size);
    for (uint32_t node = 1; node < wiring.first_gate; node++) {
        VECTOR_PUSH(&site.divisors, node);
    }
    return site;
}

void site_free(MoveSite *site) {
    gate_wiring_free(&site->wiring);
    signals_free(&site->values);
    VECTOR_FREE(&site->divisors);
    VECTOR_FREE(&site->fanout);
    VECTOR_FREE(&site->cone);
    free(site->kept);
    free(site->is_marked);
    free(site->levels);
    free(site->heights);
}

// The gates are in order.
static void update_levels(MoveSite *site, const uint32_t *gates, size_t count) {
    uint32_t *levels = site->levels;
    for (size_t i = 0; i < count; i++) {
        const Edge *operands = site->wiring.gates[gates[i]].operands;
        levels[gates[i]] = 1 + MAX(levels[operands[0] >> 1], levels[operands[1] >> 1]);
    }
    site->steps += STEPS_PER_LISTED_GATE * count;
}

uint32_t site_depth(const MoveSite *site) {
    uint32_t depth = 0;
    for (size_t i = 0; i < site->wiring.outputs.count; i++) {
        depth = MAX(depth, site->levels[edge_node(site->wiring.outputs.items[i])]);
    }
    return depth;
}

uint32_t site_path_with(const MoveSite *site, const GateChain *chain) {
    const Edge last = chain->count == 0 ? chain->edge : chain->gates[chain->count - 1].operands[1];
    uint32_t level = site->levels[edge_node(last)];
    for (uint32_t i = chain->count; i-- > 0;) {
        level = 1 + MAX(level, site->levels[edge_node(chain->gates[i].operands[0])]);
    }
    return level + site->height;
}

static void pay_for_gates(MoveSite *site, size_t gates) {
    site->steps += gates * (STEPS_PER_SIMULATED_GATE + site->values.words / WORDS_PER_STEP);
}

void site_simulate(MoveSite *site, const RowTables *rows) {
    const uint32_t words = rows->tables.words;
    if (site->values.words != words) {
        signals_free(&site->values);
        site->values = signals_new(2 * (size_t)site->wiring.size + 1, words);
        site->care = signal_table(&site->values, 2 * site->wiring.size);
    }
    site->rows = rows;
    for (uint32_t leaf = 0; leaf < rows->leaves; leaf++) {
        memcpy(signal_table(&site->values, leaf + 1), signal_table(&rows->tables, leaf),
               words * sizeof(uint64_t));
    }
    signals_simulate(&site->values, &site->wiring);
    pay_for_gates(site, site->wiring.order.count);
    update_levels(site, site->wiring.order.items, site->wiring.order.count);
}

// Leaves the root and its fanout cone marked.
static void split_order(MoveSite *site, uint32_t place) {
    const GateWiring *wiring = &site->wiring;
    const uint32_t *order = wiring->order.items;
    const size_t count = wiring->order.count;
    uint8_t *is_marked = site->is_marked;
    uint32_t *divisor = site->divisors.items + wiring->first_gate - 1;
    uint32_t *dependent = site->fanout.items;
    memcpy(divisor, order, place * sizeof *order);
    divisor += place;
    is_marked[site->root] = 1;
    for (size_t i = place + 1; i < count; i++) {
        const uint32_t node = order[i];
        const Edge *operands = wiring->gates[node].operands;
        const uint8_t depends = is_marked[operands[0] >> 1] | is_marked[operands[1] >> 1];
        is_marked[node] = depends;
        *divisor = *dependent = node;
        divisor += 1 - depends;
        dependent += depends;
    }
    site->divisors.count = (size_t)(divisor - site->divisors.items);
    site->fanout.count = (size_t)(dependent - site->fanout.items);
    site->steps += STEPS_PER_SITE + STEPS_PER_LISTED_GATE * (count - place);
}

// The root and its fanout cone are marked.
static void find_height(MoveSite *site) {
    uint32_t *heights = site->heights;
    for (size_t i = site->fanout.count; i-- > 0;) {
        const uint32_t node = site->fanout.items[i];
        for (size_t side = 0; side < 2; side++) {
            const uint32_t operand = site->wiring.gates[node].operands[side] >> 1;
            heights[operand] = MAX(heights[operand], heights[node] + 1) * site->is_marked[operand];
        }
        heights[node] = 0;
    }
    site->height = heights[site->root];
    heights[site->root] = 0;
    site->steps += STEPS_PER_LISTED_GATE * site->fanout.count;
}

static void clear_marks(MoveSite *site) {
    site->is_marked[site->root] = 0;
    for (size_t i = 0; i < site->fanout.count; i++) {
        site->is_marked[site->fanout.items[i]] = 0;
    }
}

// The table of an edge's node when the root is inverted.
KERNEL uint64_t *flipped_table(const MoveSite *site, uint32_t node) {
    return signal_table(&site->values, node + site->is_marked[node] * site->wiring.size);
}

KERNEL void find_care(MoveSite *site) {
    const uint32_t words = site->values.words;
    const uint64_t *root = signal_table(&site->values, site->root);
    uint64_t *inverted = flipped_table(site, site->root);
    uint64_t *care = site->care;
    for (uint32_t word = 0; word < words; word += LANES_WORDS) {
        *(Lanes *)(inverted + word) = ~*(const Lanes *)(root + word);
        *(Lanes *)(care + word) = (Lanes){0};
    }
    for (size_t i = 0; i < site->fanout.count; i++) {
        const uint32_t node = site->fanout.items[i];
        const WiredGate gate = site->wiring.gates[node];
        simulate_gate(gate, flipped_table(site, gate.operands[0] >> 1),
                      flipped_table(site, gate.operands[1] >> 1), flipped_table(site, node), words,
                      false);
    }
    for (uint32_t i = 0; i < site->rows->outputs; i++) {
        const uint32_t node = site->wiring.outputs.items[i] >> 1;
        const uint64_t *plain = signal_table(&site->values, node);
        const uint64_t *flipped = flipped_table(site, node);
        const uint64_t *matters = rows_care(site->rows, i);
        for (uint32_t word = 0; plain != flipped && word < words; word += LANES_WORDS) {
            *(Lanes *)(care + word) |=
                (*(const Lanes *)(plain + word) ^ *(const Lanes *)(flipped + word)) &
                *(const Lanes *)(matters + word);
        }
    }
    pay_for_gates(site, site->fanout.count + 1 + site->rows->outputs / 2);
}

FOR_AVX2 static void find_care_with_avx2(MoveSite *site) { find_care(site); }

// Past 64 gates some share a bit, which makes a move look better than it is, but never wrong.
static void mark_cone(MoveSite *site) {
    for (size_t i = 0; i < site->cone.count; i++) {
        site->kept[site->cone.items[i]] = 0;
    }
    gate_wiring_release(&site->wiring, site->root, &site->cone);
    for (size_t i = site->cone.count; i-- > 0;) {
        const WiredGate gate = site->wiring.gates[site->cone.items[i]];
        gate_wiring_hold(&site->wiring, gate);
        site->kept[site->cone.items[i]] = word_bit((uint32_t)(i % WORD_BITS)) |
                                          site->kept[edge_node(gate.operands[0])] |
                                          site->kept[edge_node(gate.operands[1])];
    }
}

void site_open(MoveSite *site, uint32_t place) {
    site->root = site->wiring.order.items[place];
    split_order(site, place);
    find_height(site);
    if (processor_has_avx2()) {
        find_care_with_avx2(site);
    } else {
        find_care(site);
    }
    clear_marks(site);
    mark_cone(site);
}

KERNEL bool update_gate(MoveSite *site, uint32_t node) {
    const WiredGate gate = site->wiring.gates[node];
    pay_for_gates(site, 1);
    return simulate_gate(gate, signal_table(&site->values, gate.operands[0] >> 1),
                         signal_table(&site->values, gate.operands[1] >> 1),
                         signal_table(&site->values, node), site->values.words, true);
}

// `changed` are the new gates, the root last.
KERNEL void update_tables(MoveSite *site, const uint32_t *changed, uint32_t count) {
    uint8_t *is_marked = site->is_marked;
    for (uint32_t i = 0; i < count; i++) {
        is_marked[site->root] = update_gate(site, changed[i]);
    }
    for (size_t i = 0; is_marked[site->root] && i < site->fanout.count; i++) {
        const uint32_t node = site->fanout.items[i];
        const Edge *operands = site->wiring.gates[node].operands;
        if (is_marked[operands[0] >> 1] | is_marked[operands[1] >> 1]) {
            is_marked[node] = update_gate(site, node);
        }
    }
    clear_marks(site);
}

FOR_AVX2 static void update_tables_with_avx2(MoveSite *site, const uint32_t *changed,
                                             uint32_t count) {
    update_tables(site, changed, count);
}

static void redirect(Edge *edges, size_t count, uint32_t node, Edge replacement) {
    for (size_t i = 0; i < count; i++) {
        if (edge_node(edges[i]) == node) {
            edges[i] = edge_not_if(replacement, edge_is_inverted(edges[i]));
        }
    }
}

// Removes a root that has become a copy of `edge`.
static void bypass_root(MoveSite *site, Edge edge) {
    GateWiring *wiring = &site->wiring;
    for (size_t i = 0; i < site->fanout.count; i++) {
        redirect(wiring->gates[site->fanout.items[i]].operands, 2, site->root, edge);
    }
    redirect(wiring->outputs.items, wiring->outputs.count, site->root, edge);
    wiring->uses[edge_node(edge)] += wiring->uses[site->root] - 2;
    wiring->uses[site->root] = 0;
}

static void reorder(MoveSite *site, const uint32_t *changed, uint32_t count) {
    GateWiring *wiring = &site->wiring;
    uint32_t *next = wiring->order.items;
    for (size_t i = wiring->first_gate - 1; i < site->divisors.count; i++) {
        *next = site->divisors.items[i];
        next += wiring->uses[*next] > 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        *next = changed[i];
        next += wiring->uses[*next] > 0;
    }
    memcpy(next, site->fanout.items, site->fanout.count * sizeof *next);
    wiring->order.count = (size_t)(next - wiring->order.items) + site->fanout.count;
    site->steps += STEPS_PER_SITE + STEPS_PER_LISTED_GATE * wiring->order.count;
}

void site_replace(MoveSite *site, const GateChain *chain) {
    GateWiring *wiring = &site->wiring;
    uint32_t changed[MOST_CHAIN_GATES];
    uint32_t count = 0;
    WiredGate top = {.operands = {chain->edge, chain->edge}};
    for (uint32_t i = chain->count; i-- > 0;) {
        top = chain->gates[i];
        top.operands[1] =
            count > 0 ? edge_to(changed[count - 1]) | (top.operands[1] & 1) : top.operands[1];
        if (i > 0) {
            changed[count] = VECTOR_POP(&wiring->spare);
            wiring->gates[changed[count++]] = top;
            gate_wiring_hold(wiring, top);
        }
    }
    changed[count++] = site->root;
    gate_wiring_hold(wiring, top);
    for (size_t i = 0; i < site->cone.count; i++) {
        site->kept[site->cone.items[i]] = 0;
    }
    gate_wiring_release(wiring, site->root, &site->cone);
    wiring->gates[site->root] = top;
    if (processor_has_avx2()) {
        update_tables_with_avx2(site, changed, count);
    } else {
        update_tables(site, changed, count);
    }
    if (chain->count == 0) {
        bypass_root(site, chain->edge);
    }
    for (size_t i = chain->count > 0; i < site->cone.count; i++) {
        VECTOR_PUSH(&wiring->spare, site->cone.items[i]);
    }
    reorder(site, changed, count);
    const uint32_t level = site->levels[site->root];
    update_levels(site, changed, count);
    if (chain->count == 0 || site->levels[site->root] != level) {
        update_levels(site, site->fanout.items, site->fanout.count);
    }
}
