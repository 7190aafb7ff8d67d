// Resubstitution as set covering. A support will do if it tells apart every two rows in which the
// root matters and differs. Some of the root's inputs are dropped, and the pairs of rows that then
// conflict are collected a few at a time. Divisors that separate all of those are added and tried
// on every row, which either succeeds or gives more pairs.
#include "optimise/lut/moves.h"
#include "optimise/lut/row_scan.h"

enum {
    MOST_PAIRS = 48,
    COVERING_TRIES = 6,
    DROPPING_PERCENT = 20, // the chance that one more input is dropped
};

typedef struct {
    LutSite *site;
    Random *random;
    uint32_t banned;
    uint32_t pair_count;
    uint32_t pairs[MOST_PAIRS + MOST_CONFLICTS][2];
} SupportSearch;

// Keeps those of the candidates that separate the pair, unless none does.
static bool narrow(const SupportSearch *search, uint32_t pair, const uint64_t *candidates,
                   uint64_t *kept) {
    const SignalTables *by_row = &search->site->by_row;
    const uint64_t *first = signal_table(by_row, search->pairs[pair][0]);
    const uint64_t *second = signal_table(by_row, search->pairs[pair][1]);
    Lanes any = {0};
    for (uint32_t word = 0; word < by_row->words; word += LANES_WORDS) {
        any |= *(Lanes *)(kept + word) =
            *(const Lanes *)(candidates + word) &
            (*(const Lanes *)(first + word) ^ *(const Lanes *)(second + word));
    }
    search->site->steps += 8 + by_row->words / 2;
    return lanes_any(&any);
}

// A divisor that separates many of the pairs in `needed`, which are taken out. The pairs are tried
// in a random order. Returns 0 if there is none, or with `is_last` if none separates all.
static uint32_t choose_divisor(const SupportSearch *search, uint64_t *needed, bool is_last) {
    const uint32_t words = search->site->by_row.words;
    uint64_t sets[2][MOST_SITE_NODES / WORD_BITS];
    uint32_t present = 0;
    memcpy(sets[0], search->site->is_divisor, words * sizeof(uint64_t));
    bits_clear(sets[0], search->banned);
    uint32_t order[MOST_PAIRS];
    uint32_t count = 0;
    for (uint64_t pairs = *needed; pairs != 0; pairs &= pairs - 1) {
        order[count++] = word_lowest(pairs);
    }
    random_shuffle(search->random, order, is_last ? 0 : count);
    for (uint32_t i = 0; i < count; i++) {
        if (narrow(search, order[i], sets[present], sets[1 - present])) {
            present = 1 - present;
            *needed &= ~word_bit(order[i]);
        } else if (is_last || i == 0) {
            return 0;
        }
    }
    const size_t start = random_below(search->random, lut_network_size(&search->site->network));
    const size_t later = bits_next(sets[present], words, start);
    return (uint32_t)(later < (size_t)words * WORD_BITS ? later
                                                        : bits_next(sets[present], words, 0));
}

// Fills the support with divisors until all the pairs are separated.
static bool cover_once(const SupportSearch *search, LutSupport *support) {
    const uint32_t size = search->site->lut_size;
    for (uint64_t needed = word_low_mask(search->pair_count); needed != 0;) {
        const uint32_t divisor = choose_divisor(search, &needed, support->count + 1 == size);
        if (divisor == 0) {
            return false;
        }
        support_add(support, divisor, size);
    }
    return true;
}

// With room for just one divisor the first try is exact.
static bool cover(const SupportSearch *search, const LutSupport *kept, LutSupport *support) {
    const bool is_exact = kept->count + 1 == search->site->lut_size;
    for (uint32_t tries = is_exact ? 1 : COVERING_TRIES; tries > 0; tries--) {
        *support = *kept;
        if (cover_once(search, support)) {
            return true;
        }
    }
    return false;
}

// Of two inputs at random, the LUT that is nearer to having no users.
static uint32_t choose_banned(const LutSite *site, const Lut *root, Random *random) {
    const uint32_t first = root->inputs[random_below(random, root->size)];
    const uint32_t second = root->inputs[random_below(random, root->size)];
    const uint32_t leaves = site->network.leaves;
    return second > leaves && (first <= leaves || site->uses[second] < site->uses[first]) ? second
                                                                                          : first;
}

// The root's inputs but for the banned one, and at times one or two others.
static LutSupport choose_kept(const Lut *root, uint32_t banned, Random *random) {
    LutSupport kept = {0};
    for (uint32_t i = 0; i < root->size; i++) {
        if (root->inputs[i] != banned) {
            support_add(&kept, root->inputs[i], MOST_LUT_INPUTS);
        }
    }
    random_shuffle(random, kept.nodes, kept.count);
    while (kept.count > 0 && random_below(random, 100) < DROPPING_PERCENT) {
        kept.count--;
    }
    return kept;
}

bool find_resubstitution(LutSite *site, Random *random, LutMove *move) {
    const Lut *root = lut_site_lut(site, site->root);
    const uint32_t banned = choose_banned(site, root, random);
    const LutSupport kept = choose_kept(root, banned, random);
    SupportSearch search = {site, random, banned, .pair_count = 0};
    LocalTable table;
    table.support = kept;
    for (RowConflicts conflicts; !local_table_fill(&table, site, random, &conflicts);) {
        memcpy(search.pairs + search.pair_count, conflicts.rows,
               conflicts.count * sizeof *conflicts.rows);
        search.pair_count += conflicts.count;
        if (search.pair_count > MOST_PAIRS || !cover(&search, &kept, &table.support)) {
            return false;
        }
    }
    local_table_reduce(&table, random);
    *move = (LutMove){.top = local_table_lut(&table, random)};
    return true;
}
