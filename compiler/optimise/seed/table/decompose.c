// Shannon and Davio decomposition with a searched order and choice of expansions, as in a Kronecker
// decision diagram (Drechsler, Sarabi, Theobald, Becker and Perkowski, "Efficient representation
// and manipulation of switching functions based on ordered Kronecker functional decision diagrams",
// DAC 1994).
//
// A part is a cofactor: a function of the lowest bits of the row number, stored as its `on` words
// and then its `care` words. Parts are remembered by a 64-bit hash, the same for both phases. A
// collision would give a wrong circuit, which the prover would refute.
#include "optimise/seed/table/decompose.h"

#include "base/hash_table.h"
#include "base/limits.h"

enum { WORD_INPUTS = 6, STEPS_PER_PART = 120, STEPS_PER_WORD = 8, TRIES_PER_INPUT_PAIR = 3 };

typedef struct {
    uint32_t leaf;
    TableExpansion expansion;
} TableLevel;

typedef struct {
    TruthTable table;
    TableLevel levels[LIMIT_TABLE_INPUTS]; // by bit of the row number
    uint64_t *scratch[LIMIT_TABLE_INPUTS];
    HashTable known; // of the parts built, which index the next two
    Words known_hashes;
    Indices known_edges;
    Xag xag;
    uint32_t most_gates; // past which a try is abandoned
    uint64_t steps;
} Expander;

static size_t words_of(uint32_t inputs) { return bits_words((size_t)1 << inputs); }

typedef struct {
    const Words *hashes;
    uint64_t hash;
} PartQuery;

static bool is_same_part(const void *key, uint32_t part) {
    const PartQuery *query = key;
    return query->hashes->items[part] == query->hash;
}

typedef struct {
    uint64_t hash; // of the phase that is 0 in the first row that matters
    bool is_inverted;
    bool is_constant;
} PartKey;

static PartKey key_of(const uint64_t *part, uint32_t inputs) {
    const size_t words = words_of(inputs);
    const size_t first = bits_next(part + words, words, 0);
    PartKey key = {hash_mix(inputs + 1), first < words * WORD_BITS && bits_get(part, first), true};
    for (size_t i = 0; i < words; i++) {
        const uint64_t on = part[i] ^ (part[words + i] & word_filled(key.is_inverted));
        key.hash = hash_mix(hash_mix(key.hash ^ on) + part[words + i]);
        key.is_constant &= on == 0;
    }
    return key;
}

// The cofactor in which the top bit is `value`.
static void take_half(const uint64_t *part, uint32_t inputs, uint32_t value, uint64_t *half) {
    const size_t words = words_of(inputs - 1);
    for (size_t set = 0; set < 2; set++) {
        if (inputs > WORD_INPUTS) {
            memcpy(half + set * words, part + (2 * set + value) * words, words * sizeof *part);
        } else {
            half[set] = part[set] >> (value << (inputs - 1)) & word_low_mask(1U << (inputs - 1));
        }
    }
}

typedef struct {
    bool rises; // in some row, the function goes from 0 to 1 when the top bit does
    bool falls;
    bool stays;
    bool is_complete; // neither half has a don't care
} CofactorChange;

static CofactorChange compare_halves(const uint64_t *low, const uint64_t *high, uint32_t inputs) {
    const size_t words = words_of(inputs);
    CofactorChange change = {.is_complete = true};
    for (size_t i = 0; i < words; i++) {
        const uint64_t both = low[words + i] & high[words + i];
        change.rises |= (~low[i] & high[i] & both) != 0;
        change.falls |= (low[i] & ~high[i] & both) != 0;
        change.stays |= (~(low[i] ^ high[i]) & both) != 0;
        change.is_complete &= both == word_low_mask(1U << inputs);
    }
    return change;
}

static Edge build(Expander *expander, const uint64_t *part, uint32_t inputs);

// For a top bit that the function ignores, or that only inverts it.
static Edge build_merged(Expander *expander, uint64_t *low, const uint64_t *high, uint32_t inputs,
                         bool inverts) {
    const size_t words = words_of(inputs);
    for (size_t i = 0; i < words; i++) {
        low[i] |= high[i] ^ (high[words + i] & word_filled(inverts));
        low[words + i] |= high[words + i];
    }
    const Edge rest = build(expander, low, inputs);
    return graph_xor(&expander->xag.graph, rest,
                     inverts ? xag_leaf(expander->levels[inputs].leaf) : EDGE_FALSE);
}

// Davio's form needs both halves in every row, so a don't care is taken from the other half.
static Edge build_davio(Expander *expander, uint64_t *base, uint64_t *other, uint32_t inputs,
                        Edge select) {
    const size_t words = words_of(inputs);
    for (size_t i = 0; i < words; i++) {
        base[i] |= other[i] & ~base[words + i];
        base[words + i] |= other[words + i];
        other[i] = (other[i] ^ base[i]) & other[words + i];
    }
    const Edge first = build(expander, base, inputs);
    const Edge difference = build(expander, other, inputs);
    Graph *graph = &expander->xag.graph;
    return graph_xor(graph, first, graph_and(graph, select, difference));
}

static Edge split(Expander *expander, const uint64_t *part, uint32_t inputs) {
    const uint32_t rest = inputs - 1;
    uint64_t *low = expander->scratch[rest];
    uint64_t *high = low + 2 * words_of(rest);
    take_half(part, inputs, 0, low);
    take_half(part, inputs, 1, high);
    const CofactorChange change = compare_halves(low, high, rest);
    if (!(change.rises || change.falls) || !change.stays) {
        return build_merged(expander, low, high, rest, change.rises || change.falls);
    }
    const Edge select = xag_leaf(expander->levels[rest].leaf);
    const TableExpansion expansion = expander->levels[rest].expansion;
    if (expansion != EXPAND_SHANNON && !key_of(low, rest).is_constant &&
        !key_of(high, rest).is_constant) {
        return expansion == EXPAND_POSITIVE_DAVIO
                   ? build_davio(expander, low, high, rest, select)
                   : build_davio(expander, high, low, rest, edge_not(select));
    }
    const Edge when_zero = build(expander, low, rest);
    const Edge when_one = build(expander, high, rest);
    Graph *graph = &expander->xag.graph;
    if (change.is_complete && !change.falls) {
        return graph_or(graph, when_zero, graph_and(graph, select, when_one));
    }
    if (change.is_complete && !change.rises) {
        return graph_or(graph, when_one, graph_and(graph, edge_not(select), when_zero));
    }
    return graph_mux(graph, select, when_zero, when_one);
}

// Recursive to the depth of the number of inputs.
static Edge build(Expander *expander, const uint64_t *part, uint32_t inputs) {
    const PartKey key = key_of(part, inputs);
    expander->steps += STEPS_PER_PART + STEPS_PER_WORD * words_of(inputs);
    if (key.is_constant || xag_gate_count(&expander->xag) > expander->most_gates) {
        return edge_not_if(EDGE_FALSE, key.is_inverted);
    }
    const PartQuery query = {&expander->known_hashes, key.hash};
    const uint32_t known = hash_table_find(&expander->known, key.hash, is_same_part, &query);
    if (known != NO_ITEM) {
        return edge_not_if(expander->known_edges.items[known], key.is_inverted);
    }
    const Edge edge = split(expander, part, inputs);
    hash_table_intern(&expander->known, key.hash, is_same_part, &query,
                      (uint32_t)expander->known_edges.count);
    VECTOR_PUSH(&expander->known_hashes, key.hash);
    VECTOR_PUSH(&expander->known_edges, edge_not_if(edge, key.is_inverted));
    return edge;
}

// Replaces `best` unless the new circuit is larger.
static bool try_levels(Expander *expander, Xag *best) {
    const TruthTable *table = &expander->table;
    expander->xag = xag_new(table->inputs);
    hash_table_clear(&expander->known);
    expander->known_hashes.count = expander->known_edges.count = 0;
    uint64_t *part = NEW_ARRAY(uint64_t, 2 * table->words);
    for (uint32_t output = 0; output < table->outputs; output++) {
        memcpy(part, truth_table_on(table, output), table->words * sizeof *part);
        memcpy(part + table->words, truth_table_care(table, output), table->words * sizeof *part);
        VECTOR_PUSH(&expander->xag.outputs, build(expander, part, table->inputs));
    }
    free(part);
    const bool is_kept = xag_gate_count(&expander->xag) <= expander->most_gates;
    xag_free(is_kept ? best : &expander->xag);
    if (is_kept) {
        *best = expander->xag;
        expander->most_gates = xag_gate_count(best);
    }
    return is_kept;
}

static void swap_levels(Expander *expander, uint32_t first, uint32_t second) {
    TruthTable *table = &expander->table;
    const size_t words = table->words * table->outputs;
    truth_bits_swap(table->on, words, MIN(first, second), MAX(first, second));
    truth_bits_swap(table->care, words, MIN(first, second), MAX(first, second));
    const TableLevel level = expander->levels[first];
    expander->levels[first] = expander->levels[second];
    expander->levels[second] = level;
    expander->steps += STEPS_PER_WORD * words;
}

static void move_level(Expander *expander, uint32_t from, uint32_t to) {
    for (; from != to; from += from < to ? 1 : UINT32_MAX) {
        swap_levels(expander, from, from < to ? from + 1 : from - 1);
    }
}

static void reverse_levels(Expander *expander) {
    for (uint32_t bit = 0; bit < expander->table.inputs / 2; bit++) {
        swap_levels(expander, bit, expander->table.inputs - 1 - bit);
    }
}

static void try_change(Expander *expander, Xag *best, Random *random) {
    const uint32_t from = random_below(random, expander->table.inputs);
    const uint32_t to = random_below(random, expander->table.inputs);
    const TableExpansion expansion = expander->levels[from].expansion;
    if (from == to) {
        expander->levels[from].expansion = (TableExpansion)random_below(random, EXPANSION_COUNT);
    }
    move_level(expander, from, to);
    if (!try_levels(expander, best)) {
        move_level(expander, to, from);
        expander->levels[from].expansion = expansion;
    }
}

Xag decompose_table(const TruthTable *table, TableExpansion expansion, uint64_t steps,
                    PassContext *context) {
    Expander expander = {.table = *table, .most_gates = UINT32_MAX};
    const size_t words = table->words * table->outputs;
    expander.table.on = memory_duplicate(table->on, words, sizeof(uint64_t));
    expander.table.care = memory_duplicate(table->care, words, sizeof(uint64_t));
    for (uint32_t bit = 0; bit < table->inputs; bit++) {
        expander.levels[bit] = (TableLevel){table->inputs - 1 - bit, expansion};
        expander.scratch[bit] = NEW_ARRAY(uint64_t, 4 * words_of(bit));
    }
    Xag best = {0};
    try_levels(&expander, &best);
    reverse_levels(&expander);
    if (!try_levels(&expander, &best)) {
        reverse_levels(&expander);
    }
    const uint32_t patience = TRIES_PER_INPUT_PAIR * table->inputs * table->inputs;
    for (uint32_t idle = 0;
         idle < patience && expander.steps < steps && !context->budget.interrupted;) {
        const uint32_t before = expander.most_gates;
        try_change(&expander, &best, &context->random);
        idle = expander.most_gates < before ? 0 : idle + 1;
        budget_progress(&context->budget, "optimising: building circuits to start from");
        budget_poll(&context->budget);
    }
    budget_spend(&context->budget, expander.steps);
    for (uint32_t bit = 0; bit < table->inputs; bit++) {
        free(expander.scratch[bit]);
    }
    free(expander.table.on);
    free(expander.table.care);
    hash_table_free(&expander.known);
    VECTOR_FREE(&expander.known_hashes);
    VECTOR_FREE(&expander.known_edges);
    xag_cleanup(&best);
    return best;
}

static void fill_sets(const Xag *xag, const TruthTable *table, uint64_t *sets) {
    uint64_t *values = NEW_ARRAY(uint64_t, graph_size(&xag->graph));
    for (size_t word = 0; word < table->words; word++) {
        for (uint32_t leaf = 0; leaf < table->inputs; leaf++) {
            values[leaf + 1] = word_counting(word, table->inputs - 1 - leaf);
        }
        graph_evaluate(&xag->graph, values);
        for (size_t i = 0; i < table->outputs; i++) {
            sets[i * table->words + word] =
                edge_value(values, xag->outputs.items[i]) & word_low_mask(truth_table_rows(table));
        }
    }
    free(values);
}

TruthTable table_of_xag(const Xag *xag, const Xag *cares) {
    const TruthTable table = truth_table_new(xag_leaf_count(xag), (uint32_t)xag->outputs.count);
    fill_sets(xag, &table, table.on);
    if (cares != NULL) {
        fill_sets(cares, &table, table.care);
    }
    for (size_t i = 0; i < table.words * table.outputs; i++) {
        table.care[i] = cares != NULL ? table.care[i] : word_low_mask(truth_table_rows(&table));
        table.on[i] &= table.care[i];
    }
    return table;
}
