#include "read/table/table.h"

#include "read/table/layout.h"

enum { SAMPLED_BYTES = 1 << 18 };

// A name, perhaps with arguments, and then `=`.
static bool is_equation(Slice code) {
    size_t depth = 0;
    size_t words = 0;
    for (size_t i = 0; i < code.length && (depth > 0 || strchr("|,\t", code.bytes[i]) == NULL);
         i++) {
        if (code.bytes[i] == '=') {
            return depth == 0 && words > 0 && words <= 2 && !ascii_is_digit(code.bytes[0]);
        }
        words += depth == 0 && code.bytes[i] != ' ' && (i == 0 || code.bytes[i - 1] == ' ');
        depth += code.bytes[i] == '(';
        depth -= depth > 0 && code.bytes[i] == ')';
    }
    return false;
}

static bool has_statement(Slice text) {
    for (Slice line; slice_next_line(&text, &line);) {
        Slice code;
        Slice word;
        if (!slice_next_field(&line, '#', &code)) {
            continue;
        }
        const bool has_bar = slice_find(code, "|") != NULL;
        if (is_equation(slice_trim(code)) ||
            (!has_bar && slice_next_word(&code, &word) &&
             (slice_is(word, "circuit") || slice_is(word, "machine") || slice_is(word, "input") ||
              slice_is(word, "output") || slice_is(word, "dontcare")))) {
            return true;
        }
    }
    return false;
}

// A list of minterms that runs over several lines has commas and numbers too.
static bool looks_like_sheet(const Layout *layout) {
    Slice rest = slice_trim(layout->header.rest);
    Slice line = rest;
    slice_next_line(&rest, &line);
    return layout->body.separator < SEPARATOR_BAR && layout->rows > 1 && !is_equation(line) &&
           !ascii_is_digit(line.bytes[0]);
}

// An equation or a declaration beside a table makes the text a program in the language.
static Match recognise(Slice text) {
    const Source sample = {.text = {text.bytes, MIN(text.length, SAMPLED_BYTES)}};
    const Layout layout = layout_find(span_of(&sample, sample.text));
    if (layout.support == 0) {
        return MATCH_NONE;
    }
    return looks_like_sheet(&layout) || !has_statement(sample.text) ? MATCH_LIKELY : MATCH_NONE;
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
