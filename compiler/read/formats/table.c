#include "read/table/table.h"

#include "read/table/layout.h"

enum { SAMPLED_BYTES = 1 << 18 };

// A table in the language has a bar between blanks, so any other is a sheet, whatever stands under
// it. A list of minterms that runs over several lines has commas and numbers too.
static bool looks_like_sheet(const Layout *layout) {
    RowScanner scanner = layout->header;
    Row header = {0};
    row_scan(&scanner, &header);
    const Slice line = span_text(header.span);
    const size_t header_start = header.span.start;
    row_free(&header);
    const Slice above = {line.bytes - header_start, header_start};
    const bool has_no_bar = slice_find(line, "|") == NULL && !table_has_statement(above);
    return (layout->body.separator < SEPARATOR_BAR || has_no_bar) && layout->rows > 1 &&
           !table_has_statement(line) && !ascii_is_digit(line.bytes[0]);
}

// Several lines of them are a table that lacks its header, which this reader will say.
static bool is_only_bits(Slice text) {
    for (size_t i = 0; i < text.length; i++) {
        if (strchr("01-,;| \t\n", text.bytes[i]) == NULL) {
            return false;
        }
    }
    return slice_find(slice_trim(text), "\n") != NULL;
}

// An equation or a declaration beside a table makes the text a program in the language.
static Match recognise(Slice text) {
    const Source sample = {.text = {text.bytes, MIN(text.length, SAMPLED_BYTES)}};
    const Layout layout = layout_find(span_of(&sample, sample.text));
    if (layout.support == 0) {
        return is_only_bits(sample.text) ? MATCH_LIKELY : MATCH_NONE;
    }
    const bool is_alone = !table_has_statement(sample.text) ||
                          (!layout.has_above && slice_find(sample.text, "=") == NULL);
    return is_alone || looks_like_sheet(&layout) ? MATCH_LIKELY : MATCH_NONE;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    return read_table(span_of(source, source->text), options, design, diagnostics);
}

const Reader reader_table = {
    .name = "table",
    .summary = "a truth table: plain text, CSV, TSV, or from Logisim, Digital or Logic Friday",
    .extensions = "csv tsv tab",
    .options = TAKES_INPUTS | TAKES_OUTPUTS | TAKES_MISSING,
    .recognise = recognise,
    .read = read,
};
