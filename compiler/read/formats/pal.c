// Recognises the sources of PAL assemblers, and tells their dialects apart. read/pal/ reads them.
#include "read/pal/pal.h"
#include "read/table/table.h"

enum { BYTES_LOOKED_AT = 1 << 16 };

// The line that has the word "equations" and nothing but a comment; its bytes are NULL if none.
static Slice find_start(Slice text) {
    for (Slice line; slice_next_line(&text, &line);) {
        Slice rest = line;
        Slice code = line;
        slice_next_field(&rest, ';', &code);
        if (slice_is_ignoring_case(slice_trim(code), "equations")) {
            return line;
        }
    }
    return (Slice){0};
}

// The first line that starts with the word; its bytes are NULL if none.
static Slice find_statement(Slice text, const char *keyword) {
    for (Slice line; slice_next_line(&text, &line);) {
        Slice rest = line;
        Slice word;
        if (slice_next_word(&rest, &word) && slice_is_ignoring_case(word, keyword) &&
            !slice_starts_with(slice_trim(rest), "=")) {
            return line;
        }
    }
    return (Slice){0};
}

static bool has_statement(Slice text, const char *keyword) {
    return find_statement(text, keyword).bytes != NULL;
}

// GALasm and the first PALASM start with the part, such as GAL16V8, and have no heading.
static bool starts_with_part(Slice text) {
    Slice line;
    Slice word;
    text = slice_trim(text);
    return slice_next_line(&text, &line) &&
           slice_next_field(&(Slice){line.bytes, line.length}, ';', &line) &&
           slice_find(line, "=") == NULL && slice_next_word(&line, &word) &&
           word.length > strlen("PAL16") && slice_is_among((Slice){word.bytes, 3}, "pal gal") &&
           ascii_is_digit(word.bytes[3]) && ascii_is_digit(word.bytes[4]);
}

// Whether the keyword, a number or a list, `=` and `;` follow each other on some line.
static bool has_cupl_pin(Slice text) {
    for (Slice line; slice_next_line(&text, &line);) {
        for (Slice statement;
             slice_find(line, ";") != NULL && slice_next_field(&line, ';', &statement);) {
            Slice left = statement;
            if (slice_find(statement, "=") != NULL && slice_next_field(&statement, '=', &left) &&
                (left = slice_trim(left)).length >= 3 &&
                slice_is_among((Slice){left.bytes, 3}, "pin") &&
                slice_has_only(slice_from(left, 3), " \t0123456789[].,") &&
                (left.length == 3 || !ascii_is_digit(left.bytes[3]))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_cupl(Slice text) {
    return (has_statement(text, "device") || has_statement(text, "name")) && has_cupl_pin(text);
}

// Verilog has modules too, but not these sections.
static bool is_abel(Slice text) {
    const Slice module = find_statement(text, "module");
    if (module.bytes == NULL || slice_find(text, "endmodule") != NULL || is_cupl(text)) {
        return false;
    }
    text = slice_from(text, (size_t)(module.bytes - text.bytes));
    return find_start(text).bytes != NULL || has_statement(text, "equations") ||
           has_statement(text, "truth_table") || has_statement(text, "state_diagram");
}

// Equations alone, with a `/` before some name and an operator between every two.
static bool has_only_pal_operators(Slice text) {
    bool has_slash = false;
    bool has_product = false;
    for (Slice line; slice_next_line(&text, &line);) {
        Slice code = line;
        slice_next_field(&line, ';', &code);
        if (slice_trim(code).length > 0 && table_has_statement(line)) {
            return false; // this `;` parts two equations
        }
        bool follows_operand = false;
        for (size_t i = 0; i < code.length; i++) {
            const char byte = code.bytes[i];
            const bool is_word = ascii_is_letter(byte) || ascii_is_digit(byte) || byte == '_';
            const bool starts_operand = is_word ? i > 0 && strchr(" \t)", code.bytes[i - 1]) != NULL
                                                : byte == '/' || byte == '(';
            if ((!is_word && strchr(" \t/*+=:.()", byte) == NULL) ||
                (starts_operand && follows_operand)) {
                return false;
            }
            follows_operand = ascii_is_space(byte) ? follows_operand : is_word || byte == ')';
            has_slash |= byte == '/';
            has_product |= byte == '*';
        }
    }
    return has_slash && has_product;
}

// A document may have the same word as a heading, but then its formulas have delimiters.
static Match recognise(Slice text) {
    text.length = MIN(text.length, BYTES_LOOKED_AT);
    if (slice_find(text, "```") != NULL) {
        return MATCH_NONE;
    }
    const bool has_equals = slice_find(text, "=") != NULL;
    if (is_abel(text) || (has_equals && (starts_with_part(text) || is_cupl(text)))) {
        return MATCH_CERTAIN;
    }
    if (!has_equals) {
        return MATCH_NONE;
    }
    const Slice start = find_start(text);
    if (start.bytes == NULL) {
        return has_only_pal_operators(text) ? MATCH_POSSIBLE : MATCH_NONE;
    }
    const Slice rest = slice_from(text, (size_t)(start.bytes - text.bytes));
    const bool is_prose = slice_find(rest, "$") != NULL || slice_find(rest, "\\") != NULL;
    return slice_find(rest, "=") == NULL || is_prose ? MATCH_NONE : MATCH_CERTAIN;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    const Slice text = source->text;
    const PalDialect dialect = starts_with_part(text) ? PAL_GALASM
                               : is_abel(text)        ? PAL_ABEL
                               : is_cupl(text)        ? PAL_CUPL
                                                      : PAL_PALASM;
    return read_pal(source, dialect, options, design, diagnostics);
}

const Reader reader_pal = {
    .name = "pal",
    .summary = "PAL equations: PALASM, GALasm, CUPL or ABEL",
    .extensions = "pds pal pld abl eqn",
    .extension_match = MATCH_FALLBACK,
    .recognise = recognise,
    .read = read,
};
