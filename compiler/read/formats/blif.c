// Berkeley's BLIF, with the extensions that Yosys writes. The first model is the top one.
#include "read/common/files.h"
#include "read/netlist/finish.h"
#include "read/netlist/hierarchy.h"
#include "read/netlist/marks.h"
#include "read/netlist/table_gate.h"
#include "read/read.h"

enum { LINES_TO_RECOGNISE = 200 };

typedef VECTOR(Slice) Line;

typedef struct {
    Hierarchy hierarchy;
    SourceFiles files;
    const Source *source; // the file being read
    ModuleNets *model;    // NULL between models
    Line line;
    TableGate table;
    bool is_in_table;
    bool is_in_dont_cares;
    bool has_ended;
    Text name;
    Span first_unknown; // of the latches whose initial value is unknown
} BlifParser;

// Takes the words of one line, following backslashes and leaving out the comment.
static bool next_line(Slice *text, Line *line) {
    line->count = 0;
    bool continues = true;
    for (Slice rest; (continues || line->count == 0) && slice_next_line(text, &rest);) {
        const size_t before = line->count;
        const char *comment = memchr(rest.bytes, '#', rest.length);
        rest.length = comment == NULL ? rest.length : (size_t)(comment - rest.bytes);
        for (Slice word; slice_next_word(&rest, &word);) {
            VECTOR_PUSH(line, word);
        }
        continues = line->count > before && slice_ends_with(VECTOR_LAST(line), "\\");
        if (continues && --VECTOR_LAST(line).length == 0) {
            line->count--;
        }
    }
    return line->count > 0;
}

static Span place(const BlifParser *parser, size_t word) {
    return span_of(parser->source, parser->line.items[word]);
}

static Status reject(const BlifParser *parser, size_t word, const char *message) {
    return report_error(parser->hierarchy.diagnostics, place(parser, word), "%s", message);
}

// The network after .exdc has names of its own, which a blank keeps apart from any in the file.
static Slice dont_care_name(BlifParser *parser, Slice name) {
    text_truncate(&parser->name, 0);
    text_printf(&parser->name, "exdc %.*s", SLICE_PRINTF(name));
    return text_slice(&parser->name);
}

static NodeId use_name(BlifParser *parser, Slice name) {
    const Span span = span_of(parser->source, name);
    if (parser->is_in_dont_cares) {
        const NodeId net = nets_find(parser->model, name);
        const GateKind kind =
            net == NO_NODE ? GATE_OPEN : netlist_kind(nets_netlist(parser->model), net);
        name = kind == GATE_INPUT || kind == GATE_REGISTER ? name : dont_care_name(parser, name);
    }
    return nets_use(parser->model, name, span);
}

static NodeId use(BlifParser *parser, size_t word) {
    return use_name(parser, parser->line.items[word]);
}

static Status read_row(BlifParser *parser) {
    TableGate *table = &parser->table;
    if (!parser->is_in_table) {
        return reject(parser, 0, "expected a directive such as .names");
    }
    const size_t start = table->cubes.length;
    for (size_t word = 0; word < parser->line.count; word++) {
        const Slice cells = parser->line.items[word];
        for (size_t i = 0; i < cells.length; i++) {
            if (cells.bytes[i] != '0' && cells.bytes[i] != '1' && cells.bytes[i] != '-') {
                return reject(parser, word, "a row of .names holds only 0, 1 and -");
            }
        }
        text_add_slice(&table->cubes, cells);
    }
    const size_t last = parser->line.count - 1;
    if (table->cubes.length - start != table->inputs.count + 1) {
        return report_error(
            parser->hierarchy.diagnostics, span_join(place(parser, 0), place(parser, last)),
            "this row has %zu values, but its .names has %zu input%s and an output",
            table->cubes.length - start, table->inputs.count, plural(table->inputs.count));
    }
    const char value = table->cubes.bytes[table->cubes.length - 1];
    if (value == '-' || (table->row_count > 0 && table->is_off_set != (value == '0'))) {
        return reject(parser, last, "the rows of one .names must all end in 1 or all in 0");
    }
    text_truncate(&table->cubes, table->cubes.length - 1);
    table->is_off_set = value == '0';
    table->row_count++;
    return STATUS_OK;
}

static Status close_table(BlifParser *parser) {
    const bool was_in_table = parser->is_in_table;
    parser->is_in_table = false;
    return was_in_table ? table_gate_build(parser->model, &parser->table) : STATUS_OK;
}

static Status read_names(BlifParser *parser) {
    TableGate *table = &parser->table;
    const size_t last = parser->line.count - 1;
    table->inputs.count = table->row_count = 0;
    table->is_off_set = false;
    text_truncate(&table->cubes, 0);
    for (size_t word = 1; word < last; word++) {
        VECTOR_PUSH(&table->inputs, use(parser, word));
    }
    table->net = use(parser, last);
    table->span = place(parser, last);
    parser->is_in_table = true;
    return STATUS_OK;
}

static Status read_inputs(BlifParser *parser) {
    for (size_t word = 1; !parser->is_in_dont_cares && word < parser->line.count; word++) {
        TRY(nets_list_input(parser->model, parser->line.items[word], place(parser, word)));
    }
    return STATUS_OK;
}

static Status read_clocks(BlifParser *parser) {
    for (size_t word = 1; word < parser->line.count; word++) {
        if (ports_find(&parser->model->design.inputs, parser->line.items[word]) == NULL) {
            TRY(nets_list_input(parser->model, parser->line.items[word], place(parser, word)));
        }
    }
    return STATUS_OK;
}

static Status read_outputs(BlifParser *parser) {
    for (size_t word = 1; !parser->is_in_dont_cares && word < parser->line.count; word++) {
        TRY(nets_list_output(parser->model, parser->line.items[word], place(parser, word)));
    }
    return STATUS_OK;
}

static Status read_initial_value(BlifParser *parser, bool *initial) {
    const size_t last = parser->line.count - 1;
    const Slice word = parser->line.items[last];
    if (word.length != 1 || word.bytes[0] < '0' || word.bytes[0] > '3') {
        return reject(parser, last, "a latch's initial value is 0, 1, 2 or 3");
    }
    *initial = word.bytes[0] == '1';
    if (word.bytes[0] > '1' && parser->first_unknown.source == NULL) {
        parser->first_unknown = place(parser, last);
    }
    return STATUS_OK;
}

// .latch input output [type control] [initial]
static Status read_latch(BlifParser *parser) {
    ModuleNets *model = parser->model;
    bool initial = false;
    if (parser->line.count % 2 == 0) {
        TRY(read_initial_value(parser, &initial));
    }
    const NodeId data = use(parser, 1);
    const NodeId net = use(parser, 2);
    if (parser->line.count < 5 || slice_is(parser->line.items[4], "NIL")) {
        return nets_drive_register(model, net, place(parser, 2), data, NO_NODE, initial);
    }
    const Slice type = parser->line.items[3];
    NodeId control = use(parser, 4);
    if (slice_is(type, "fe") || slice_is(type, "al")) {
        control = build_inverter(nets_netlist(model), control);
    }
    if (slice_is(type, "re") || slice_is(type, "fe")) {
        return nets_drive_register(model, net, place(parser, 2), data, control, initial);
    }
    if (slice_is(type, "ah") || slice_is(type, "al")) {
        if (parser->line.count == 6 && slice_has_only(parser->line.items[5], "01")) {
            nets_mark(model, initial ? MARK_STARTS_AT_1 : MARK_STARTS_AT_0, net, net);
        }
        return nets_drive_latch(model, net, place(parser, 2), data, control);
    }
    return reject(parser, 3, "a latch's type is re, fe, ah or al");
}

static Status read_instance(BlifParser *parser) {
    nets_add_instance(parser->model, parser->line.items[1], (Slice){0}, place(parser, 1));
    for (size_t word = 2; word < parser->line.count; word++) {
        const Slice pair = parser->line.items[word];
        const char *equals = memchr(pair.bytes, '=', pair.length);
        if (equals == NULL || equals == pair.bytes) {
            return reject(parser, word, "expected port=net");
        }
        const Slice port = {pair.bytes, (size_t)(equals - pair.bytes)};
        const Slice name = slice_from(pair, port.length + 1);
        const NodeId net = name.length == 0 ? NO_NODE : use_name(parser, name);
        nets_connect(parser->model, port, place(parser, word), &net, net != NO_NODE);
    }
    return nets_check_size(parser->model, place(parser, 0));
}

static Status read_wire(BlifParser *parser) {
    const NodeId from = use(parser, 1);
    return nets_drive(parser->model, use(parser, 2), place(parser, 2), GATE_BUFFER, &from, 1);
}

static Status read_black_box(BlifParser *parser) {
    parser->model->is_black_box = true;
    return STATUS_OK;
}

static Status read_dont_cares(BlifParser *parser) {
    parser->is_in_dont_cares = true;
    return STATUS_OK;
}

static Status close_model(BlifParser *parser) {
    ModuleNets *model = parser->model;
    if (model != NULL && parser->is_in_dont_cares) {
        nets_close_outputs(model);
        for (size_t i = 0; i < nets_netlist(model)->outputs.count; i++) {
            Output *output = &nets_netlist(model)->outputs.items[i];
            const char *name = netlist_node(nets_netlist(model), output->value)->name;
            const NodeId net = nets_find(model, dont_care_name(parser, slice_of(name)));
            output->care = net == NO_NODE ? NO_NODE : build_inverter(nets_netlist(model), net);
        }
    }
    parser->has_ended = model != NULL;
    parser->model = NULL;
    parser->is_in_dont_cares = false;
    return STATUS_OK;
}

static Status read_model(BlifParser *parser) {
    close_model(parser);
    const bool is_named = parser->line.count > 1;
    return hierarchy_add(&parser->hierarchy, is_named ? parser->line.items[1] : slice_of(""),
                         place(parser, is_named), &parser->model);
}

// The file is loaded now, and read after those before it.
static Status read_search(BlifParser *parser) {
    if (parser->line.count < 2) {
        return reject(parser, 0, "expected .search FILE");
    }
    const Span span = span_join(place(parser, 1), place(parser, parser->line.count - 1));
    const char *path = path_beside(&parser->files.storage, parser->source->name, span_text(span));
    const Source *found = NULL;
    return files_load(&parser->files, path, span, &found, parser->hierarchy.diagnostics);
}

static const struct {
    const char *name;
    Status (*read)(BlifParser *);
    size_t fewest_words;
    size_t most_words;
    const char *usage;
} directives[] = {
    {".names", read_names, 2, SIZE_MAX, ".names INPUT... OUTPUT"},
    {".inputs", read_inputs, 1, SIZE_MAX, ""},
    {".outputs", read_outputs, 1, SIZE_MAX, ""},
    {".latch", read_latch, 3, 6, ".latch INPUT OUTPUT [TYPE CONTROL] [INITIAL]"},
    {".subckt", read_instance, 2, SIZE_MAX, ".subckt MODEL PORT=NET..."},
    {".gate", read_instance, 2, SIZE_MAX, ".gate MODEL PORT=NET..."},
    {".conn", read_wire, 3, 3, ".conn FROM TO"},
    {".barbuf", read_wire, 3, 3, ".barbuf FROM TO"},
    {".clock", read_clocks, 1, SIZE_MAX, ""},
    {".exdc", read_dont_cares, 1, 1, ".exdc alone"},
    {".blackbox", read_black_box, 1, 1, ".blackbox alone"},
    {".end", close_model, 1, 1, ".end alone"},
};

// Timing and annotations, which do not change the function.
static bool is_ignored(Slice word) {
    static const char *const prefixes[] = {
        ".area",  ".delay", ".wire",  ".default_", ".input_", ".output_",     ".max_input_load",
        ".cycle", ".attr",  ".cname", ".param",    ".spec",   ".clock_event", ".latch_order"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (slice_starts_with(word, prefixes[i])) {
            return true;
        }
    }
    return false;
}

static Status read_directive(BlifParser *parser) {
    const Slice word = parser->line.items[0];
    TRY(close_table(parser));
    if (slice_is_ignoring_case(word, ".model")) {
        return read_model(parser);
    }
    if (slice_is_ignoring_case(word, ".search")) {
        return read_search(parser);
    }
    if (parser->model == NULL && parser->has_ended) {
        return slice_is(word, ".end") ? STATUS_OK : reject(parser, 0, "expected .model after .end");
    }
    if (parser->model == NULL) {
        TRY(hierarchy_add(&parser->hierarchy, slice_of(""), place(parser, 0), &parser->model));
    }
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (slice_is_ignoring_case(word, directives[i].name)) {
            const size_t count = parser->line.count;
            return count >= directives[i].fewest_words && count <= directives[i].most_words
                       ? directives[i].read(parser)
                       : report_error(parser->hierarchy.diagnostics, place(parser, 0),
                                      "expected %s", directives[i].usage);
        }
    }
    return is_ignored(word) ? STATUS_OK
                            : report_error(parser->hierarchy.diagnostics, place(parser, 0),
                                           "%.*s is not supported", SLICE_PRINTF(word));
}

static Status read_file(BlifParser *parser, const Source *source) {
    parser->source = source;
    parser->has_ended = false;
    for (Slice text = source->text; next_line(&text, &parser->line);) {
        TRY(parser->line.items[0].bytes[0] == '.' ? read_directive(parser) : read_row(parser));
    }
    TRY(close_table(parser));
    return close_model(parser);
}

static Status read_files(BlifParser *parser, const Strings *with) {
    SourceFiles *files = &parser->files;
    TRY(read_file(parser, files->first));
    for (size_t i = 0; i < with->count; i++) {
        const Source *found = NULL;
        TRY(files_load(files, path_beside(&files->storage, "", slice_of(with->items[i])), NOWHERE,
                       &found, parser->hierarchy.diagnostics));
    }
    for (size_t i = 0; i < files->others.count; i++) {
        TRY(read_file(parser, &files->others.items[i]->source));
    }
    return STATUS_OK;
}

static Status read_models(BlifParser *parser, const ReadOptions *options, Design *design) {
    Hierarchy *hierarchy = &parser->hierarchy;
    const char *top = options->top;
    TRY(read_files(parser, &options->with));
    if (top == NULL && hierarchy->modules.count > 0) {
        top = names_get(&hierarchy->names, 0);
    }
    TRY(hierarchy_link(hierarchy, top, design));
    if (parser->first_unknown.source != NULL) {
        report_note(hierarchy->diagnostics, parser->first_unknown,
                    "latches with no known initial value start at 0");
    }
    // ABC writes "(null)" for a circuit that has no name.
    if (design->name[0] == '\0' || strcmp(design->name, "(null)") == 0) {
        design->name = NULL;
    }
    design_join_buses(design);
    return STATUS_OK;
}

static Status read_blif(const Source *source, const ReadOptions *options, Design *design,
                        Diagnostics *diagnostics) {
    Text storage = {0};
    const Source plain = with_plain_blanks(source, &storage);
    BlifParser parser = {
        .hierarchy = {.source = &plain, .diagnostics = diagnostics},
        .files = {.reader = options->files, .first = &plain, .has_plain_blanks = true}};
    const Status status = read_models(&parser, options, design);
    files_free(&parser.files);
    text_free(&storage);
    hierarchy_free(&parser.hierarchy);
    table_gate_free(&parser.table);
    VECTOR_FREE(&parser.line);
    text_free(&parser.name);
    return status;
}

// Some PLA files have .model, .inputs and .outputs too, but then also .i.
static Match recognise(Slice text) {
    Match match = MATCH_NONE;
    Slice line;
    for (uint32_t count = 0; count < LINES_TO_RECOGNISE && slice_next_line(&text, &line);) {
        Slice word;
        if (!slice_next_word(&line, &word) || word.bytes[0] == '#') {
            continue;
        }
        count++;
        if (slice_is(word, ".i")) {
            return MATCH_NONE;
        }
        if (slice_is_ignoring_case(word, ".model") || slice_is_ignoring_case(word, ".inputs")) {
            match = MATCH_CERTAIN;
        }
    }
    return match;
}

const Reader reader_blif = {
    .name = "blif",
    .summary = "Berkeley netlists",
    .extensions = "blif eblif",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_TOP | TAKES_WITH,
    .recognise = recognise,
    .read = read_blif,
};
