// The truth tables of ABC's `read_truth -xf` and of the IWLS programming contests: a line of 2^n
// binary digits for each output. The last digit is row 0, and the first input is the lowest bit of
// the row number; in our own tables both are the other way round.
#include "read/read.h"

#include "base/limits.h"
#include "ir/truth_table.h"

#include <inttypes.h>

typedef VECTOR(Slice) DigitLines;

static Status check_digits(const Source *source, Slice line, Diagnostics *diagnostics) {
    for (size_t i = 0; i < line.length; i++) {
        if (line.bytes[i] != '0' && line.bytes[i] != '1') {
            return report_error(diagnostics, span_of(source, (Slice){line.bytes + i, 1}),
                                "expected 0 or 1");
        }
    }
    return STATUS_OK;
}

static Status list_lines(const Source *source, DigitLines *lines, Diagnostics *diagnostics) {
    Slice rest = source->text;
    for (Slice line; slice_next_line(&rest, &line);) {
        line = slice_trim(line);
        if (line.length == 0) {
            continue;
        }
        TRY(check_digits(source, line, diagnostics));
        if ((line.length & (line.length - 1)) != 0) {
            return report_error(diagnostics, span_of(source, line),
                                "this line has %zu digits, which is not a power of two",
                                line.length);
        }
        if (lines->count > 0 && line.length != lines->items[0].length) {
            return report_error(diagnostics, span_of(source, line),
                                "this line has %zu digit%s, and the first has %zu", line.length,
                                plural(line.length), lines->items[0].length);
        }
        if (lines->count == LIMIT_PORT_BITS) {
            return report_limit(diagnostics, span_of(source, line),
                                "there are more than %d outputs, the limit", LIMIT_PORT_BITS);
        }
        VECTOR_PUSH(lines, line);
    }
    return STATUS_OK;
}

static void add_numbered_ports(Ports *ports, char letter, uint32_t count) {
    Text name = {0};
    for (uint32_t i = 0; i < count; i++) {
        text_truncate(&name, 0);
        text_add_char(&name, letter);
        text_add_unsigned(&name, i);
        ports_add_bit(ports, text_slice(&name));
    }
    text_free(&name);
}

static Status build_design(const DigitLines *lines, Design *design, Diagnostics *diagnostics) {
    const uint32_t inputs = word_highest(lines->items[0].length);
    const uint32_t outputs = (uint32_t)lines->count;
    if (!truth_table_fits(inputs, outputs) ||
        !cover_fits(shape_of(inputs, outputs), lines->items[0].length)) {
        return report_limit(diagnostics, NOWHERE, "the rows pass the limit of %d MB",
                            LIMIT_COVER_BYTES >> 20);
    }
    TruthTable table = truth_table_new(inputs, outputs);
    for (uint32_t row = 0; row < truth_table_rows(&table); row++) {
        const uint32_t place = truth_table_abc_place(&table, row);
        for (uint32_t output = 0; output < outputs; output++) {
            truth_table_set(&table, output, row,
                            lines->items[output].bytes[place] == '1' ? VALUE_ON : VALUE_OFF);
        }
    }
    design->form = BODY_TWO_LEVEL;
    design->two_level = truth_table_to_two_level(&table);
    add_numbered_ports(&design->inputs, 'x', inputs);
    add_numbered_ports(&design->outputs, 'z', outputs);
    truth_table_free(&table);
    return STATUS_OK;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    (void)options;
    DigitLines lines = {0};
    Status status = list_lines(source, &lines, diagnostics);
    if (status == STATUS_OK) {
        assert(lines.count > 0); // read_design refuses an empty text
        status = build_design(&lines, design, diagnostics);
    }
    VECTOR_FREE(&lines);
    return status;
}

// Textbooks write such digits in the opposite order, so only the extension or --from can tell.
static Match recognise(Slice text) {
    (void)text;
    return MATCH_NONE;
}

const Reader reader_truth = {
    .name = "truth",
    .summary = "a line of binary digits for each output, as ABC and the IWLS contests write it",
    .extensions = "truth",
    .extension_match = MATCH_LIKELY,
    .recognise = recognise,
    .read = read,
};
