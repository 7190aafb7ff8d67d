// Conversions between truth tables, covers and designs.
#include "ir/truth_table.h"

#include "base/limits.h"
#include "ir/evaluate.h"

#include <inttypes.h>

enum { WORD_INPUTS = 6 }; // the last six inputs pick a bit within a word

static uint64_t used_lanes(uint32_t inputs) {
    return word_low_mask(1U << MIN(inputs, WORD_INPUTS));
}

bool truth_table_fits(uint32_t inputs, uint32_t outputs) {
    return inputs <= LIMIT_TABLE_INPUTS && ((uint64_t)outputs << inputs) / 4 <= LIMIT_COVER_BYTES;
}

TruthTable truth_table_new(uint32_t inputs, uint32_t outputs) {
    assert(truth_table_fits(inputs, outputs));
    const size_t words = bits_words((size_t)1 << inputs);
    return (TruthTable){inputs, outputs, words, NEW_ARRAY(uint64_t, words * outputs),
                        NEW_ARRAY(uint64_t, words * outputs)};
}

uint32_t truth_table_abc_place(const TruthTable *table, uint32_t row) {
    uint32_t place = 0;
    for (uint32_t bit = 0; bit < table->inputs; bit++) {
        place = place << 1 | (~row >> bit & 1);
    }
    return place;
}

void truth_table_set(TruthTable *table, uint32_t output, uint32_t row, Value value) {
    ASSERT_IN_TESTS(output < table->outputs && row < truth_table_rows(table));
    (value == VALUE_ON ? bits_set : bits_clear)(truth_table_on(table, output), row);
    (value != VALUE_DONT_CARE ? bits_set : bits_clear)(truth_table_care(table, output), row);
}

void truth_bits_add_rows(uint64_t *bits, uint32_t inputs, RowSet rows) {
    uint64_t lanes = used_lanes(inputs);
    for (uint32_t bit = 0; bit < WORD_INPUTS; bit++) {
        if (rows.fixed & word_bit(bit)) {
            lanes &= word_counting(0, bit) ^ word_filled(!(rows.value & word_bit(bit)));
        }
    }
    const uint64_t first = (rows.value & rows.fixed) >> WORD_INPUTS;
    const uint64_t free_bits = (~rows.fixed & word_low_mask(inputs)) >> WORD_INPUTS;
    uint64_t offset = 0;
    do {
        bits[first | offset] |= lanes;
        offset = (offset - free_bits) & free_bits; // the next subset of the free bits
    } while (offset != 0);
}

static void add_cover(uint64_t *sets, size_t words, const Cover *cover) {
    const Shape shape = cover->shape;
    for (size_t i = 0; i < cover->count; i++) {
        const uint64_t *cube = cover_cube(cover, i);
        const RowSet rows = cube_rows(shape, cube);
        for (uint32_t output = cube_next_output(shape, cube, 0); output < shape.outputs;
             output = cube_next_output(shape, cube, output + 1)) {
            truth_bits_add_rows(sets + output * words, shape.inputs, rows);
        }
    }
}

void truth_bits_swap(uint64_t *bits, size_t words, uint32_t lower, uint32_t upper) {
    const size_t lower_stride = ((size_t)1 << lower) / WORD_BITS;
    const size_t upper_stride = ((size_t)1 << upper) / WORD_BITS;
    const uint32_t shift = ((1U << upper) % WORD_BITS) + WORD_BITS - ((1U << lower) % WORD_BITS);
    for (size_t i = 0; i < words; i++) {
        const uint64_t moving = word_counting(i, lower) & ~word_counting(i, upper);
        uint64_t *other = &bits[moving == 0 ? i : i - lower_stride + upper_stride];
        const uint64_t aligned =
            shift >= WORD_BITS ? *other >> (shift - WORD_BITS) : *other << (WORD_BITS - shift);
        const uint64_t changed = (bits[i] ^ aligned) & moving;
        bits[i] ^= changed;
        *other ^=
            shift >= WORD_BITS ? changed << (shift - WORD_BITS) : changed >> (WORD_BITS - shift);
    }
}

TruthTable truth_table_of_two_level(const TwoLevel *function) {
    TruthTable table = truth_table_new(function->on.shape.inputs, function->on.shape.outputs);
    const size_t total = table.words * table.outputs;
    const uint64_t lanes = used_lanes(table.inputs);
    uint64_t *dont_care = NEW_ARRAY(uint64_t, total);
    uint64_t *off = table.care;
    add_cover(table.on, table.words, &function->on);
    add_cover(off, table.words, &function->off);
    add_cover(dont_care, table.words, &function->dont_care);
    for (size_t i = 0; i < total; i++) {
        const uint64_t on = function->rest == VALUE_ON ? ~off[i] : table.on[i];
        const uint64_t decided = function->rest == VALUE_DONT_CARE ? on | off[i] : lanes;
        table.care[i] = decided & ~dont_care[i];
        table.on[i] = on & table.care[i];
    }
    free(dont_care);
    return table;
}

static void tabulate(Evaluator *evaluator, TruthTable *table) {
    for (size_t word = 0; word < table->words; word++) {
        for (uint32_t input = 0; input < table->inputs; input++) {
            evaluator->inputs[input] = word_counting(word, table->inputs - 1 - input);
        }
        evaluator_run(evaluator);
        for (uint32_t output = 0; output < table->outputs; output++) {
            const uint64_t care = evaluator->cares[output] & used_lanes(table->inputs);
            truth_table_care(table, output)[word] = care;
            truth_table_on(table, output)[word] = evaluator->values[output] & care;
        }
    }
}

Status truth_table_of_design(const Design *design, TruthTable *table, Diagnostics *diagnostics) {
    assert(!design_has_registers(design));
    const uint32_t inputs = design_input_count(design);
    const uint32_t outputs = design_output_count(design);
    *table = (TruthTable){0};
    if (!truth_table_fits(inputs, outputs)) {
        return report_limit(diagnostics, NOWHERE,
                            "a truth table of %" PRIu32 " inputs and %" PRIu32
                            " output%s is past the limit of %d inputs and 2^30 cells",
                            inputs, outputs, plural(outputs), LIMIT_TABLE_INPUTS);
    }
    if (design->form == BODY_TWO_LEVEL) {
        *table = truth_table_of_two_level(&design->two_level);
        return STATUS_OK;
    }
    Evaluator evaluator;
    const Status status = evaluator_start(&evaluator, design, diagnostics);
    if (status == STATUS_OK) {
        *table = truth_table_new(inputs, outputs);
        tabulate(&evaluator, table);
    }
    evaluator_free(&evaluator);
    return status;
}

static void add_row(Cover *cover, const TruthTable *table, uint32_t row, Value value) {
    uint64_t *cube = NULL;
    for (uint32_t output = 0; output < table->outputs; output++) {
        if (truth_table_value(table, output, row) != value) {
            continue;
        }
        if (cube == NULL) {
            cube = cover_add(cover);
            cube_set_rows(cover->shape, cube, (RowSet){ALL_ONES, row});
        }
        cube_set_output(cover->shape, cube, output);
    }
}

TwoLevel truth_table_to_two_level(const TruthTable *table) {
    TwoLevel function = two_level_empty(shape_of(table->inputs, table->outputs), VALUE_OFF);
    for (uint32_t row = 0; row < truth_table_rows(table); row++) {
        add_row(&function.on, table, row, VALUE_ON);
        add_row(&function.dont_care, table, row, VALUE_DONT_CARE);
    }
    return function;
}

void truth_table_free(TruthTable *table) {
    free(table->on);
    free(table->care);
    *table = (TruthTable){0};
}
