// PAL equations, as PALASM and its kin write them. Only the section of equations is read: the pin
// list before it gives voltages, and the equations the logic.
#include "read/logic/logic.h"

enum { BYTES_LOOKED_AT = 1 << 16 };

// The first line that has one of these words and nothing but a comment; its bytes are NULL if none.
static Slice find_heading(Slice text, const char *const *words) {
    for (Slice line; slice_next_line(&text, &line);) {
        Slice rest = line;
        Slice code = line;
        slice_next_field(&rest, ';', &code);
        for (const char *const *word = words; *word != NULL; word++) {
            if (slice_is_ignoring_case(slice_trim(code), *word)) {
                return line;
            }
        }
    }
    return (Slice){0};
}

static Slice find_start(Slice text) {
    return find_heading(text, (const char *[]){"equations", NULL});
}

// A document may have the same word as a heading, but then its formulas have delimiters.
static Match recognise(Slice text) {
    text.length = MIN(text.length, BYTES_LOOKED_AT);
    const Slice start = find_start(text);
    if (start.bytes == NULL) {
        return MATCH_NONE;
    }
    const Slice rest = slice_from(text, (size_t)(start.bytes - text.bytes));
    const bool is_prose = slice_find(rest, "$") != NULL || slice_find(rest, "\\") != NULL;
    return slice_find(rest, "=") == NULL || is_prose ? MATCH_NONE : MATCH_CERTAIN;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    Span equations = span_of(source, source->text);
    const Slice start = find_start(source->text);
    if (start.bytes != NULL) {
        equations.start = span_of(source, start).end;
    }
    const Slice end =
        find_heading(span_text(equations),
                     (const char *[]){"simulation", "description", "function table", "end", NULL});
    if (end.bytes != NULL) {
        equations.end = span_of(source, end).start;
    }
    return logic_read(equations, DIALECT_PAL, options, NULL, design, diagnostics);
}

const Reader reader_pal = {
    .name = "pal",
    .summary = "PAL equations, with / for NOT",
    .extensions = "pds pal",
    .options = TAKES_INPUTS,
    .recognise = recognise,
    .read = read,
};
