// AIGER up to version 1.9, binary (aig) and ASCII (aag). A literal is twice a variable, plus 1 if
// it is inverted. Bad states and constraints become outputs after the ordinary ones.
#include "base/limits.h"
#include "base/utf8.h"
#include "read/netlist/finish.h"
#include "read/read.h"

#include <inttypes.h>

enum { LONGEST_HEADER = 128 };

typedef enum {
    VARIABLES,
    INPUTS,
    LATCHES,
    OUTPUTS,
    ANDS,
    BAD_STATES,
    CONSTRAINTS,
    JUSTICE,
    FAIRNESS,
    FIELD_COUNT
} HeaderField;

// What the symbol table can name.
static const struct {
    char letter;
    HeaderField field;
    const char *stem; // of the names it leaves out
} sections[] = {{'i', INPUTS, "x"},
                {'l', LATCHES, "q"},
                {'o', OUTPUTS, "z"},
                {'b', BAD_STATES, "bad"},
                {'c', CONSTRAINTS, "constraint"}};

typedef struct {
    ModuleNets nets;
    Slice rest;
    Span line; // the latest one read
    bool is_binary;
    uint64_t header[FIELD_COUNT];
    NodeId *variables; // each node plus 1, or 0 until it is used
    Slice *symbols[COUNT_OF(sections)];
    bool has_unknown_start;
} AigerParser;

static Status report_truncated(const AigerParser *parser) {
    return report_error(parser->nets.diagnostics, NOWHERE,
                        "%s ends before all that its header promises", parser->nets.source->name);
}

// Numbers that the line leaves out keep their values.
static Status parse_numbers(AigerParser *parser, Slice line, uint64_t *numbers, size_t fewest,
                            size_t most) {
    size_t count = 0;
    bool is_valid = true;
    for (Slice word; is_valid && slice_next_word(&line, &word); count++) {
        is_valid = count < most && slice_to_unsigned(word, &numbers[count]);
    }
    if (is_valid && count >= fewest) {
        return STATUS_OK;
    }
    return fewest == most ? report_error(parser->nets.diagnostics, parser->line,
                                         "expected %zu number%s", most, plural(most))
                          : report_error(parser->nets.diagnostics, parser->line,
                                         "expected %zu to %zu numbers", fewest, most);
}

static bool next_line(AigerParser *parser, Slice *line) {
    do {
        if (!slice_next_line(&parser->rest, line)) {
            return false;
        }
        *line = slice_trim(*line);
    } while (line->length == 0);
    parser->line = span_of(parser->nets.source, *line);
    return true;
}

static Status read_literals(AigerParser *parser, uint64_t *literals, size_t fewest, size_t most) {
    Slice line;
    if (!next_line(parser, &line)) {
        return report_truncated(parser);
    }
    TRY(parse_numbers(parser, line, literals, fewest, most));
    for (size_t i = 0; i < most; i++) {
        if (literals[i] / 2 > parser->header[VARIABLES]) {
            return report_error(parser->nets.diagnostics, parser->line,
                                "the literal %" PRIu64 " is past the header's last variable",
                                literals[i]);
        }
    }
    return STATUS_OK;
}

static NodeId node_of(AigerParser *parser, uint64_t literal) {
    NodeId *known = &parser->variables[literal / 2];
    if (*known == 0) {
        *known = 1 + (literal < 2 ? netlist_add_constant(nets_netlist(&parser->nets), false)
                                  : nets_add(&parser->nets, parser->line));
    }
    return literal % 2 == 0 ? *known - 1 : build_inverter(nets_netlist(&parser->nets), *known - 1);
}

static Status find_target(AigerParser *parser, uint64_t literal, NodeId *net) {
    if (literal < 2 || literal % 2 != 0) {
        return report_error(parser->nets.diagnostics, parser->line,
                            "only an even literal from 2 up can be defined, not %" PRIu64, literal);
    }
    *net = node_of(parser, literal);
    return STATUS_OK;
}

static Status read_header(AigerParser *parser) {
    Diagnostics *diagnostics = parser->nets.diagnostics;
    const uint64_t *header = parser->header;
    Slice line = {0};
    if (!next_line(parser, &line) ||
        !(slice_starts_with(line, "aig") || slice_starts_with(line, "aag"))) {
        return report_error(diagnostics, parser->line, "expected the header 'aig M I L O A'");
    }
    parser->is_binary = line.bytes[1] == 'i';
    TRY(parse_numbers(parser, slice_from(line, 3), parser->header, ANDS + 1, FIELD_COUNT));
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        if (header[field] > LIMIT_NODES) {
            return report_limit(diagnostics, parser->line,
                                "the circuit has more than %d gates, the limit", LIMIT_NODES);
        }
    }
    TRY(nets_check_ports(&parser->nets, header[INPUTS], parser->line));
    TRY(nets_check_ports(&parser->nets, header[OUTPUTS] + header[BAD_STATES] + header[CONSTRAINTS],
                         parser->line));
    const uint64_t defined = header[INPUTS] + header[LATCHES] + header[ANDS];
    if (parser->is_binary ? defined != header[VARIABLES] : defined > header[VARIABLES]) {
        return report_error(diagnostics, parser->line,
                            "the header has %" PRIu64 " variables but defines %" PRIu64,
                            header[VARIABLES], defined);
    }
    if (header[JUSTICE] + header[FAIRNESS] > 0) {
        return report_error(diagnostics, parser->line,
                            "justice and fairness properties are not supported");
    }
    parser->variables = NEW_ARRAY(NodeId, header[VARIABLES] + 1);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        parser->symbols[i] = NEW_ARRAY(Slice, header[sections[i].field]);
    }
    return STATUS_OK;
}

static Status read_input(AigerParser *parser, uint64_t literal) {
    if (!parser->is_binary) {
        TRY(read_literals(parser, &literal, 1, 1));
    }
    NodeId net = NO_NODE;
    TRY(find_target(parser, literal, &net));
    return nets_drive_input(&parser->nets, net, parser->line);
}

static Status read_latch(AigerParser *parser, uint64_t literal) {
    uint64_t literals[3] = {literal, 0, 0};
    const size_t implied = parser->is_binary;
    TRY(read_literals(parser, literals + implied, 2 - implied, 3 - implied));
    NodeId net = NO_NODE;
    TRY(find_target(parser, literals[0], &net));
    if (literals[2] > 1 && literals[2] != literals[0]) {
        return report_error(parser->nets.diagnostics, parser->line,
                            "a latch starts at 0, at 1, or at its own literal for unknown");
    }
    parser->has_unknown_start |= literals[2] > 1;
    return nets_drive_register(&parser->nets, net, parser->line, node_of(parser, literals[1]),
                               NO_NODE, literals[2] == 1);
}

// Subtracts a number written seven bits a byte, lowest first.
static Status subtract_delta(AigerParser *parser, uint64_t *literal) {
    uint64_t delta = 0;
    uint8_t byte = 0x80;
    for (uint32_t shift = 0; (byte & 0x80) != 0 && shift < 35; shift += 7) {
        if (parser->rest.length == 0) {
            return report_truncated(parser);
        }
        byte = (uint8_t)parser->rest.bytes[0];
        parser->rest = slice_from(parser->rest, 1);
        delta |= (uint64_t)(byte & 0x7F) << shift;
    }
    if ((byte & 0x80) != 0 || delta > *literal) {
        const Source *source = parser->nets.source;
        return report_error(parser->nets.diagnostics, NOWHERE,
                            "%s is corrupt at byte %zu: a gate reads a literal below 0",
                            source->name, source->text.length - parser->rest.length);
    }
    *literal -= delta;
    return STATUS_OK;
}

static Status read_and(AigerParser *parser, uint64_t literal) {
    uint64_t literals[3] = {literal, literal, 0};
    if (parser->is_binary) {
        TRY(subtract_delta(parser, &literals[1]));
        literals[2] = literals[1];
        TRY(subtract_delta(parser, &literals[2]));
    } else {
        TRY(read_literals(parser, literals, 3, 3));
    }
    NodeId operands[2];
    operands[0] = node_of(parser, literals[2]);
    operands[1] = node_of(parser, literals[1]);
    NodeId net = NO_NODE;
    TRY(find_target(parser, literals[0], &net));
    return nets_drive(&parser->nets, net, parser->line, GATE_AND, operands, 2);
}

static Status read_body(AigerParser *parser) {
    const uint64_t *header = parser->header;
    uint64_t literal = 0; // what the binary form leaves unsaid
    for (uint64_t i = 0; i < header[INPUTS]; i++) {
        TRY(read_input(parser, literal += 2));
    }
    for (uint64_t i = 0; i < header[LATCHES]; i++) {
        TRY(read_latch(parser, literal += 2));
    }
    for (uint64_t i = 0; i < header[OUTPUTS] + header[BAD_STATES] + header[CONSTRAINTS]; i++) {
        uint64_t output = 0;
        TRY(read_literals(parser, &output, 1, 1));
        netlist_add_output(nets_netlist(&parser->nets), node_of(parser, output), NO_NODE);
    }
    for (uint64_t i = 0; i < header[ANDS]; i++) {
        TRY(read_and(parser, literal += 2));
    }
    return STATUS_OK;
}

static Status read_symbol(AigerParser *parser, Slice line) {
    Slice label = {0};
    slice_next_word(&line, &label);
    const Slice name = slice_trim(line);
    const bool is_text = utf8_is_valid(name) && memchr(name.bytes, 0, name.length) == NULL;
    uint64_t position = 0;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (label.bytes[0] == sections[i].letter && is_text &&
            slice_to_unsigned(slice_from(label, 1), &position) &&
            position < parser->header[sections[i].field]) {
            parser->symbols[i][position] = name;
            return STATUS_OK;
        }
    }
    return report_error(parser->nets.diagnostics, parser->line,
                        "expected the name of an input, latch or output that the header counts, "
                        "such as 'i0 reset', or 'c' to start a comment");
}

// ABC puts its own data straight after the `c`.
static bool starts_comment(Slice line) {
    return line.bytes[0] == 'c' && (line.length == 1 || !ascii_is_digit(line.bytes[1]));
}

// `taken` holds every symbol, so that a name made here displaces none.
static void add_port(AigerParser *parser, Ports *ports, Slice name, bool is_symbol, Names *taken) {
    if (is_symbol && ports_add_bit(ports, name)) {
        return;
    }
    const NameId fresh = names_add_fresh(taken, name);
    ports_add_bit(ports, slice_of(names_get(taken, fresh)));
    if (is_symbol) {
        report_warning(parser->nets.diagnostics, NOWHERE,
                       "two ports are named '%.*s'; the later one is now '%s'", SLICE_PRINTF(name),
                       names_get(taken, fresh));
    }
}

static void name_section(AigerParser *parser, size_t section, Names *taken) {
    Design *design = &parser->nets.design;
    Netlist *netlist = &design->netlist;
    const HeaderField field = sections[section].field;
    Text made = {0};
    for (uint64_t i = 0; i < parser->header[field]; i++) {
        const Slice symbol = parser->symbols[section][i];
        text_truncate(&made, 0);
        text_printf(&made, "%s%" PRIu64, sections[section].stem, i);
        const Slice name = symbol.length > 0 ? symbol : text_slice(&made);
        if (field == LATCHES) {
            netlist_set_name(netlist, netlist->registers.items[i].node, name);
            continue;
        }
        add_port(parser, field == INPUTS ? &design->inputs : &design->outputs, name,
                 symbol.length > 0, taken);
        if (field == INPUTS) {
            netlist_set_name(netlist, netlist->inputs.items[i],
                             slice_of(design->inputs.columns.items[i]));
        }
    }
    text_free(&made);
}

static void name_everything(AigerParser *parser) {
    Names taken = {0};
    for (size_t section = 0; section < COUNT_OF(sections); section++) {
        for (uint64_t i = 0; i < parser->header[sections[section].field]; i++) {
            if (parser->symbols[section][i].length > 0) {
                names_add(&taken, parser->symbols[section][i]);
            }
        }
    }
    for (size_t section = 0; section < COUNT_OF(sections); section++) {
        name_section(parser, section, &taken);
    }
    names_free(&taken);
}

static Status read_file(AigerParser *parser, Design *design) {
    TRY(read_header(parser));
    TRY(read_body(parser));
    for (Slice line; next_line(parser, &line) && !starts_comment(line);) {
        TRY(read_symbol(parser, line));
    }
    name_everything(parser);
    TRY(nets_finish((ModuleNets *const[]){&parser->nets}, 1, design));
    design_join_buses(design);
    if (parser->has_unknown_start) {
        report_note(parser->nets.diagnostics, NOWHERE,
                    "latches with no known initial value start at 0");
    }
    if (parser->header[CONSTRAINTS] > 0) {
        report_warning(parser->nets.diagnostics, NOWHERE,
                       "constraints are read as outputs; nothing assumes that they hold");
    }
    return STATUS_OK;
}

static Status read_aiger(const Source *source, const ReadOptions *options, Design *design,
                         Diagnostics *diagnostics) {
    (void)options;
    AigerParser parser = {.nets = {.source = source, .diagnostics = diagnostics},
                          .rest = source->text};
    const Status status = read_file(&parser, design);
    nets_free(&parser.nets);
    free(parser.variables);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        free(parser.symbols[i]);
    }
    return status;
}

static Match recognise(Slice text) {
    Slice word;
    Slice count;
    const bool has_header = slice_next_word(&text, &word) &&
                            (slice_is(word, "aig") || slice_is(word, "aag")) &&
                            slice_next_word(&text, &count) && ascii_is_digit(count.bytes[0]);
    if (!has_header) {
        return MATCH_NONE;
    }
    // Short of certain, the ASCII form is asked about again once its line ends are mended.
    const bool has_return = memchr(text.bytes, '\r', MIN(text.length, LONGEST_HEADER)) != NULL;
    return slice_is(word, "aag") && has_return ? MATCH_LIKELY : MATCH_CERTAIN;
}

const Reader reader_aiger = {
    .name = "aiger",
    .summary = "and-inverter graphs, binary or ASCII",
    .extensions = "aig aag aiger",
    .extension_match = MATCH_FALLBACK,
    .is_binary = true,
    .recognise = recognise,
    .read = read_aiger,
};
