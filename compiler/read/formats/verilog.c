// Verilog is read directly if it is structural, and otherwise after the host has synthesised it.
#include "read/read.h"
#include "read/verilog/structural.h"

enum { BYTES_TO_RECOGNISE = 1 << 20 };

// Warnings would point into a text that the user never sees, so only a failure's are kept.
static Status read_synthesised(const Source *source, const Text *structural, Design *design,
                               Diagnostics *diagnostics) {
    Text name = {0};
    text_printf(&name, "%s (as synthesised)", source->name);
    const Source result = {.name = text_string(&name), .text = text_slice(structural)};
    Diagnostics aside = {0};
    Obstacle obstacle = OBSTACLE_NONE;
    const Status status = read_structural_verilog(&result, NULL, design, &obstacle, &aside);
    for (size_t i = 0; status == STATUS_OK && i < aside.list.count; i++) {
        if (aside.list.items[i].file == NULL) {
            report_warning(diagnostics, NOWHERE, "%s", aside.list.items[i].message);
        }
    }
    if (status == STATUS_OK) {
        report_note(diagnostics, NOWHERE,
                    "the module '%s' was read through Yosys, without any delays", design->name);
    } else {
        diagnostics_absorb(diagnostics, &aside);
    }
    diagnostics_free(&aside);
    text_free(&name);
    return status;
}

// `direct` says why the text could not be read directly, which matters only if synthesis fails.
static Status synthesise(const Source *source, const ReadOptions *options, Design *design,
                         Diagnostics *direct, Diagnostics *diagnostics) {
    const Synthesiser *synthesiser = &options->synthesiser;
    Text structural = {0};
    Status status =
        synthesiser->run == NULL
            ? report_failure(direct, "Yosys, which could read it, cannot be run here")
            : synthesiser->run(synthesiser->context, source, options->top, &structural, direct);
    if (status == STATUS_OK) {
        status = read_synthesised(source, &structural, design, diagnostics);
    } else {
        diagnostics_absorb(diagnostics, direct);
    }
    text_free(&structural);
    return status;
}

static Status read_verilog(const Source *source, const ReadOptions *options, Design *design,
                           Diagnostics *diagnostics) {
    Diagnostics direct = {0};
    Obstacle obstacle = OBSTACLE_BEHAVIOUR;
    Status status = STATUS_OK;
    if (options->parameters.count == 0) {
        status = read_structural_verilog(source, options->top, design, &obstacle, &direct);
    }
    if (obstacle == OBSTACLE_NONE) {
        diagnostics_absorb(diagnostics, &direct);
    } else {
        status = synthesise(source, options, design, &direct, diagnostics);
    }
    diagnostics_free(&direct);
    return status == STATUS_FAILED && obstacle == OBSTACLE_SYNTAX ? STATUS_BAD_INPUT : status;
}

// The text after the first `end`, or nothing.
static Slice skip_past(Slice text, const char *end) {
    const char *found = slice_find(text, end);
    return slice_from(text,
                      found == NULL ? text.length : (size_t)(found - text.bytes) + strlen(end));
}

static Match recognise(Slice text) {
    text.length = MIN(text.length, BYTES_TO_RECOGNISE);
    for (text = slice_trim(text);; text = slice_trim(text)) {
        if (slice_starts_with(text, "`timescale") || slice_starts_with(text, "`define") ||
            slice_starts_with(text, "`include") || slice_starts_with(text, "`ifndef")) {
            return MATCH_CERTAIN;
        }
        if (slice_starts_with(text, "/*") || slice_starts_with(text, "(*")) {
            text = skip_past(slice_from(text, 2), text.bytes[0] == '/' ? "*/" : "*)");
        } else if (slice_starts_with(text, "//") || slice_starts_with(text, "`")) {
            text = skip_past(text, "\n");
        } else {
            break;
        }
    }
    Slice word;
    const bool is_module = slice_next_word(&text, &word) && slice_is(word, "module") &&
                           slice_next_word(&text, &word) && slice_find(text, ";") != NULL &&
                           (ascii_is_letter(word.bytes[0]) || strchr("_\\", word.bytes[0]) != NULL);
    return is_module ? MATCH_CERTAIN : MATCH_NONE;
}

const Reader reader_verilog = {
    .name = "verilog",
    .summary = "structural Verilog, and behavioural through Yosys",
    .extensions = "v sv vg",
    .options = TAKES_TOP | TAKES_PARAMETERS,
    .recognise = recognise,
    .read = read_verilog,
};
