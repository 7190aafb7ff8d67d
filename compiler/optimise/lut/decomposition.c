// Ashenhurst's decomposition with don't cares and shared inputs: f = top(inner(bound), shared,
// free), where `shared` is a part of `bound`. For each value of the shared and free inputs, the
// inner LUT must be one value on the bound rows where f is on, and the other where it is off. So it
// is a colouring of its rows with two colours.
#include "optimise/lut/moves.h"
#include "optimise/lut/row_scan.h"

enum {
    TRIES_PER_FREE_INPUT = 8,
    MOST_SWAPS = 3,
    // Chances: that an input is no longer shared if it need not be, that one more LUT is merged,
    // and that this one may have other users.
    UNSHARING_PERCENT = 70,
    MERGING_PERCENT = 40,
    COPYING_PERCENT = 40,
    STEPS_PER_COLOURING = 40,
    STEPS_PER_SWAP = 30,
    STEPS_PER_SWAPPED_WORD = 8,
};

// Rows of the inner LUT that have one colour, and rows that have the other.
typedef struct {
    uint64_t sides[2];
} RowSplit;

// Splits that have no row in common, and so may each be coloured either way.
typedef struct {
    uint32_t count;
    RowSplit splits[WORD_BITS / 2];
} RowColouring;

// Joins it with the splits that it overlaps. False if a row would need both colours.
static bool add_split(RowColouring *colouring, RowSplit split) {
    for (uint32_t i = colouring->count; i-- > 0;) {
        const RowSplit other = colouring->splits[i];
        if (((split.sides[0] | split.sides[1]) & (other.sides[0] | other.sides[1])) == 0) {
            continue;
        }
        const bool crosses =
            ((split.sides[0] & other.sides[1]) | (split.sides[1] & other.sides[0])) != 0;
        split.sides[0] |= other.sides[crosses];
        split.sides[1] |= other.sides[!crosses];
        colouring->splits[i] = colouring->splits[--colouring->count];
    }
    colouring->splits[colouring->count++] = split;
    return (split.sides[0] & split.sides[1]) == 0;
}

// The bound inputs are the table's first `size`, and `shared` has a bit for each of those.
static bool colour_rows(const LocalTable *table, uint32_t size, uint32_t shared,
                        RowColouring *colouring) {
    uint64_t first_rows = word_low_mask(1U << size);
    for (uint32_t inputs = shared; inputs != 0; inputs &= inputs - 1) {
        first_rows &= ~word_counting(0, word_lowest(inputs));
    }
    colouring->count = 0;
    assert(table->support.count < 2 * size);
    uint32_t value = 0; // runs through the subsets of `shared`
    do {
        const uint64_t rows = first_rows << value;
        for (uint32_t start = 0; start < 1U << table->support.count; start += 1U << size) {
            const RowSplit split = {{table->off[start / WORD_BITS] >> start % WORD_BITS & rows,
                                     table->on[start / WORD_BITS] >> start % WORD_BITS & rows}};
            if (split.sides[0] != 0 && split.sides[1] != 0 && !add_split(colouring, split)) {
                return false;
            }
        }
        value = (value - shared) & shared;
    } while (value != 0);
    return true;
}

// Tries, from a random one on, each set of as many shared inputs as the top LUT has room for.
static bool find_shared(LutSite *site, const LocalTable *table, Random *random, uint32_t *shared,
                        RowColouring *colouring) {
    const uint32_t size = site->lut_size;
    const uint32_t room = 2 * size - 1 - table->support.count;
    const uint32_t start = random_below(random, 1U << size);
    for (uint32_t i = 0; i < 1U << size; i++) {
        *shared = i ^ start;
        if (word_count_ones(*shared) != room) {
            continue;
        }
        site->steps += STEPS_PER_COLOURING;
        if (colour_rows(table, size, *shared, colouring)) {
            return true;
        }
    }
    return false;
}

// The top LUT needs fewer inputs if fewer are shared.
static uint32_t share_fewer(const LocalTable *table, uint32_t size, uint32_t shared, Random *random,
                            RowColouring *colouring) {
    const uint32_t start = random_below(random, size);
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t fewer = shared & ~(1U << (start + i) % size);
        RowColouring other;
        if (fewer != shared && random_below(random, 100) < UNSHARING_PERCENT &&
            colour_rows(table, size, fewer, &other)) {
            shared = fewer;
            *colouring = other;
        }
    }
    return shared;
}

static Lut inner_lut(const LocalTable *table, uint32_t size, const RowColouring *colouring,
                     Random *random) {
    LocalTable inner;
    inner.support = table->support;
    inner.support.count = size;
    inner.on[0] = inner.off[0] = 0;
    for (uint32_t i = 0; i < colouring->count; i++) {
        const uint32_t side = random_below(random, 2);
        inner.on[0] |= colouring->splits[i].sides[side];
        inner.off[0] |= colouring->splits[i].sides[1 - side];
    }
    local_table_reduce(&inner, random);
    return local_table_lut(&inner, random);
}

static Lut top_lut(LutSite *site, const LutSupport *all, uint32_t shared, uint32_t inner,
                   Random *random) {
    LocalTable top;
    top.support = (LutSupport){1, {inner}};
    for (uint32_t i = 0; i < all->count; i++) {
        if (i >= site->lut_size || (shared >> i & 1) != 0) {
            support_add(&top.support, all->nodes[i], MOST_LOCAL_INPUTS);
        }
    }
    RowConflicts conflicts;
    const bool is_function = local_table_fill(&top, site, random, &conflicts);
    assert(is_function && top.support.count <= site->lut_size);
    local_table_reduce(&top, random);
    return local_table_lut(&top, random);
}

// Exchanges a few of the bound inputs for free ones.
static void change_bound_set(LutSite *site, LocalTable *table, Random *random) {
    const uint32_t size = site->lut_size;
    const uint32_t free_count = table->support.count - size;
    for (uint32_t swaps = 1 + random_below(random, MIN(free_count + 1, MOST_SWAPS)); swaps > 0;
         swaps--) {
        const uint32_t bound = random_below(random, size);
        local_table_swap(table, bound, size + random_below(random, free_count));
        site->steps += STEPS_PER_SWAP + STEPS_PER_SWAPPED_WORD * local_table_words(table);
    }
}

// The table's first inputs are those of a merged LUT, so they are the bound set that is tried last.
static bool decompose(LutSite *site, const LocalTable *table, Random *random, LutMove *move) {
    const uint32_t size = site->lut_size;
    for (uint32_t left = TRIES_PER_FREE_INPUT * (table->support.count - size); left > 0; left--) {
        LocalTable tried = *table;
        if (left > 1) {
            change_bound_set(site, &tried, random);
        }
        uint32_t shared = 0;
        RowColouring colouring;
        if (find_shared(site, &tried, random, &shared, &colouring)) {
            shared = share_fewer(&tried, size, shared, random, &colouring);
            move->inner = inner_lut(&tried, size, &colouring, random);
            move->top =
                top_lut(site, &tried.support, shared, lut_site_spare(site, &move->inner), random);
            return true;
        }
    }
    return false;
}

// Puts a LUT's inputs in its place in the support, and first. False if they do not fit.
static bool merge_lut(const LutSite *site, uint32_t node, LutSupport *support) {
    const Lut *lut = lut_site_lut(site, node);
    LutSupport merged = {0};
    bool fits = true;
    for (uint32_t i = 0; i < lut->size + support->count; i++) {
        const uint32_t input = i < lut->size ? lut->inputs[i] : support->nodes[i - lut->size];
        fits &= input == node || support_add(&merged, input, 2 * site->lut_size - 1);
    }
    *support = fits ? merged : *support;
    return fits;
}

// A LUT of the support, at random, or 0.
static uint32_t choose_merged(const LutSite *site, const LutSupport *support, bool may_grow,
                              Random *random) {
    uint32_t choices[MOST_LOCAL_INPUTS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < support->count; i++) {
        const uint32_t node = support->nodes[i];
        if (node >= first_lut(&site->network) && (may_grow || site->uses[node] == 1)) {
            choices[count++] = node;
        }
    }
    return choices[random_below(random, count)];
}

bool find_decomposition(LutSite *site, bool may_grow, Random *random, LutMove *move) {
    LocalTable table;
    table.support = (LutSupport){0};
    merge_lut(site, site->root, &table.support);
    uint32_t merged = choose_merged(site, &table.support, may_grow, random);
    if (merged == 0 || site->spare.count == 0) {
        return false;
    }
    while (merged != 0 && merge_lut(site, merged, &table.support) &&
           random_below(random, 100) < MERGING_PERCENT) {
        merged = choose_merged(site, &table.support, random_below(random, 100) < COPYING_PERCENT,
                               random);
    }
    RowConflicts conflicts;
    const bool is_function = local_table_fill(&table, site, random, &conflicts);
    assert(is_function);
    local_table_reduce(&table, random);
    if (table.support.count > site->lut_size) {
        return decompose(site, &table, random, move);
    }
    *move = (LutMove){.top = local_table_lut(&table, random)};
    return true;
}
