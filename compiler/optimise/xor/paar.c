// A set of signals fits in a tree that ends by level d exactly when the sum of 2^level over them is
// at most 2^d (Kraft's inequality). Each row keeps its slack in that sum, and takes a shared pair
// only if the slack stays at least 0.
#include "optimise/xor/paar.h"

#include "optimise/core/arrival.h"

enum { MOST_ENTRIES = 150000, MOST_PAIRS = 30000000, WEIGHT_BITS = 32, STEPS_PER_ENTRY = 4 };

typedef struct {
    Indices terms;
    uint32_t required_level;
    int64_t slack;
} PaarRow;

typedef struct {
    Timed signal;
    Indices rows;
    uint32_t shared; // scratch: the rows in which it could pair with the current term
} PaarTerm;

typedef struct {
    const GateBlock *block;
    PassContext *context;
    Xag *result;
    VECTOR(PaarRow) rows;
    VECTOR(PaarTerm) terms;
    // Entry n holds terms that share at most n rows with any other. Sharing only ever falls.
    VECTOR(Indices) waiting;
    Indices partners;
    Words signals;
} Sharer;

static uint32_t term_level(const Sharer *sharer, uint32_t term) {
    return timed_level(sharer->terms.items[term].signal);
}

static int64_t weight(const PaarRow *row, uint32_t level) {
    const uint32_t margin = row->required_level - level;
    return margin >= WEIGHT_BITS ? 1 : INT64_C(1) << (WEIGHT_BITS - margin);
}

static int64_t pairing_price(const PaarRow *row, uint32_t left, uint32_t right) {
    return weight(row, MAX(left, right) + 1) - weight(row, left) - weight(row, right);
}

static bool can_pair(const PaarRow *row, uint32_t left, uint32_t right) {
    return left == right || pairing_price(row, left, right) <= row->slack;
}

static Timed fold_row(Sharer *sharer, const PaarRow *row, bool builds) {
    sharer->signals.count = 0;
    for (size_t i = 0; i < row->terms.count; i++) {
        VECTOR_PUSH(&sharer->signals, sharer->terms.items[row->terms.items[i]].signal);
    }
    if (!builds && row->terms.count > 0) {
        return timed_fold(sharer->signals.items, row->terms.count, NULL, NULL);
    }
    return timed_fold_graph(sharer->signals.items, row->terms.count, &sharer->result->graph,
                            sharer->block->kind);
}

static void add_row(Sharer *sharer, const uint64_t *set, size_t words, uint32_t required_level) {
    PaarRow row = {.slack = INT64_C(1) << WEIGHT_BITS};
    for (size_t leaf = bits_next(set, words, 0); leaf < words * WORD_BITS;
         leaf = bits_next(set, words, leaf + 1)) {
        VECTOR_PUSH(&row.terms, (uint32_t)leaf);
        VECTOR_PUSH(&sharer->terms.items[leaf].rows, (uint32_t)sharer->rows.count);
    }
    const uint32_t earliest = timed_level(fold_row(sharer, &row, false));
    row.required_level = MAX(required_level, earliest);
    for (size_t i = 0; i < row.terms.count; i++) {
        row.slack -= weight(&row, term_level(sharer, row.terms.items[i]));
    }
    VECTOR_PUSH(&sharer->rows, row);
}

static uint64_t *expand_nodes(const GateBlock *block, size_t words) {
    const Xag *xag = &block->xag;
    uint64_t *sets = NEW_ARRAY(uint64_t, words * graph_size(&xag->graph));
    for (uint32_t node = 1; node < graph_size(&xag->graph); node++) {
        const GraphNode gate = xag_node(xag, node);
        if (gate.kind == GRAPH_LEAF) {
            bits_set(sets + node * words, gate.left);
            continue;
        }
        for (size_t i = 0; i < words; i++) {
            const uint64_t left = sets[edge_node(gate.left) * words + i];
            const uint64_t right = sets[edge_node(gate.right) * words + i];
            sets[node * words + i] = block->kind == GRAPH_AND ? left | right : left ^ right;
        }
    }
    return sets;
}

static bool add_rows(Sharer *sharer) {
    const GateBlock *block = sharer->block;
    const size_t words = bits_words(xag_leaf_count(&block->xag));
    uint64_t *sets = expand_nodes(block, words);
    size_t entries = 0;
    for (size_t i = 0; i < block->required_levels.count && entries <= MOST_ENTRIES; i++) {
        add_row(sharer, sets + edge_node(block->xag.outputs.items[i]) * words, words,
                block->required_levels.items[i]);
        entries += VECTOR_LAST(&sharer->rows).terms.count;
    }
    budget_spend(&sharer->context->budget,
                 60 * entries + (words + 200) * graph_size(&block->xag.graph));
    free(sets);
    return entries <= MOST_ENTRIES;
}

static void count_partners(Sharer *sharer, uint32_t term) {
    const Indices *rows = &sharer->terms.items[term].rows;
    const uint32_t level = term_level(sharer, term);
    sharer->partners.count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const PaarRow *row = &sharer->rows.items[rows->items[i]];
        for (size_t j = 0; j < row->terms.count; j++) {
            const uint32_t other = row->terms.items[j];
            if (other != term && can_pair(row, level, term_level(sharer, other)) &&
                sharer->terms.items[other].shared++ == 0) {
                VECTOR_PUSH(&sharer->partners, other);
            }
        }
        budget_spend(&sharer->context->budget, STEPS_PER_ENTRY * row->terms.count);
    }
}

// Returns how many rows it shares. Among equals, a partner of the same level wastes least slack.
static uint32_t find_partner(Sharer *sharer, uint32_t term, uint32_t *partner) {
    count_partners(sharer, term);
    const uint64_t salt = random_word(&sharer->context->random);
    uint64_t best = 0;
    for (size_t i = 0; i < sharer->partners.count; i++) {
        const uint32_t other = sharer->partners.items[i];
        const bool is_level = term_level(sharer, other) == term_level(sharer, term);
        const uint64_t score = (uint64_t)sharer->terms.items[other].shared << 32 |
                               (uint64_t)is_level << 31 | hash_mix(salt + other) >> 33;
        sharer->terms.items[other].shared = 0;
        if (score > best) {
            best = score;
            *partner = other;
        }
    }
    return (uint32_t)(best >> 32);
}

static bool remove_item(Indices *list, uint32_t item) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == item) {
            list->items[i] = VECTOR_POP(list);
            return true;
        }
    }
    return false;
}

static uint32_t extract_pair(Sharer *sharer, uint32_t first, uint32_t second) {
    const uint32_t made = (uint32_t)sharer->terms.count;
    VECTOR_PUSH(&sharer->terms, (PaarTerm){0});
    PaarTerm *terms = sharer->terms.items;
    Timed pair[] = {terms[first].signal, terms[second].signal};
    terms[made].signal = timed_fold_graph(pair, 2, &sharer->result->graph, sharer->block->kind);
    const uint32_t levels[] = {term_level(sharer, first), term_level(sharer, second)};
    for (size_t i = terms[first].rows.count; i-- > 0;) {
        const uint32_t index = terms[first].rows.items[i];
        PaarRow *row = &sharer->rows.items[index];
        if (can_pair(row, levels[0], levels[1]) && remove_item(&terms[second].rows, index)) {
            remove_item(&terms[first].rows, index);
            remove_item(&row->terms, first);
            remove_item(&row->terms, second);
            VECTOR_PUSH(&row->terms, made);
            VECTOR_PUSH(&terms[made].rows, index);
            row->slack -= pairing_price(row, levels[0], levels[1]);
        }
    }
    return made;
}

static bool has_too_many_pairs(const Sharer *sharer) {
    uint64_t pairs = 0;
    for (size_t i = 0; i < sharer->rows.count; i++) {
        pairs +=
            (uint64_t)sharer->rows.items[i].terms.count * sharer->rows.items[i].terms.count / 2;
    }
    return pairs > MOST_PAIRS && sharer->rows.count > 1;
}

static void extract_pairs(Sharer *sharer) {
    VECTOR_RESIZE(&sharer->waiting, sharer->rows.count + 1);
    for (uint32_t term = 0; term < sharer->terms.count; term++) {
        VECTOR_PUSH(&sharer->waiting.items[sharer->terms.items[term].rows.count], term);
    }
    for (size_t most = sharer->rows.count; most > 1 && !sharer->context->budget.interrupted;
         most--) {
        Indices *list = &sharer->waiting.items[most];
        while (list->count > 0) {
            const uint32_t place = random_below(&sharer->context->random, (uint32_t)list->count);
            const uint32_t term = list->items[place];
            uint32_t partner = 0;
            const uint32_t shared = find_partner(sharer, term, &partner);
            if (shared >= most) {
                VECTOR_PUSH(list, extract_pair(sharer, term, partner));
            } else {
                list->items[place] = VECTOR_POP(list);
                VECTOR_PUSH(&sharer->waiting.items[shared], term);
            }
        }
    }
}

static void sharer_free(Sharer *sharer) {
    for (size_t i = 0; i < sharer->rows.count; i++) {
        VECTOR_FREE(&sharer->rows.items[i].terms);
    }
    for (size_t i = 0; i < sharer->terms.count; i++) {
        VECTOR_FREE(&sharer->terms.items[i].rows);
    }
    for (size_t i = 0; i < sharer->waiting.count; i++) {
        VECTOR_FREE(&sharer->waiting.items[i]);
    }
    VECTOR_FREE(&sharer->rows);
    VECTOR_FREE(&sharer->terms);
    VECTOR_FREE(&sharer->waiting);
    VECTOR_FREE(&sharer->partners);
    VECTOR_FREE(&sharer->signals);
}

void gate_block_free(GateBlock *block) {
    xag_free(&block->xag);
    VECTOR_FREE(&block->arrivals);
    VECTOR_FREE(&block->required_levels);
}

bool paar_share(const GateBlock *block, PassContext *context, Xag *result) {
    Sharer sharer = {.block = block, .context = context, .result = result};
    *result = xag_new(xag_leaf_count(&block->xag));
    for (uint32_t leaf = 0; leaf < block->arrivals.count; leaf++) {
        VECTOR_PUSH(&sharer.terms,
                    (PaarTerm){.signal = timed_of(xag_leaf(leaf), block->arrivals.items[leaf])});
    }
    const bool fits = add_rows(&sharer) && !has_too_many_pairs(&sharer);
    if (fits) {
        extract_pairs(&sharer);
        for (size_t i = 0; i < sharer.rows.count; i++) {
            VECTOR_PUSH(&result->outputs,
                        timed_edge(fold_row(&sharer, &sharer.rows.items[i], true)));
        }
    } else {
        xag_free(result);
    }
    sharer_free(&sharer);
    return fits;
}
