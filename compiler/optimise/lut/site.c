#include "optimise/lut/site.h"

#include "optimise/lut/simulate.h"

enum { LEAST_SPARE_LUTS = 8, SPARE_SHARE = 4, STEPS_PER_LISTED_LUT = 8, STEPS_PER_FLIPPED_ROW = 2 };

// Of the wire that makes so many uses of the node.
static int32_t use_energy(const LutSite *site, uint32_t node, uint32_t uses) {
    if (node < first_lut(&site->network)) {
        return WIRE_ENERGY;
    }
    return WIRE_ENERGY + (uses == 1 ? LUT_ENERGY : SHARING_ENERGY / (int32_t)uses);
}

static uint64_t *inverted_values(const LutSite *site, uint32_t node) {
    return signal_table(&site->values, lut_network_size(&site->network) + node);
}

// A marked input has its values as if the root were inverted, and a missing one is the constant.
static void simulate(LutSite *site, const Lut *lut, uint64_t *result) {
    const uint64_t *inputs[MOST_LUT_INPUTS];
    for (uint32_t i = 0; i < MOST_LUT_INPUTS; i++) {
        const uint32_t node = i < lut->size ? lut->inputs[i] : 0;
        inputs[i] =
            site->is_marked[node] ? inverted_values(site, node) : lut_site_values(site, node);
    }
    site->steps += lut_simulate(lut, inputs, site->values.words, result);
}

// Keeps `by_row` in step with a change of a node's values.
static void flip_rows(LutSite *site, uint32_t node, uint32_t word, uint64_t rows) {
    for (; rows != 0; rows &= rows - 1) {
        bits_flip(signal_table(&site->by_row, word * WORD_BITS + word_lowest(rows)), node);
        site->steps += STEPS_PER_FLIPPED_ROW;
    }
}

static void add_to_rows(LutSite *site, uint32_t node) {
    for (uint32_t word = 0; word < site->values.words; word++) {
        flip_rows(site, node, word, lut_site_values(site, node)[word]);
    }
}

static void simulate_all(LutSite *site) {
    for (uint32_t node = 1; node < lut_network_size(&site->network); node++) {
        uint64_t *values = signal_table(&site->values, node);
        if (node < first_lut(&site->network)) {
            memcpy(values, signal_table(&site->rows->tables, node - 1),
                   site->values.words * sizeof *values);
        } else {
            simulate(site, lut_site_lut(site, node), values);
        }
        add_to_rows(site, node);
    }
}

static void list_nodes(LutSite *site) {
    for (uint32_t node = 1; node < lut_network_size(&site->network); node++) {
        const Lut *lut = lut_site_lut(site, node);
        const bool is_leaf = node < first_lut(&site->network);
        if (is_leaf || lut->size > 0) {
            bits_set(site->is_living, node);
        }
        if (!is_leaf) {
            VECTOR_PUSH(lut->size > 0 ? &site->order : &site->spare, node);
        }
        for (uint32_t i = 0; i < lut->size; i++) {
            site->uses[lut->inputs[i]]++;
        }
    }
    for (size_t i = 0; i < site->network.outputs.count; i++) {
        site->uses[edge_node(site->network.outputs.items[i])]++;
    }
}

LutSite lut_site_new(const LutNetwork *start, uint32_t lut_size, const RowTables *rows) {
    const uint32_t size =
        lut_network_size(start) + LEAST_SPARE_LUTS + lut_count(start) / SPARE_SHARE;
    assert(size <= MOST_SITE_NODES);
    const uint32_t words = rows->tables.words;
    const uint32_t node_words =
        (uint32_t)(bits_words(size) + LANES_WORDS - 1) & ~(LANES_WORDS - 1U);
    LutSite site = {.network = lut_network_copy(start),
                    .lut_size = lut_size,
                    .uses = NEW_ARRAY(uint32_t, size),
                    .is_living = NEW_ARRAY(uint64_t, node_words),
                    .rows = rows,
                    .values = signals_new(2 * (size_t)size, words),
                    .by_row = signals_new((size_t)words * WORD_BITS, node_words),
                    .care = NEW_ARRAY(uint64_t, words),
                    .is_divisor = NEW_ARRAY(uint64_t, node_words),
                    .scratch = NEW_ARRAY(uint64_t, 2 * (size_t)words),
                    .is_marked = NEW_ARRAY(bool, size)};
    VECTOR_RESIZE(&site.network.nodes, size);
    list_nodes(&site);
    simulate_all(&site);
    return site;
}

void lut_site_free(LutSite *site) {
    lut_network_free(&site->network);
    free(site->uses);
    VECTOR_FREE(&site->order);
    VECTOR_FREE(&site->spare);
    signals_free(&site->values);
    signals_free(&site->by_row);
    free(site->is_divisor);
    free(site->is_living);
    free(site->scratch);
    free(site->care);
    VECTOR_FREE(&site->divisors);
    VECTOR_FREE(&site->fanout);
    VECTOR_FREE(&site->released);
    free(site->is_marked);
}

LutNetwork lut_site_network(const LutSite *site) {
    LutNetwork network = lut_network_new(site->network.leaves);
    Edge *copies = lut_leaf_copies(network.leaves, lut_network_size(&site->network));
    for (size_t i = 0; i < site->order.count; i++) {
        const uint32_t node = site->order.items[i];
        copies[node] = lut_network_add(&network, lut_site_lut(site, node), copies);
    }
    for (size_t i = 0; i < site->network.outputs.count; i++) {
        VECTOR_PUSH(&network.outputs, edge_through(copies, site->network.outputs.items[i]));
    }
    free(copies);
    lut_network_cleanup(&network);
    return network;
}

// Marks the root and its fanout.
static void list_divisors_and_fanout(LutSite *site, uint32_t place) {
    VECTOR_RESERVE(&site->divisors, lut_network_size(&site->network));
    site->divisors.count = site->fanout.count = 0;
    for (uint32_t node = 1; node < first_lut(&site->network); node++) {
        site->divisors.items[site->divisors.count++] = node;
    }
    memcpy(site->divisors.items + site->divisors.count, site->order.items,
           place * sizeof(uint32_t));
    site->divisors.count += place;
    site->is_marked[site->root] = true;
    for (size_t i = place + 1; i < site->order.count; i++) {
        const uint32_t node = site->order.items[i];
        const Lut *lut = lut_site_lut(site, node);
        bool depends = false;
        for (uint32_t input = 0; input < lut->size; input++) {
            depends |= site->is_marked[lut->inputs[input]];
        }
        site->is_marked[node] = depends;
        VECTOR_PUSH(depends ? &site->fanout : &site->divisors, node);
    }
    site->steps += STEPS_PER_LISTED_LUT * (site->order.count - place) + 2 * site->rows->outputs;
}

static bool drives_output(const LutSite *site) {
    bool drives = false;
    for (size_t i = 0; i < site->network.outputs.count; i++) {
        drives |= edge_node(site->network.outputs.items[i]) == site->root;
    }
    return drives;
}

// A row matters if inverting the root there changes an output that matters.
static void find_care(LutSite *site) {
    const uint32_t words = site->values.words;
    for (uint32_t word = 0; word < words; word++) {
        inverted_values(site, site->root)[word] = ~lut_site_values(site, site->root)[word];
    }
    for (size_t i = 0; i < site->fanout.count; i++) {
        const uint32_t node = site->fanout.items[i];
        simulate(site, lut_site_lut(site, node), inverted_values(site, node));
    }
    for (uint32_t i = 0; i < site->rows->outputs; i++) {
        const uint32_t node = edge_node(site->network.outputs.items[i]);
        const uint64_t *before = lut_site_values(site, node);
        const uint64_t *after = inverted_values(site, node);
        const uint64_t *matters = rows_care(site->rows, i);
        for (uint32_t word = 0; site->is_marked[node] && word < words; word++) {
            site->care[word] |= (before[word] ^ after[word]) & matters[word];
        }
    }
}

void lut_site_open(LutSite *site, uint32_t place) {
    site->root = site->order.items[place];
    list_divisors_and_fanout(site, place);
    site->is_care_total = !site->rows->has_dont_cares && drives_output(site);
    memset(site->care, site->is_care_total ? 0xFF : 0, site->values.words * sizeof(uint64_t));
    if (!site->is_care_total) {
        find_care(site);
    }
    memcpy(site->is_divisor, site->is_living, site->by_row.words * sizeof(uint64_t));
    for (size_t i = 0; i <= site->fanout.count; i++) {
        const uint32_t node = i < site->fanout.count ? site->fanout.items[i] : site->root;
        site->is_marked[node] = false;
        bits_clear(site->is_divisor, node);
    }
}

// Gives a node the values of a LUT. Returns the rows that changed, in place of its inverted values.
static const uint64_t *resimulate(LutSite *site, uint32_t node, const Lut *lut) {
    uint64_t *values = signal_table(&site->values, node);
    uint64_t *changes = inverted_values(site, node);
    *lut_site_lut(site, node) = *lut;
    simulate(site, lut, changes);
    for (uint32_t word = 0; word < site->values.words; word++) {
        changes[word] ^= values[word];
        values[word] ^= changes[word];
        flip_rows(site, node, word, changes[word]);
    }
    return changes;
}

uint32_t lut_site_spare(LutSite *site, const Lut *lut) {
    resimulate(site, VECTOR_LAST(&site->spare), lut);
    return VECTOR_LAST(&site->spare);
}

// Counts the uses of a LUT's inputs, and of theirs if they had none; or the reverse, in which case
// `released` lists the LUTs that are left unused. Returns the energy of those wires and LUTs.
static int32_t count_uses(LutSite *site, const Lut *lut, bool adds) {
    int32_t energy = 0;
    site->released.count = 0;
    for (size_t next = 0;; lut = lut_site_lut(site, site->released.items[next++])) {
        for (uint32_t i = 0; i < lut->size; i++) {
            const uint32_t node = lut->inputs[i];
            const uint32_t uses = adds ? ++site->uses[node] : site->uses[node]--;
            energy += use_energy(site, node, uses);
            if (uses == 1 && node >= first_lut(&site->network)) {
                VECTOR_PUSH(&site->released, node);
            }
        }
        if (next == site->released.count) {
            return energy;
        }
    }
}

// The root changes only in rows that do not matter, and there its fanout takes the values that it
// was found to have with the root inverted.
static void replace_root(LutSite *site, const Lut *lut) {
    const uint64_t *changes = resimulate(site, site->root, lut);
    if (!bits_any(changes, site->values.words)) {
        return;
    }
    assert(!site->is_care_total);
    for (size_t i = 0; i < site->fanout.count; i++) {
        const uint32_t node = site->fanout.items[i];
        uint64_t *values = signal_table(&site->values, node);
        const uint64_t *inverted = inverted_values(site, node);
        for (uint32_t word = 0; word < site->values.words; word++) {
            const uint64_t rows = (values[word] ^ inverted[word]) & changes[word];
            values[word] ^= rows;
            flip_rows(site, node, word, rows);
        }
        site->steps += site->values.words;
    }
}

static void redirect_inputs(Lut *lut, uint32_t node, Edge replacement) {
    for (uint32_t i = 0; i < lut->size; i++) {
        if (lut->inputs[i] == node) {
            const uint64_t ones = word_counting(0, i) ^ word_filled(edge_is_inverted(replacement));
            lut->table = (lut_cofactor(lut->table, i, true) & ones) |
                         (lut_cofactor(lut->table, i, false) & ~ones);
            lut->inputs[i] = edge_node(replacement);
        }
    }
}

// The users of a root that is a constant, a buffer or an inverter can do without it.
static void bypass_root(LutSite *site) {
    const Lut *root = lut_site_lut(site, site->root);
    const uint32_t source = root->size == 0 ? 0 : root->inputs[0];
    const Edge replacement = edge_not_if(edge_to(source), root->table & 1);
    for (size_t i = 0; i < site->fanout.count; i++) {
        redirect_inputs(lut_site_lut(site, site->fanout.items[i]), site->root, replacement);
    }
    for (size_t i = 0; i < site->network.outputs.count; i++) {
        Edge *output = &site->network.outputs.items[i];
        if (edge_node(*output) == site->root) {
            *output = edge_not_if(replacement, edge_is_inverted(*output));
        }
    }
    site->uses[source] += site->uses[site->root] - root->size;
    site->uses[site->root] = 0;
}

static void keep_or_spare(LutSite *site, const uint32_t *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (site->uses[nodes[i]] > 0) {
            site->order.items[site->order.count++] = nodes[i];
        } else {
            VECTOR_PUSH(&site->spare, nodes[i]);
            bits_clear(site->is_living, nodes[i]);
        }
    }
}

// The root may now read any divisor, so they all go before it.
static void reorder(LutSite *site, bool has_inner) {
    const uint32_t leaves = site->network.leaves;
    if (has_inner) {
        bits_set(site->is_living, VECTOR_LAST(&site->spare));
        VECTOR_PUSH(&site->divisors, VECTOR_POP(&site->spare));
    }
    VECTOR_RESERVE(&site->order, lut_network_size(&site->network));
    site->order.count = 0;
    keep_or_spare(site, site->divisors.items + leaves, site->divisors.count - leaves);
    keep_or_spare(site, &site->root, 1);
    keep_or_spare(site, site->fanout.items, site->fanout.count);
    site->steps += 2 * site->order.count;
}

void lut_site_try(LutSite *site, const LutMove *move, uint32_t allowance) {
    Lut *root = lut_site_lut(site, site->root);
    int32_t energy = count_uses(site, &move->top, true);
    energy -= count_uses(site, root, false);
    if (energy > (int32_t)allowance && move->top.size > 1) {
        count_uses(site, root, true);
        count_uses(site, &move->top, false);
        return;
    }
    replace_root(site, &move->top);
    if (root->size <= 1) {
        bypass_root(site);
    }
    reorder(site, move->inner.size > 0);
}
