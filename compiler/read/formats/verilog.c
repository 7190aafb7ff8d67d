// Verilog is read directly if it is structural, and otherwise after the host has synthesised it.
#include "read/read.h"
#include "read/verilog/structural.h"
#include "read/verilog/synthesis.h"

enum { BYTES_TO_RECOGNISE = 1 << 20 };

static void describe_origin(Design *design, const SourceFiles *files, bool is_system_verilog,
                            const Strings *parameters) {
    if (source_is_file(files->first)) {
        design_add_attribute(design, ATTRIBUTE_VERILOG_FILE, slice_of(files->first->name));
    }
    for (size_t i = 0; i < files->others.count; i++) {
        design_add_attribute(design, ATTRIBUTE_VERILOG_FILE,
                             slice_of(files->others.items[i]->source.name));
    }
    design_add_attribute(design, ATTRIBUTE_VERILOG_TOP, slice_of(design->name));
    design_add_attribute(design, ATTRIBUTE_VERILOG_STANDARD,
                         slice_of(is_system_verilog ? "2012" : "2005"));
    for (size_t i = 0; i < parameters->count; i++) {
        design_add_attribute(design, ATTRIBUTE_VERILOG_PARAMETER, slice_of(parameters->items[i]));
    }
}

// Most large netlists are one file of gates and nothing else, and need no survey. Any error is
// dropped, since it may lie in a test bench or be a module of another file.
static Status read_plain_netlist(const Source *source, const ReadOptions *options, Design *design,
                                 Diagnostics *diagnostics) {
    Span whole = span_of(source, source->text);
    const StructuralText text = {.source = source, .pieces = {&whole, 1, 1}, .top = options->top};
    Diagnostics aside = {0};
    Obstacle obstacle = OBSTACLE_NONE;
    const Status status = read_structural_verilog(&text, design, &obstacle, &aside);
    if (status == STATUS_OK) {
        describe_origin(design, &(SourceFiles){.first = source}, false, &options->parameters);
    }
    if (status != STATUS_BAD_INPUT) {
        diagnostics_absorb(diagnostics, &aside);
    }
    diagnostics_free(&aside);
    return status;
}

static void start_again(Design *design) {
    design_free(design);
    *design = (Design){0};
}

// Where both stop at one line, this reader's message is the more exact, since it has a column.
static bool blame_same_line(const Diagnostics *direct, const Diagnostics *synthesis) {
    if (direct->list.count == 0 || synthesis->list.count == 0) {
        return false;
    }
    const Diagnostic *ours = &VECTOR_LAST(&direct->list);
    const Diagnostic *theirs = &VECTOR_LAST(&synthesis->list);
    return ours->file != NULL && slice_find(slice_of(theirs->message), "syntax error") != NULL &&
           (theirs->file == NULL ||
            (strcmp(ours->file, theirs->file) == 0 && ours->line == theirs->line));
}

// `direct` says why the text could not be read directly, which matters if Yosys cannot be run.
static Status read_through_yosys(const VerilogSources *sources, const ReadOptions *options,
                                 Obstacle obstacle, Design *design, Diagnostics *direct) {
    Diagnostics synthesis = {0};
    start_again(design);
    const Status status = synthesise_verilog(sources, options, design, &synthesis);
    const bool is_mistake = obstacle == OBSTACLE_SYNTAX && !sources->is_system_verilog;
    if (status != STATUS_FAILED && !(is_mistake && blame_same_line(direct, &synthesis))) {
        diagnostics_free(direct);
    }
    diagnostics_absorb(direct, &synthesis);
    return status == STATUS_FAILED && is_mistake ? STATUS_BAD_INPUT : status;
}

static Status read_gathered(const VerilogSources *sources, const ReadOptions *options,
                            Design *design, Diagnostics *diagnostics) {
    const StructuralText text = {
        .source = sources->files.first, .pieces = sources->pieces, .top = sources->top};
    Diagnostics direct = {0};
    Obstacle obstacle = OBSTACLE_BEHAVIOUR;
    Status status = STATUS_OK;
    if (sources->top == NULL || (options->parameters.count == 0 && !sources->splits_a_module)) {
        status = read_structural_verilog(&text, design, &obstacle, &direct);
    }
    if (obstacle != OBSTACLE_NONE && sources->top != NULL) {
        status = read_through_yosys(sources, options, obstacle, design, &direct);
    }
    diagnostics_absorb(diagnostics, &direct);
    if (status == STATUS_OK) {
        describe_origin(design, &sources->files, sources->is_system_verilog, &options->parameters);
    }
    return status;
}

static Status read_modules(const Source *source, const ReadOptions *options, Design *design,
                           Diagnostics *diagnostics) {
    if (options->parameters.count == 0 && options->with.count == 0) {
        const Status status = read_plain_netlist(source, options, design, diagnostics);
        if (status != STATUS_BAD_INPUT) {
            return status;
        }
        start_again(design);
    }
    VerilogSources sources;
    Status status = gather_verilog(source, options, &sources, diagnostics);
    if (status == STATUS_OK) {
        status = read_gathered(&sources, options, design, diagnostics);
    }
    verilog_sources_free(&sources);
    return status;
}

static Status read_verilog(const Source *source, const ReadOptions *options, Design *design,
                           Diagnostics *diagnostics) {
    Text storage = {0};
    const Source plain = with_plain_blanks(source, &storage);
    const Status status = read_modules(&plain, options, design, diagnostics);
    text_free(&storage);
    return status;
}

// The text after the first `end`, or nothing.
static Slice skip_past(Slice text, const char *end) {
    const char *found = slice_find(text, end);
    return slice_from(text,
                      found == NULL ? text.length : (size_t)(found - text.bytes) + strlen(end));
}

static Match recognise_plain(Slice text) {
    for (text = slice_trim(text);; text = slice_trim(text)) {
        if (slice_starts_with(text, "`timescale") || slice_starts_with(text, "`define") ||
            slice_starts_with(text, "`include") || slice_starts_with(text, "`ifndef") ||
            slice_starts_with(text, "`ifdef")) {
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
    if (!slice_next_word(&text, &word)) {
        return MATCH_NONE;
    }
    if (!slice_is(word, "module")) {
        const bool may_lead =
            slice_is_among(word, "package import typedef interface localparam parameter");
        return may_lead && slice_find(text, "endmodule") != NULL ? MATCH_CERTAIN : MATCH_NONE;
    }
    if (!slice_next_word(&text, &word) || slice_find(text, ";") == NULL ||
        !(ascii_is_letter(word.bytes[0]) || strchr("_\\", word.bytes[0]) != NULL)) {
        return MATCH_NONE;
    }
    // A whole module outranks other formats' marks, since a net may be called INORDER.
    return slice_find(text, "endmodule") != NULL ? MATCH_DECLARED : MATCH_CERTAIN;
}

static Match recognise(Slice text) {
    const Source start = {.text = {text.bytes, MIN(text.length, BYTES_TO_RECOGNISE)}};
    Text storage = {0};
    const Match match = recognise_plain(with_plain_blanks(&start, &storage).text);
    text_free(&storage);
    return match;
}

const Reader reader_verilog = {
    .name = "verilog",
    .summary = "structural Verilog, and behavioural through Yosys",
    .extensions = "v sv vg",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_TOP | TAKES_PARAMETERS | TAKES_WITH,
    .recognise = recognise,
    .read = read_verilog,
};
