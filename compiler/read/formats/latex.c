// Recognises a LaTeX document. read/document/ reads it.
#include "read/document/document.h"

enum { SAMPLED_BYTES = 1 << 20 };

// A formula between dollars or \[ \], with an equals sign in it.
static bool has_formula(Slice line) {
    static const char *const marks[][2] = {{"$", "$"}, {"\\[", "\\]"}, {"\\(", "\\)"}};
    const char *equals = slice_find(line, "=");
    const Slice before = {line.bytes, equals == NULL ? 0 : (size_t)(equals - line.bytes)};
    if (slice_find(before, "\"") != NULL || slice_find(before, "#") != NULL) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (slice_find(before, marks[i][0]) != NULL &&
            slice_find(slice_from(line, before.length), marks[i][1]) != NULL) {
            return true;
        }
    }
    return slice_is(line, "$$") || slice_is(line, "\\[");
}

// A bare `\begin{array}` or `\overline` may be part of an equation in the language.
static Match recognise(Slice text) {
    static const char *const openings[] = {
        "\\documentclass",   "\\begin{document}", "\\begin{tabular",
        "\\begin{longtable", "\\begin{equation",  "\\begin{align}",
        "\\begin{align*",    "\\begin{gather",    "\\begin{eqnarray"};
    text.length = MIN(text.length, SAMPLED_BYTES);
    if (slice_find(text, "```") != NULL) {
        return MATCH_NONE;
    }
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (slice_find(text, openings[i]) != NULL) {
            return MATCH_CERTAIN;
        }
    }
    if (slice_starts_with(slice_trim(text), "\\begin{array}")) {
        return MATCH_CERTAIN;
    }
    for (Slice line; slice_next_line(&text, &line);) {
        if (has_formula(slice_trim(line))) {
            return MATCH_LIKELY;
        }
    }
    return MATCH_NONE;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    return read_document(source, true, options, design, diagnostics);
}

const Reader reader_latex = {
    .name = "latex",
    .summary = "the truth table or the equations of a LaTeX document",
    .extensions = "tex latex ltx",
    .extension_match = MATCH_FALLBACK,
    .options = DOCUMENT_OPTIONS,
    .recognise = recognise,
    .read = read,
};
