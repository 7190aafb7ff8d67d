// ISCAS .bench: lines of INPUT(x), OUTPUT(x) and y = GATE(a, b, ...), in any order.
#include "read/common/files.h"
#include "read/netlist/finish.h"
#include "read/read.h"

enum { LINES_TO_RECOGNISE = 200 };

typedef struct {
    ModuleNets nets;
    Indices operands;
    Slice rest; // of the line
    bool has_multiplexer;
} BenchParser;

static const struct {
    const char *name;
    GateKind kind;
} other_spellings[] = {{"buff", GATE_BUFFER}, {"inv", GATE_NOT}, {"dff", GATE_REGISTER},
                       {"gnd", GATE_ZERO},    {"vdd", GATE_ONE}, {"vcc", GATE_ONE}};

static bool is_punctuation(char byte) {
    return byte == '(' || byte == ')' || byte == ',' || byte == '=' || byte == '#';
}

// A name or one punctuation mark; empty at the end of the line or at a comment.
static Slice next_token(Slice *rest) {
    while (rest->length > 0 && ascii_is_space(rest->bytes[0])) {
        *rest = slice_from(*rest, 1);
    }
    Slice token = {rest->bytes, 0};
    while (token.length < rest->length && !is_punctuation(token.bytes[token.length]) &&
           !ascii_is_space(token.bytes[token.length])) {
        token.length++;
    }
    token.length += token.length == 0 && rest->length > 0 && rest->bytes[0] != '#';
    *rest = slice_from(*rest, token.length);
    return token;
}

static bool is_name(Slice token) { return token.length > 0 && !is_punctuation(token.bytes[0]); }
static bool is_mark(Slice token, char mark) { return token.length == 1 && token.bytes[0] == mark; }

static Span place(const BenchParser *parser, Slice token) {
    return span_of(parser->nets.source, token);
}

static Status report_expected(const BenchParser *parser, Slice token, const char *wanted) {
    return report_error(parser->nets.diagnostics, place(parser, token), "expected %s", wanted);
}

static GateKind find_kind(Slice name) {
    for (GateKind kind = GATE_BUFFER; kind <= GATE_MUX; kind++) {
        if (slice_is_ignoring_case(name, gate_traits[kind].name)) {
            return kind;
        }
    }
    for (size_t i = 0; i < COUNT_OF(other_spellings); i++) {
        if (slice_is_ignoring_case(name, other_spellings[i].name)) {
            return other_spellings[i].kind;
        }
    }
    return GATE_OPEN;
}

static Status read_operands(BenchParser *parser) {
    parser->operands.count = 0;
    Slice token = next_token(&parser->rest);
    if (token.length == 0) {
        return STATUS_OK;
    }
    if (!is_mark(token, '(')) {
        return report_expected(parser, token, "'('");
    }
    do {
        token = next_token(&parser->rest);
        if (is_mark(token, ')') && parser->operands.count == 0) {
            return STATUS_OK;
        }
        if (!is_name(token)) {
            return report_expected(parser, token, "the name of a net");
        }
        VECTOR_PUSH(&parser->operands, nets_use(&parser->nets, token, place(parser, token)));
        TRY(nets_check_size(&parser->nets, place(parser, token)));
        token = next_token(&parser->rest);
    } while (is_mark(token, ','));
    return is_mark(token, ')') ? STATUS_OK : report_expected(parser, token, "',' or ')'");
}

static Status read_gate(BenchParser *parser, Slice target) {
    ModuleNets *nets = &parser->nets;
    const Slice word = next_token(&parser->rest);
    const GateKind kind = find_kind(word);
    if (kind == GATE_OPEN) {
        return report_expected(parser, word,
                               "a gate: AND, NAND, OR, NOR, XOR, XNOR, NOT, BUFF, MUX or DFF");
    }
    const Span span = place(parser, target);
    const NodeId net = nets_use(nets, target, span);
    TRY(read_operands(parser));
    const Indices *operands = &parser->operands;
    const GateTraits *traits = &gate_traits[kind == GATE_REGISTER ? GATE_BUFFER : kind];
    if (operands->count < traits->fewest_operands || operands->count > traits->most_operands) {
        return report_error(nets->diagnostics, place(parser, word), "%.*s cannot take %zu input%s",
                            SLICE_PRINTF(word), operands->count, plural(operands->count));
    }
    if (kind == GATE_MUX && !parser->has_multiplexer) {
        parser->has_multiplexer = true;
        report_warning(nets->diagnostics, place(parser, word),
                       "this is read as MUX(select, when0, when1), but ABC reads MUX(select, "
                       "when1, when0)");
    }
    return kind == GATE_REGISTER
               ? nets_drive_register(nets, net, span, operands->items[0], NO_NODE, false)
               : nets_drive(nets, net, span, kind, operands->items, operands->count);
}

static Status read_port(BenchParser *parser, bool is_input) {
    const Slice name = next_token(&parser->rest);
    if (!is_name(name)) {
        return report_expected(parser, name, "the name of a net");
    }
    const Slice close = next_token(&parser->rest);
    if (!is_mark(close, ')')) {
        return report_expected(parser, close, "')'");
    }
    return (is_input ? nets_list_input : nets_list_output)(&parser->nets, name,
                                                           place(parser, name));
}

static bool is_port_word(Slice word) {
    return slice_is_ignoring_case(word, "input") || slice_is_ignoring_case(word, "output");
}

static Status read_statements(BenchParser *parser) {
    for (Slice first; (first = next_token(&parser->rest)).length > 0;) {
        const Slice second = next_token(&parser->rest);
        if (is_name(first) && is_mark(second, '=')) {
            TRY(read_gate(parser, first));
        } else if (is_port_word(first) && is_mark(second, '(')) {
            TRY(read_port(parser, slice_is_ignoring_case(first, "input")));
        } else {
            return report_expected(parser, first, "INPUT(x), OUTPUT(x) or y = GATE(a, b)");
        }
    }
    return STATUS_OK;
}

static Status read_lines(BenchParser *parser, Design *design) {
    for (Slice text = parser->nets.source->text; slice_next_line(&text, &parser->rest);) {
        TRY(read_statements(parser));
    }
    TRY(nets_finish((ModuleNets *const[]){&parser->nets}, 1, design));
    design_join_buses(design);
    return STATUS_OK;
}

static Status read_bench(const Source *source, const ReadOptions *options, Design *design,
                         Diagnostics *diagnostics) {
    (void)options;
    Text storage = {0};
    const Source plain = with_plain_blanks(source, &storage);
    BenchParser parser = {.nets = {.source = &plain, .diagnostics = diagnostics}};
    const Status status = read_lines(&parser, design);
    nets_free(&parser.nets);
    text_free(&storage);
    VECTOR_FREE(&parser.operands);
    return status;
}

static Match recognise(Slice text) {
    Slice line;
    for (uint32_t count = 0; count < LINES_TO_RECOGNISE && slice_next_line(&text, &line);) {
        const Slice first = next_token(&line);
        count += first.length > 0;
        if (is_port_word(first) && is_mark(next_token(&line), '(') && is_name(next_token(&line)) &&
            is_mark(next_token(&line), ')') && next_token(&line).length == 0) {
            return MATCH_CERTAIN;
        }
    }
    return MATCH_NONE;
}

const Reader reader_bench = {
    .name = "bench",
    .summary = "ISCAS netlists",
    .extensions = "bench",
    .extension_match = MATCH_FALLBACK,
    .recognise = recognise,
    .read = read_bench,
};
