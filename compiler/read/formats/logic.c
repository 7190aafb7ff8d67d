// The language: equations, or circuits.
#include "ir/select.h"
#include "read/circuit/hardware.h"
#include "read/equations/equations.h"

enum { LINES_LOOKED_AT = 200 };

static bool starts_with_word(Slice line, const char *word) {
    Slice first;
    return slice_next_word(&line, &first) && slice_is(first, word) && slice_trim(line).length > 0;
}

static Match recognise(Slice text) {
    if (hardware_recognise(text)) {
        return MATCH_CERTAIN;
    }
    Match match = MATCH_FALLBACK;
    size_t lines = 0;
    for (Slice line; lines < LINES_LOOKED_AT && slice_next_line(&text, &line);) {
        Slice code = line;
        slice_next_field(&line, '#', &code);
        code = slice_trim(code);
        const bool is_first = code.length > 0 && lines++ == 0;
        const char *equals = memchr(code.bytes, '=', code.length);
        if (memchr(code.bytes, '$', code.length) != NULL &&
            memchr(code.bytes, '"', code.length) == NULL) {
            return MATCH_FALLBACK;
        }
        if (is_first && (starts_with_word(code, "input") || starts_with_word(code, "output") ||
                         starts_with_word(code, "keep"))) {
            match = MATCH_POSSIBLE;
        }
        if (equals != NULL) {
            return match == MATCH_POSSIBLE ? MATCH_LIKELY : MATCH_POSSIBLE;
        }
    }
    return MATCH_FALLBACK;
}

static Status read_circuits(const Source *source, const ReadOptions *options, Design *design,
                            Diagnostics *diagnostics) {
    TRY(hardware_read(source, options, design, diagnostics));
    return options->inputs.count == 0 ? STATUS_OK
                                      : design_order_inputs(design, &options->inputs, diagnostics);
}

static Status read_equations(const Source *source, const ReadOptions *options, Design *design,
                             Diagnostics *diagnostics) {
    if (options->top != NULL || options->parameters.count > 0 || options->codes.count > 0) {
        report_warning(diagnostics, NOWHERE, "%s has no effect on %s, which has no circuit block",
                       options->top != NULL       ? "--top"
                       : options->codes.count > 0 ? "--codes"
                                                  : "-p",
                       source->name);
    }
    return logic_read(span_of(source, source->text), DIALECT_PLAIN, options, NULL, design,
                      diagnostics);
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    TRY((hardware_recognise(source->text) ? read_circuits : read_equations)(source, options, design,
                                                                            diagnostics));
    const Slice summary = logic_summary(source->text);
    if (summary.length > 0) {
        design_add_attribute(design, ATTRIBUTE_SUMMARY, summary);
    }
    return STATUS_OK;
}

const Reader reader_logic = {
    .name = "logic",
    .summary = "equations, or circuits in the hardware language",
    .extensions = "logic",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_INPUTS | TAKES_MISSING | TAKES_TOP | TAKES_PARAMETERS | TAKES_CODES,
    .recognise = recognise,
    .read = read,
};
