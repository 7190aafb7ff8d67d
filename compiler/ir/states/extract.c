// Finds the moves of each state by three-valued simulation: all inputs start unknown, and one that
// an unknown result depends on is tried as 0 and as 1, until every result is known.
#include "ir/states/extract.h"

#include "ir/flatten.h"
#include "ir/next_state.h"
#include "ir/order.h"
#include "ir/rtl/lower.h"

enum { MOST_BITS_LISTED_WHOLE = 4, MOST_GATE_EVALUATIONS = 1 << 28 };

typedef struct {
    const Design *flat;
    Automaton *automaton;
    Indices order;
    Indices state;   // places in the table of registers, top bit first
    Indices inputs;  // nodes
    Indices outputs; // columns of the design
    Indices cares;   // by register, if the next state has don't cares
    Names codes;     // by state
    char *values;    // by node, one of `0 1 -`
    bool is_next_open;
    uint64_t evaluations;
    Text pattern, results, next;
} Extraction;

static char inverted(char value) { return (char)(value == '-' ? '-' : '0' + '1' - value); }

static char gate_value(const Netlist *netlist, NodeId node, const char *values) {
    const GateTraits *traits = &gate_traits[netlist_kind(netlist, node)];
    const NodeId *operands = netlist_operands(netlist, node);
    if (traits->plain == GATE_MUX) {
        const char select = values[operands[0]];
        return (char)(select != '-' ? values[operands[1 + select - '0']]
                      : values[operands[1]] == values[operands[2]] ? values[operands[1]]
                                                                   : '-');
    }
    uint32_t ones = 0;
    uint32_t zeros = 0;
    const uint32_t count = netlist_node(netlist, node)->operand_count;
    for (uint32_t i = 0; i < count; i++) {
        ones += values[operands[i]] == '1';
        zeros += values[operands[i]] == '0';
    }
    const bool is_one = traits->plain == GATE_AND  ? zeros == 0
                        : traits->plain == GATE_OR ? ones > 0
                                                   : ones % 2 == 1;
    const bool is_known = ones + zeros == count || (traits->plain == GATE_AND && zeros > 0) ||
                          (traits->plain == GATE_OR && ones > 0);
    const char value = (char)(is_known ? '0' + is_one : '-');
    return (char)(traits->inverts ? inverted(value) : value);
}

static void simulate(Extraction *extraction) {
    const Netlist *netlist = &extraction->flat->netlist;
    for (size_t i = 0; i < extraction->order.count; i++) {
        const NodeId node = extraction->order.items[i];
        const GateKind kind = netlist_kind(netlist, node);
        if (kind == GATE_ZERO || kind == GATE_ONE) {
            extraction->values[node] = kind == GATE_ONE ? '1' : '0';
        } else if (kind >= GATE_BUFFER) {
            extraction->values[node] = gate_value(netlist, node, extraction->values);
        }
    }
    extraction->evaluations += netlist->operands.count;
}

static const Register *state_register(const Extraction *extraction, size_t bit) {
    return &extraction->flat->netlist.registers.items[extraction->state.items[bit]];
}

// Fills `next` and `results`, or else gives a node that they need and that is unknown.
static NodeId read_results(Extraction *extraction) {
    const char *values = extraction->values;
    text_truncate(&extraction->next, 0);
    text_truncate(&extraction->results, 0);
    extraction->is_next_open = extraction->cares.count > 0;
    for (size_t i = 0; i < extraction->cares.count; i++) {
        const NodeId care = extraction->cares.items[i];
        if (care != NO_NODE && values[care] == '-') {
            return care;
        }
        extraction->is_next_open &= care != NO_NODE && values[care] == '0';
    }
    for (size_t bit = 0; bit < extraction->state.count; bit++) {
        const NodeId next = state_register(extraction, bit)->next;
        if (values[next] == '-') {
            return next;
        }
        text_add_char(&extraction->next, values[next]);
    }
    for (size_t i = 0; i < extraction->outputs.count; i++) {
        const Output output = extraction->flat->netlist.outputs.items[extraction->outputs.items[i]];
        const int cares = output.care == NO_NODE ? '1' : values[output.care];
        if (cares == '-' || (cares == '1' && values[output.value] == '-')) {
            return cares == '-' ? output.care : output.value;
        }
        text_add_char(&extraction->results, (char)(cares == '1' ? values[output.value] : '-'));
    }
    return NO_NODE;
}

static NodeId unknown_input_of(const Extraction *extraction, NodeId node) {
    const Netlist *netlist = &extraction->flat->netlist;
    while (netlist_kind(netlist, node) >= GATE_BUFFER) {
        const NodeId *operand = netlist_operands(netlist, node);
        if (netlist_kind(netlist, node) == GATE_MUX && extraction->values[*operand] == '1') {
            operand += 2;
        }
        while (extraction->values[*operand] != '-') {
            operand++;
        }
        node = *operand;
    }
    return node;
}

static uint32_t state_of_code(Extraction *extraction, Slice code, Slice name) {
    Automaton *automaton = extraction->automaton;
    const NameId state = names_add(&extraction->codes, code);
    if (state == automaton_size(automaton)) {
        names_add_fresh(&automaton->states, name);
        VECTOR_PUSH(&automaton->codes, arena_copy(&automaton->storage, code));
    }
    return state;
}

static void add_move(Extraction *extraction, uint32_t state) {
    text_truncate(&extraction->pattern, 0);
    for (size_t i = 0; i < extraction->inputs.count; i++) {
        text_add_char(&extraction->pattern, extraction->values[extraction->inputs.items[i]]);
    }
    const Slice next = text_slice(&extraction->next);
    automaton_add_move(
        extraction->automaton,
        (AutomatonMove){
            state, extraction->is_next_open ? ANY_STATE : state_of_code(extraction, next, next),
            text_string(&extraction->pattern), text_string(&extraction->results), NOWHERE});
}

// False at a limit. It recurses once for each input at most.
static bool explore(Extraction *extraction, uint32_t state) {
    simulate(extraction);
    const NodeId unknown = read_results(extraction);
    if (unknown == NO_NODE) {
        add_move(extraction, state);
        return extraction->automaton->moves.count <= LIMIT_AUTOMATON_MOVES &&
               automaton_size(extraction->automaton) <= LIMIT_AUTOMATON_STATES &&
               extraction->evaluations <= MOST_GATE_EVALUATIONS;
    }
    const NodeId input = unknown_input_of(extraction, unknown);
    bool fits = true;
    for (const char *value = "01"; fits && *value != '\0'; value++) {
        extraction->values[input] = *value;
        fits = explore(extraction, state);
    }
    extraction->values[input] = '-';
    return fits;
}

static void list_known_states(Extraction *extraction, bool lists_unreached) {
    const Design *flat = extraction->flat;
    const size_t bits = extraction->state.count;
    Text code = {0};
    for (size_t i = 0; flat->machines.count > 0 && i < flat->machines.items->states.count; i++) {
        state_of_code(extraction, slice_of(flat->machines.items->codes.items[i]),
                      slice_of(flat->machines.items->states.items[i]));
    }
    for (size_t bit = 0; bit < bits; bit++) {
        text_add_char(&code, state_register(extraction, bit)->initial ? '1' : '0');
    }
    state_of_code(extraction, text_slice(&code), text_slice(&code));
    if (lists_unreached && flat->machines.count == 0 && bits <= MOST_BITS_LISTED_WHOLE) {
        for (uint32_t value = 0; value < 1U << bits; value++) {
            for (size_t bit = 0; bit < bits; bit++) {
                code.bytes[bit] = (char)('0' + (value >> (bits - 1 - bit) & 1));
            }
            state_of_code(extraction, text_slice(&code), text_slice(&code));
        }
    }
    text_free(&code);
}

// Registers of one bus stand together in the table, from the lowest bit or from the highest.
static void choose_state(Extraction *extraction) {
    const Design *flat = extraction->flat;
    if (flat->machines.count > 0) {
        VECTOR_COPY(&extraction->state, &flat->machines.items->registers);
        extraction->automaton->name =
            arena_copy(&extraction->automaton->storage, slice_of(flat->machines.items->name));
        return;
    }
    const Netlist *netlist = &flat->netlist;
    size_t bus_start = 0;
    const char *previous = "";
    for (uint32_t place = 0; place < netlist->registers.count; place++) {
        const char *name = netlist_node(netlist, netlist->registers.items[place].node)->name;
        name = name == NULL ? "" : name;
        const size_t stem = strcspn(name, "[");
        const bool is_same_bus = name[stem] == '[' && strncmp(name, previous, stem + 1) == 0;
        bus_start = is_same_bus ? bus_start : place;
        VECTOR_PUSH(&extraction->state, place);
        if (is_same_bus &&
            strtol(name + stem + 1, NULL, 10) > strtol(previous + stem + 1, NULL, 10)) {
            uint32_t *bus = extraction->state.items + bus_start;
            memmove(bus + 1, bus, (place - bus_start) * sizeof *bus);
            *bus = place;
        }
        previous = name;
    }
}

enum { IS_STATE = 1, READS_OTHER_REGISTER = 2, FEEDS_STATE = 4 };

// The caller frees the marks, a set of the above for each node.
static uint8_t *mark_nodes(const Extraction *extraction) {
    const Netlist *netlist = &extraction->flat->netlist;
    uint8_t *marks = NEW_ARRAY(uint8_t, netlist_size(netlist));
    for (size_t bit = 0; bit < extraction->state.count; bit++) {
        marks[state_register(extraction, bit)->node] |= IS_STATE;
        marks[state_register(extraction, bit)->next] |= FEEDS_STATE;
    }
    for (size_t i = 0; i < netlist->registers.count; i++) {
        uint8_t *mark = &marks[netlist->registers.items[i].node];
        *mark |= (*mark & IS_STATE) == 0 ? READS_OTHER_REGISTER : 0;
    }
    for (size_t i = 0; i < extraction->order.count; i++) {
        const NodeId early = extraction->order.items[i];
        const NodeId late = extraction->order.items[extraction->order.count - 1 - i];
        for (uint32_t j = 0; j < netlist_node(netlist, early)->operand_count; j++) {
            marks[early] |= marks[netlist_operands(netlist, early)[j]] & READS_OTHER_REGISTER;
        }
        for (uint32_t j = 0; j < netlist_node(netlist, late)->operand_count; j++) {
            marks[netlist_operands(netlist, late)[j]] |= marks[late] & FEEDS_STATE;
        }
    }
    return marks;
}

static bool port_reads_other_register(const Netlist *netlist, const Port *port,
                                      const uint8_t *marks) {
    uint32_t all = 0;
    for (uint32_t bit = 0; bit < port->width; bit++) {
        const Output output = netlist->outputs.items[port->first_column + bit];
        all |= marks[output.value] | (output.care == NO_NODE ? 0U : marks[output.care]);
    }
    return (all & READS_OTHER_REGISTER) != 0;
}

static void choose_ports(Extraction *extraction) {
    const Design *flat = extraction->flat;
    const Netlist *netlist = &flat->netlist;
    Automaton *automaton = extraction->automaton;
    uint8_t *marks = mark_nodes(extraction);
    automaton->inputs = ports_copy(&flat->inputs);
    VECTOR_COPY(&extraction->inputs, &netlist->inputs);
    for (size_t i = 0; i < netlist->registers.count; i++) {
        const NodeId node = netlist->registers.items[i].node;
        if (marks[node] == (READS_OTHER_REGISTER | FEEDS_STATE)) {
            const char *name = netlist_node(netlist, node)->name;
            name = name == NULL ? arena_printf(&automaton->storage, "Q%zu", i) : name;
            while (!ports_add_bit(&automaton->inputs, slice_of(name))) {
                name = arena_printf(&automaton->storage, "%s_", name);
            }
            VECTOR_PUSH(&extraction->inputs, node);
        }
    }
    for (size_t i = 0; i < flat->outputs.list.count; i++) {
        const Port *port = &flat->outputs.list.items[i];
        if (!port_reads_other_register(netlist, port, marks)) {
            ports_add_like(&automaton->outputs, port);
            for (uint32_t bit = 0; bit < port->width; bit++) {
                VECTOR_PUSH(&extraction->outputs, port->first_column + bit);
            }
        }
    }
    free(marks);
}

static Status extract(Extraction *extraction, bool lists_unreached, Diagnostics *diagnostics) {
    const Netlist *netlist = &extraction->flat->netlist;
    Automaton *automaton = extraction->automaton;
    TRY(netlist_order_or_report(netlist, ORDER_ALL, &extraction->order, diagnostics));
    choose_state(extraction);
    choose_ports(extraction);
    list_known_states(extraction, lists_unreached);
    extraction->values = memset(NEW_ARRAY(char, netlist_size(netlist)), '-', netlist_size(netlist));
    bool fits =
        MAX(extraction->inputs.count, extraction->outputs.count) <= LIMIT_AUTOMATON_PORT_BITS;
    for (uint32_t state = 0; fits && state < automaton_size(automaton); state++) {
        for (size_t bit = 0; bit < extraction->state.count; bit++) {
            extraction->values[state_register(extraction, bit)->node] =
                automaton->codes.items[state][bit];
        }
        fits = explore(extraction, state);
    }
    if (extraction->evaluations > MOST_GATE_EVALUATIONS) {
        return report_limit(
            diagnostics, NOWHERE,
            "listing the states of %s evaluates more than %d gate inputs, the limit",
            extraction->flat->name, MOST_GATE_EVALUATIONS);
    }
    if (!fits) {
        return report_limit(diagnostics, NOWHERE,
                            "the states of %s are too many to list: the limits are %d states, %d "
                            "transitions and %d inputs or outputs",
                            extraction->flat->name, LIMIT_AUTOMATON_STATES, LIMIT_AUTOMATON_MOVES,
                            LIMIT_AUTOMATON_PORT_BITS);
    }
    automaton_sort(automaton);
    automaton_tidy(automaton);
    return STATUS_OK;
}

Status automaton_of_design(const Design *design, bool lists_unreached, Automaton *automaton,
                           Diagnostics *diagnostics) {
    *automaton = (Automaton){0};
    Design gates = {0};
    Design storage = {0};
    Extraction extraction = {.automaton = automaton};
    Status status = design_next_state_bits(design) > 0
                        ? design_close_next_state(design, &gates, &extraction.cares, diagnostics)
                        : design_lower(design, (LowerOptions){0}, &gates, diagnostics);
    if (status == STATUS_OK) {
        status = design_as_flat(&gates, &storage, &extraction.flat, diagnostics);
    }
    if (status == STATUS_OK) {
        status = extract(&extraction, lists_unreached, diagnostics);
    }
    VECTOR_FREE(&extraction.cares);
    VECTOR_FREE(&extraction.order);
    VECTOR_FREE(&extraction.state);
    VECTOR_FREE(&extraction.inputs);
    VECTOR_FREE(&extraction.outputs);
    names_free(&extraction.codes);
    free(extraction.values);
    text_free(&extraction.pattern);
    text_free(&extraction.results);
    text_free(&extraction.next);
    design_free(&storage);
    design_free(&gates);
    return status;
}
