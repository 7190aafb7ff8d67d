// Loads a source from a file, standard input, -e or the library, under the source options.
#include "cli/source.h"

#include "base/suggest.h"
#include "cli/dump_source.h"
#include "cli/synthesise.h"
#include "ir/next_state.h"
#include "ir/select.h"
#include "read/library.h"
#include "read/schematic/model/timing.h"
#include "read/workbook/workbook.h"
#include "sim/vectors/held.h"

const Option option_expression = {.name = "expression",
                                  .letter = 'e',
                                  .value_name = "TEXT",
                                  .help = "the source itself; a bare expression is named F"};
static const Option option_from = {
    .name = "from", .value_name = "FORMAT", .help = "its format, if it is not to be recognised"};
static const Option option_parameter = {.name = "parameter",
                                        .letter = 'p',
                                        .value_name = "NAME=VALUE",
                                        .repeats = true,
                                        .help = "set a parameter"};
static const Option option_top = {
    .name = "top", .value_name = "NAME", .help = "pick one of several circuits"};
static const Option option_with = {.name = "with",
                                   .value_name = "PATH",
                                   .repeats = true,
                                   .help = "a further file of the source, or a folder of them"};
static const Option option_only = {
    .name = "only", .value_name = "V,X", .repeats = true, .help = "keep only these outputs"};
const Option option_inputs = {.name = "inputs",
                              .value_name = "A,B,C",
                              .repeats = true,
                              .help = "declare and order the inputs, or pick their columns"};
static const Option option_outputs = {.name = "outputs",
                                      .value_name = "V,X",
                                      .repeats = true,
                                      .help = "pick a table's output columns"};
static const Option option_missing = {.name = "missing",
                                      .choices = LIST_OF(char, "0", "1", "x"),
                                      .help = "the value of the rows that a table leaves out"};
static const Option option_pick = {.name = "pick",
                                   .choices = LIST_OF(char, "table", "equations"),
                                   .help = "which to read from a document that has both"};
const Option option_sheet = {
    .name = "sheet", .value_name = "NAME", .help = "which sheet of a workbook to read"};
static const Option option_codes = {.name = "codes",
                                    .value_name = "S0=00,S1=01",
                                    .repeats = true,
                                    .help = "assign codes to the states of a machine"};
static const Option option_reduce = {.name = "reduce",
                                     .help = "merge the equivalent states of a machine first"};

const Option *const source_options[] = {
    &option_expression, &option_from,    &option_parameter, &option_top,    &option_only,
    &option_inputs,     &option_outputs, &option_missing,   &option_pick,   &option_codes,
    &option_sheet,      &option_settle,  &option_with,      &option_reduce, NULL};

bool is_source_option(const Option *option) {
    for (const Option *const *known = source_options; *known != NULL; known++) {
        if (*known == option) {
            return true;
        }
    }
    return false;
}

typedef struct {
    ReadOptions options;
    Strings only;
    bool reduces;
    Text content;
    Source source;
} SourceRequest;

static void apply(Argument argument, SourceRequest *request, Arena *storage) {
    const Option *option = argument.option;
    ReadOptions *options = &request->options;
    if (option == &option_from) {
        options->format = argument.value;
    } else if (option == &option_top) {
        options->top = argument.value;
    } else if (option == &option_sheet) {
        options->sheet = argument.value;
    } else if (option == &option_parameter) {
        VECTOR_PUSH(&options->parameters, argument.value);
    } else if (option == &option_with) {
        VECTOR_PUSH(&options->with, argument.value);
    } else if (option == &option_codes) {
        split_list(argument.value, &options->codes, storage);
    } else if (option == &option_reduce) {
        request->reduces = true;
    } else if (option == &option_inputs) {
        split_list(argument.value, &options->inputs, storage);
    } else if (option == &option_outputs) {
        split_list(argument.value, &options->outputs, storage);
    } else if (option == &option_only) {
        split_list(argument.value, &request->only, storage);
    } else if (option == &option_missing) {
        options->missing =
            (MissingRows)(MISSING_ZERO + choice_index(option->choices, argument.value));
    } else if (option == &option_pick) {
        options->pick = (Pick)(PICK_TABLE + choice_index(option->choices, argument.value));
    }
}

const char *source_label(const Invocation *invocation, uint32_t index) {
    const SourceOperand operand = invocation->sources.items[index];
    if (operand.is_inline) {
        return "<text>";
    }
    return strcmp(operand.text, "-") == 0 ? "<stdin>" : operand.text;
}

static Status find_in_library(Invocation *invocation, const char *name, Source *source) {
    const Source *found = library_find(circuit_library, slice_of(name));
    if (found != NULL) {
        *source = *found;
        return STATUS_OK;
    }
    Suggestion suggestion = {.typed = slice_of(name)};
    for (size_t i = 0; i < circuit_library.count; i++) {
        const Slice known = path_stem(circuit_library.sources[i].name);
        suggestion_offer(&suggestion, arena_copy(&invocation->storage, known));
    }
    report_error(invocation->diagnostics, NOWHERE, "the library has no circuit @%s", name);
    if (suggestion.best != NULL) {
        report_hint(invocation->diagnostics, "did you mean @%s?", suggestion.best);
    }
    report_hint(invocation->diagnostics, "`minterm list` shows the library");
    return STATUS_BAD_INPUT;
}

static Status fetch(Invocation *invocation, uint32_t index, SourceRequest *request,
                    Source *source) {
    const SourceOperand operand = invocation->sources.items[index];
    *source = (Source){.name = source_label(invocation, index), .text = slice_of(operand.text)};
    if (operand.is_inline || strcmp(operand.text, "-") == 0) {
        request->options.name = "circuit";
    }
    if (operand.is_inline || source_is_dump(operand, &request->options)) {
        return STATUS_OK;
    }
    if (operand.text[0] == '@') {
        return find_in_library(invocation, operand.text + 1, source);
    }
    const Status status =
        host_read_file(invocation->host, operand.text, &request->content, invocation->diagnostics);
    if (status == STATUS_BAD_INPUT && strpbrk(operand.text, "=+'&|^!") != NULL) {
        report_hint(invocation->diagnostics,
                    "to give an expression and not a file, put -e before it");
    }
    source->text = text_slice(&request->content);
    return status;
}

static Status read_named_file(void *host, const char *path, Text *content,
                              Diagnostics *diagnostics) {
    return host_read_file(host, path, content, diagnostics);
}

static void release_named_file(void *host, const char *path) { host_release_input(host, path); }

static bool list_named_folder(void *host, const char *path, Strings *names) {
    return host_list_folder(host, path, names);
}

static bool list_named_subfolders(void *host, const char *path, Strings *names) {
    return host_list_subfolders(host, path, names);
}

void give_host_to_readers(Host *host, ReadOptions *options) {
    options->synthesiser = (Synthesiser){synthesise_with_yosys, host};
    options->files = (FileReader){read_named_file, host, release_named_file, list_named_folder,
                                  list_named_subfolders};
    options->library = circuit_library;
}

static bool has_option_named(const Invocation *invocation, const char *names) {
    bool has = false;
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        has |= slice_is_among(slice_of(invocation->arguments.items[i].option->name), names);
    }
    return has;
}

// Whether --sheet may be meant for a table of students or of vectors, and not for the source.
static bool reads_other_table(const Invocation *invocation) {
    return invocation->command->reads_table || has_option_named(invocation, "vectors students");
}

static Status open_source(Invocation *invocation, uint32_t index, SourceRequest *request) {
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const Argument argument = invocation->arguments.items[i];
        if (argument.sources_before == 0 || argument.sources_before == index + 1) {
            apply(argument, request, &invocation->storage);
        }
    }
    give_host_to_readers(invocation->host, &request->options);
    request->options.takes_feedback =
        has_option_named(invocation, "delay") || invocation->command->takes_feedback;
    TRY(fetch(invocation, index, request, &request->source));
    if (reads_other_table(invocation) && !is_workbook(request->source.text)) {
        request->options.sheet = NULL;
    }
    return STATUS_OK;
}

static void close_source(SourceRequest *request) {
    VECTOR_FREE(&request->options.parameters);
    VECTOR_FREE(&request->options.with);
    VECTOR_FREE(&request->options.codes);
    VECTOR_FREE(&request->options.inputs);
    VECTOR_FREE(&request->options.outputs);
    VECTOR_FREE(&request->only);
    text_free(&request->content);
}

static bool has_sequence_operand(const Invocation *invocation, const Design *design) {
    bool has = false;
    for (size_t i = 0; i < invocation->operands.count; i++) {
        has |= is_sequence(&design->inputs, invocation->operands.items[i]);
    }
    return has;
}

// Whether `sim` is asked to run next-state equations over time, with no value for their state.
static bool runs_next_state(Invocation *invocation, const Design *design) {
    if (!invocation->command->simulates || design_next_state_bits(design) == 0 ||
        design_attribute(design, ATTRIBUTE_STEPPED) != NULL ||
        !(has_option_named(invocation, "cycles sequence until") ||
          has_sequence_operand(invocation, design)) ||
        has_option_named(invocation, "vectors random exhaustive")) {
        return false;
    }
    Strings given;
    VECTOR_COPY(&given, &invocation->operands);
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        if (strcmp(invocation->arguments.items[i].option->name, "sequence") == 0) {
            split_list(invocation->arguments.items[i].value, &given, &invocation->storage);
        }
    }
    bool is_state_given = false;
    for (size_t i = 0; i < given.count; i++) {
        const Slice name = {given.items[i], strcspn(given.items[i], "=[")};
        const Port *port = ports_find(&design->inputs, name);
        is_state_given |= port != NULL && design_has_next_of(design, port);
    }
    VECTOR_FREE(&given);
    return !is_state_given;
}

static Status close_next_state(Invocation *invocation, Design *design) {
    Design clocked;
    const Status status = design_close_next_state(design, &clocked, NULL, invocation->diagnostics);
    design_free(design);
    *design = clocked;
    return status;
}

static Status load(Invocation *invocation, uint32_t index, bool keeps_words, MachineRequest machine,
                   Design *design) {
    *design = (Design){0};
    const bool simulates =
        invocation->command->simulates && !option_is_given(invocation, &option_reduce);
    SourceRequest request = {.options = {.stepping = simulates ? STEPS_IF_NEEDED : STEPS_NEVER,
                                         .keeps_words = keeps_words}};
    Status status = open_source(invocation, index, &request);
    const SourceOperand operand = invocation->sources.items[index];
    if (status == STATUS_OK && source_is_dump(operand, &request.options)) {
        status = load_dump_source(invocation, operand.text, &request.options, design);
        if (status == STATUS_OK && request.only.count > 0) {
            status = design_select_outputs(design, &request.only, invocation->diagnostics);
        }
    } else if (status == STATUS_OK) {
        machine.only = &request.only;
        machine.reduces = request.reduces;
        status = read_design_for(&request.source, &request.options, &machine, design,
                                 invocation->diagnostics);
    }
    if (status == STATUS_OK && runs_next_state(invocation, design)) {
        status = close_next_state(invocation, design);
    }
    close_source(&request);
    return status;
}

Status load_source_for(Invocation *invocation, MachineRequest machine, Design *design) {
    return load(invocation, 0, false, machine, design);
}

Status load_source(Invocation *invocation, uint32_t index, Design *design) {
    return load(invocation, index, false, (MachineRequest){0}, design);
}

Status load_source_as_words(Invocation *invocation, uint32_t index, Design *design) {
    // Of two sources, the first says what the second must do.
    const bool is_specification = index == 0 && invocation->command->source_count == 2;
    const MachineRequest machine = {.open =
                                        is_specification ? OPEN_NEXT_FREES_RUN : OPEN_NEXT_STAYS};
    return load(invocation, index, true, machine, design);
}

static Status use_source(Invocation *invocation, bool keeps_words, DesignUser *use) {
    Design design;
    Status status = load(invocation, 0, keeps_words, (MachineRequest){0}, &design);
    if (status == STATUS_OK) {
        flush_diagnostics(invocation);
        status = use(invocation, &design);
    }
    design_free(&design);
    return status;
}

Status with_source(Invocation *invocation, DesignUser *use) {
    return use_source(invocation, false, use);
}

Status with_source_as_words(Invocation *invocation, DesignUser *use) {
    return use_source(invocation, true, use);
}

Status for_each_test(Invocation *invocation, TestUser *use, void *context) {
    SourceRequest request = {.options = {.stepping = STEPS_ALWAYS, .keeps_words = true}};
    Status status = open_source(invocation, 0, &request);
    if (request.reduces) {
        report_warning(invocation->diagnostics, NOWHERE,
                       "--reduce has no effect on tests, which may name any state");
    }
    for (bool has_more = true; status == STATUS_OK && has_more;) {
        Design design;
        Diagnostics aside = {0};
        request.options.test++;
        status = read_design(&request.source, &request.options, &design, &aside);
        has_more = status != STATUS_NO;
        if (has_more && (status != STATUS_OK || request.options.test == 1)) {
            diagnostics_absorb(invocation->diagnostics, &aside);
        }
        status = status == STATUS_OK ? use(invocation, &design, context)
                 : has_more          ? status
                                     : STATUS_OK;
        diagnostics_free(&aside);
        design_free(&design);
    }
    close_source(&request);
    return status;
}
