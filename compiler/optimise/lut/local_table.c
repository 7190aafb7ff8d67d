#include "optimise/lut/local_table.h"

#include "ir/truth_table.h"

enum { RANDOM_FILL_PERCENT = 30 };

bool support_add(LutSupport *support, uint32_t node, uint32_t most) {
    for (uint32_t i = 0; i < support->count; i++) {
        if (support->nodes[i] == node) {
            return true;
        }
    }
    if (support->count >= most) {
        return false;
    }
    support->nodes[support->count++] = node;
    return true;
}

void local_table_swap(LocalTable *table, uint32_t first, uint32_t second) {
    if (first == second) {
        return;
    }
    truth_bits_swap(table->on, local_table_words(table), MIN(first, second), MAX(first, second));
    truth_bits_swap(table->off, local_table_words(table), MIN(first, second), MAX(first, second));
    const uint32_t node = table->support.nodes[first];
    table->support.nodes[first] = table->support.nodes[second];
    table->support.nodes[second] = node;
}

// Word `index` of the rows, each taken from the row that differs from it in one input.
static uint64_t neighbours(const uint64_t *rows, size_t index, uint32_t input) {
    if (input >= MOST_LUT_INPUTS) {
        return rows[index ^ word_bit(input - MOST_LUT_INPUTS)];
    }
    const uint64_t ones = word_counting(0, input);
    return (rows[index] & ones) >> (1U << input) | (rows[index] & ~ones) << (1U << input);
}

static bool needs_input(const LocalTable *table, uint32_t input) {
    for (size_t i = 0; i < local_table_words(table); i++) {
        if ((table->on[i] & neighbours(table->off, i, input)) != 0) {
            return true;
        }
    }
    return false;
}

static void drop_input(LocalTable *table, uint32_t input) {
    const uint32_t last = table->support.count - 1;
    local_table_swap(table, input, last);
    table->support.count = last;
    const uint64_t rows = word_low_mask(1U << last);
    for (size_t i = 0; i < local_table_words(table); i++) {
        table->on[i] = (table->on[i] | neighbours(table->on, i, last)) & rows;
        table->off[i] = (table->off[i] | neighbours(table->off, i, last)) & rows;
    }
}

void local_table_reduce(LocalTable *table, Random *random) {
    for (;;) {
        uint32_t needless[MOST_LOCAL_INPUTS];
        uint32_t count = 0;
        for (uint32_t input = 0; input < table->support.count; input++) {
            needless[count] = input;
            count += !needs_input(table, input);
        }
        if (count == 0) {
            return;
        }
        drop_input(table, needless[random_below(random, count)]);
    }
}

// A don't care mostly takes the value of a neighbouring row. The LUT then often ignores the input
// between them, which gives that input don't cares of its own.
Lut local_table_lut(const LocalTable *table, Random *random) {
    Lut lut = {.size = table->support.count, .table = table->on[0]};
    assert(lut.size <= MOST_LUT_INPUTS);
    memcpy(lut.inputs, table->support.nodes, lut.size * sizeof *lut.inputs);
    uint32_t order[] = {0, 1, 2, 3, 4, 5};
    random_shuffle(random, order, lut.size);
    uint64_t known = table->on[0] | table->off[0];
    if (random_below(random, 100) < RANDOM_FILL_PERCENT) {
        const uint64_t rows = word_low_mask(1U << lut.size);
        lut.table |= random_word(random) & ~known & rows;
        known = rows;
    }
    for (uint32_t i = 0; i < MOST_LUT_INPUTS; i++) {
        lut.table |= neighbours(&lut.table, 0, order[i]) & ~known;
        known |= neighbours(&known, 0, order[i]);
    }
    return lut;
}
