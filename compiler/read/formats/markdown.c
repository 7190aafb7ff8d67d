// Recognises a Markdown document. read/document/ reads it.
#include "read/document/document.h"
#include "read/document/parts.h"
#include "read/table/table.h"

enum { SAMPLED_BYTES = 1 << 20 };

// Under `A B | F` a row of dashes is only a rule: in Markdown each cell has its own bars.
static bool starts_table(Slice header, Slice delimiter) {
    size_t bars[2] = {0};
    for (size_t i = 0; i < header.length; i++) {
        bars[0] += header.bytes[i] == '|' && (i == 0 || header.bytes[i - 1] != '\\');
    }
    for (size_t i = 0; i < delimiter.length; i++) {
        bars[1] += delimiter.bytes[i] == '|';
    }
    return bars[0] > 1 && bars[0] == bars[1] && is_delimiter_row(delimiter);
}

// In prose, and not in a comment or a quoted name of some other format.
static bool has_inline_equation(Slice line) {
    Slice prose;
    Slice code;
    if (!slice_next_field(&line, '`', &prose) || slice_find(line, "`") == NULL ||
        !slice_next_field(&line, '`', &code)) {
        return false;
    }
    for (size_t i = 0; i < prose.length; i++) {
        if (strchr("#%/;\"=*", prose.bytes[i]) != NULL) {
            return false;
        }
    }
    return table_has_statement(code) && slice_find(code, "=") != NULL;
}

static Match recognise(Slice text) {
    text.length = MIN(text.length, SAMPLED_BYTES);
    Match match = MATCH_NONE;
    Slice previous = {text.bytes, 0};
    for (Slice line; slice_next_line(&text, &line); previous = line) {
        if (slice_starts_with(slice_trim(line), "```") || starts_table(previous, line) ||
            slice_starts_with(slice_trim(line), "<table")) {
            return MATCH_CERTAIN;
        }
        match = has_inline_equation(line) ? MATCH_LIKELY : match;
    }
    return match;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    return read_document(source, false, options, design, diagnostics);
}

const Reader reader_markdown = {
    .name = "markdown",
    .summary = "the truth table or the equations of a Markdown document",
    .extensions = "md markdown html htm",
    .extension_match = MATCH_POSSIBLE, // any text may be a document
    .options = DOCUMENT_OPTIONS,
    .recognise = recognise,
    .read = read,
};
