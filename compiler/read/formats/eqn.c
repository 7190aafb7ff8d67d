// The equations of ABC and Logic Friday. Each ends with a semicolon, and a name may hold any
// character but an operator.
#include "read/equations/equations.h"

static bool has_order(Slice text, const char *keyword) {
    const char *found = slice_find(text, keyword);
    if (found == NULL) {
        return false;
    }
    const size_t place = (size_t)(found - text.bytes);
    const bool starts_word = place == 0 || ascii_is_space(found[-1]) || found[-1] == ';';
    return starts_word &&
           slice_starts_with(slice_trim(slice_from(text, place + strlen(keyword))), "=");
}

static bool starts_with_heading(Slice text) {
    static const char *const headings[] = {"Entered:",
                                           "Entered by truthtable:",
                                           "Entered by gate diagram:",
                                           "Imported from file:",
                                           "Minimized:",
                                           "Factored:"};
    Slice line = text = slice_trim(text);
    slice_next_line(&text, &line);
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        if (slice_is(slice_trim(line), headings[i])) {
            return slice_ends_with(text, ";");
        }
    }
    return false;
}

// The two lists come first or last. Text copied from Logic Friday's window has a heading instead.
static Match recognise(Slice text) {
    const size_t length = MIN(text.length, (size_t)1 << 20);
    const Slice ends[] = {{text.bytes, length}, slice_from(text, text.length - length)};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (has_order(ends[i], "INORDER") || has_order(ends[i], "OUTORDER")) {
            return MATCH_CERTAIN;
        }
    }
    return starts_with_heading(text) ? MATCH_CERTAIN : MATCH_NONE;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    return logic_read(span_of(source, source->text), DIALECT_EQN, options, NULL, design,
                      diagnostics);
}

const Reader reader_eqn = {
    .name = "eqn",
    .summary = "equations of ABC or Logic Friday",
    .extensions = "eqn",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_INPUTS,
    .recognise = recognise,
    .read = read,
};
