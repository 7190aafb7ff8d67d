// Recognises a truth table in plain text or CSV. read/table/ reads it.
#include "read/table/table.h"

#include "read/table/layout.h"

enum { SAMPLED_BYTES = 1 << 18 };

// Whether it is an exported table even though the text has equations too. A table in the language
// has a bar between blanks, so one without is exported. But a list of minterms over several lines
// also has commas and numbers, and is no table.
static bool looks_like_sheet(const TableLayout *layout) {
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

// Several lines of nothing but bits are a table that lacks its header, and this reader's error says
// so.
static bool is_only_bits(Slice text) {
    return slice_has_only(text, "01-,;| \t\n") && slice_find(slice_trim(text), "\n") != NULL;
}

// An equation or a declaration beside a table makes the text a program in the language.
static Match recognise(Slice text) {
    const Source sample = {.text = {text.bytes, MIN(text.length, SAMPLED_BYTES)}};
    const TableLayout layout = layout_find(span_of(&sample, sample.text));
    if (layout.score == 0) {
        return is_only_bits(sample.text) ? MATCH_LIKELY : MATCH_NONE;
    }
    if (layout.arrangement == ARRANGED_AS_MAP) { // its labels may be `AB=01`
        const Slice above = {text.bytes, (size_t)(layout.header.rest.bytes - text.bytes)};
        return table_has_statement(above) ? MATCH_POSSIBLE : MATCH_LIKELY;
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
    .summary = "a truth table or Karnaugh map: text, CSV, or from Logisim, Digital or Logic Friday",
    .extensions = "csv tsv tab",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_INPUTS | TAKES_OUTPUTS | TAKES_MISSING,
    .is_never_certain = true,
    .recognise = recognise,
    .read = read,
};
