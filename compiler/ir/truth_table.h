// Dense truth tables, for functions of few inputs. Each output has two bit sets indexed by row
// number. Bits past the last row are 0 in both, and a don't care is 0 in both.
#ifndef IR_TRUTH_TABLE_H
#define IR_TRUTH_TABLE_H

#include "base/diagnostics.h"
#include "ir/design.h"

typedef struct {
    uint32_t inputs;
    uint32_t outputs;
    size_t words; // of one bit set
    uint64_t *on;
    uint64_t *care;
} TruthTable;

// Whether such a table is within LIMIT_TABLE_INPUTS and LIMIT_COVER_BYTES.
bool truth_table_fits(uint32_t inputs, uint32_t outputs);

// Every row starts as a don't care.
TruthTable truth_table_new(uint32_t inputs, uint32_t outputs);

static inline uint32_t truth_table_rows(const TruthTable *table) { return 1U << table->inputs; }

static inline uint64_t *truth_table_on(const TruthTable *table, uint32_t output) {
    return table->on + output * table->words;
}

static inline uint64_t *truth_table_care(const TruthTable *table, uint32_t output) {
    return table->care + output * table->words;
}

static inline Value truth_table_value(const TruthTable *table, uint32_t output, uint32_t row) {
    if (!bits_get(truth_table_care(table, output), row)) {
        return VALUE_DONT_CARE;
    }
    return bits_get(truth_table_on(table, output), row) ? VALUE_ON : VALUE_OFF;
}

// Where a row stands in ABC's line of digits, which ends with row 0 and counts the first input as
// the lowest bit.
uint32_t truth_table_abc_place(const TruthTable *table, uint32_t row);

void truth_table_set(TruthTable *table, uint32_t output, uint32_t row, Value value);

// Sets in `bits`, a bit set over the rows of `inputs` inputs, every row of `rows`.
void truth_bits_add_rows(uint64_t *bits, uint32_t inputs, RowSet rows);

// Exchanges two bits of the row number, in `words` words that may hold several bit sets.
void truth_bits_swap(uint64_t *bits, size_t words, uint32_t lower, uint32_t upper);

// The function must fit.
TruthTable truth_table_of_two_level(const TwoLevel *function);

// The design has no registers. The caller frees `table` whatever the status.
Status truth_table_of_design(const Design *design, TruthTable *table, Diagnostics *diagnostics);

// A cube for each row in which some output is on, and one for each with a don't care.
TwoLevel truth_table_to_two_level(const TruthTable *table);

void truth_table_free(TruthTable *table);

#endif
