// Visits the rows of a term in a truth table, a word at a time.
#ifndef MINIMISE_DENSE_CURSOR_H
#define MINIMISE_DENSE_CURSOR_H

#include "minimise/dense/primes.h"

// The last inputs pick a bit within a word.
enum { WORD_INPUTS = 6 };

// The words of a table that a prime touches, for each of its outputs in turn.
typedef struct {
    const TruthTable *table;
    uint64_t outputs; // those still to come, the present one included
    uint64_t lanes;   // the bits of each word that the prime covers
    size_t word;      // the present one, counting through all outputs
    size_t first;
    size_t free_bits;
    size_t offset;
} WordCursor;

// The last three inputs pick bits within a byte, and the three before them pick bytes. The tables
// are for literals that are all complemented; the value then shifts them into place.
static inline uint64_t lanes_of(Prime prime) {
    static const uint8_t in_byte[] = {0xFF, 0x55, 0x33, 0x11, 0x0F, 0x05, 0x03, 0x01};
    static const uint64_t bytes[] = {0x0101010101010101, 0x0001000100010001, 0x0000010100000101,
                                     0x0000000100000001, 0x0000000001010101, 0x0000000000010001,
                                     0x0000000000000101, 0x0000000000000001};
    return in_byte[prime.fixed & 7] * bytes[prime.fixed >> 3 & 7] << prime.value % WORD_BITS;
}

static inline WordCursor cursor_of(const TruthTable *table, Prime prime) {
    WordCursor cursor = {.table = table,
                         .outputs = prime.outputs,
                         .lanes = lanes_of(prime),
                         .first = prime.value >> WORD_INPUTS,
                         .free_bits =
                             (~prime.fixed & (truth_table_rows(table) - 1)) >> WORD_INPUTS};
    return cursor;
}

static inline bool cursor_next(WordCursor *cursor) {
    if (cursor->outputs == 0) {
        return false;
    }
    cursor->word =
        word_lowest(cursor->outputs) * cursor->table->words + (cursor->first | cursor->offset);
    cursor->offset = (cursor->offset - cursor->free_bits) & cursor->free_bits;
    if (cursor->offset == 0) {
        cursor->outputs &= cursor->outputs - 1;
    }
    return true;
}

// Removes the minterms of a term from a bit set that is laid out like the table.
static inline void clear_minterms(const TruthTable *table, Prime term, uint64_t *bits) {
    for (WordCursor cursor = cursor_of(table, term); cursor_next(&cursor);) {
        bits[cursor.word] &= ~cursor.lanes;
    }
}

// A cell is a row of one output: its place in the bit sets of the table.
static inline Prime minterm_of_cell(const TruthTable *table, uint32_t cell) {
    const uint32_t shift = MAX(table->inputs, WORD_INPUTS);
    return (Prime){truth_table_rows(table) - 1, cell & ((1U << shift) - 1),
                   word_bit(cell >> shift)};
}

static inline size_t table_words(const TruthTable *table) { return table->words * table->outputs; }

#endif
