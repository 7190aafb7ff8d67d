// What the root of a site must be, as a function of a few other nodes. It has don't cares where the
// root does not matter, and in the combinations that those nodes never take.
#ifndef OPTIMISE_LUT_LOCAL_TABLE_H
#define OPTIMISE_LUT_LOCAL_TABLE_H

#include "base/random.h"
#include "ir/luts/network.h"

// As many inputs as two LUTs have, when one reads the other.
enum {
    MOST_LOCAL_INPUTS = 2 * MOST_LUT_INPUTS - 1,
    MOST_LOCAL_WORDS = (1 << MOST_LOCAL_INPUTS) / WORD_BITS,
};

typedef struct {
    uint32_t count;
    uint32_t nodes[MOST_LOCAL_INPUTS];
} LutSupport;

// The first node is the lowest bit of the row number. Bits past the last row are 0.
typedef struct {
    LutSupport support;
    uint64_t on[MOST_LOCAL_WORDS];
    uint64_t off[MOST_LOCAL_WORDS];
} LocalTable;

static inline size_t local_table_words(const LocalTable *table) {
    return bits_words(1U << table->support.count);
}

// Adds the node unless the support has it. False if there is no room.
bool support_add(LutSupport *support, uint32_t node, uint32_t most);

// Exchanges two inputs.
void local_table_swap(LocalTable *table, uint32_t first, uint32_t second);

// Drops inputs in a random order, until it needs each one that is left.
void local_table_reduce(LocalTable *table, Random *random);

// The table has no more inputs than a LUT. The don't cares are given values at random.
Lut local_table_lut(const LocalTable *table, Random *random);

#endif
