// One island is copied out as a circuit of gates, with the codes that no state of a machine has as
// don't cares, and a better version is spliced in.
#include "ir/live.h"
#include "ir/measure.h"
#include "optimise/search/schedule.h"
#include "optimise/words/archipelago.h"

Status optimise_if_worthwhile(const Design *gates, Worthwhile bar, const IslandSearch *search,
                              Design *result, bool *gains) {
    const Measure before = netlist_measure(&gates->netlist);
    *gains = false;
    if (before.gates < bar.fewest_gates) {
        return STATUS_OK;
    }
    TRY(bar.keeps_depth && search->options->goal == OPTIMISE_AREA
            ? optimise_by_schedule(gates, &area_within_depth_schedule, search->options, result,
                                   search->diagnostics)
            : optimise_design(gates, search->options, result, search->diagnostics));
    const Measure after = netlist_measure(&result->netlist);
    *gains = search->options->goal == OPTIMISE_DEPTH
                 ? after.depth < before.depth
                 : 100 * after.gates < (100 - bar.least_percent_saved) * before.gates;
    return STATUS_OK;
}

// An island as a circuit of its own.
typedef struct {
    Design gates;
    Indices inputs; // the node behind each
    Indices outputs;
} Island;

static NodeId place_in_island(Archipelago *map, Island *island, NodeId node) {
    if (node_is_constant(map->netlist, node)) {
        return netlist_kind(map->netlist, node) == GATE_ONE ? NODE_ONE : NODE_ZERO;
    }
    if (map->places[node] == NO_NODE) {
        map->places[node] = netlist_add_input(&island->gates.netlist);
        VECTOR_PUSH(&island->inputs, node);
    }
    return map->places[node];
}

static void copy_into_island(Archipelago *map, Island *island, NodeId node) {
    const Node *gate = netlist_node(map->netlist, node);
    NodeId *bits = NEW_ARRAY(NodeId, gate->operand_count);
    for (uint32_t i = 0; i < gate->operand_count; i++) {
        bits[i] = place_in_island(map, island, netlist_operands(map->netlist, node)[i]);
    }
    if (gate->kind == GATE_CELL) {
        const WordCell *cell = netlist_cell(map->netlist, node);
        Bus *operands = NEW_ARRAY(Bus, cell->operand_count);
        for (uint32_t i = 0; i < cell->operand_count; i++) {
            operands[i] = (Bus){bits + cell->operands[i].offset, cell->operands[i].width};
        }
        cell_traits[cell->kind].lower(&island->gates.netlist,
                                      &(CellRequest){cell->kind, cell->is_signed, cell->width,
                                                     operands,
                                                     .operand_count = cell->operand_count},
                                      map->places + cell_result(node, 0));
        free(operands);
    } else {
        map->places[node] =
            netlist_add(&island->gates.netlist, (GateKind)gate->kind, bits, gate->operand_count);
    }
    free(bits);
}

// That the machine is in one of its states, if the island reads all of its bits. From a state it
// can only go to another, so the rest of its codes never occur.
static NodeId is_in_some_state(Archipelago *map, Island *island, const WordMachine *machine) {
    Netlist *gates = &island->gates.netlist;
    const Bus state = map->netlist->words.named.items[machine->word].bus;
    for (uint32_t bit = 0; bit < state.width; bit++) {
        if (state.bits[bit] == NO_NODE || map->places[state.bits[bit]] == NO_NODE) {
            return NODE_ONE;
        }
    }
    if (state.width < 32 && machine->codes.count == UINT32_C(1) << state.width) {
        return NODE_ONE;
    }
    NodeId *literals = NEW_ARRAY(NodeId, state.width);
    NodeId any = NODE_ZERO;
    for (size_t i = 0; i < machine->codes.count; i++) {
        for (uint32_t bit = 0; bit < state.width; bit++) {
            const NodeId place = map->places[state.bits[bit]];
            const bool is_one = machine->codes.items[i][state.width - 1 - bit] == '1';
            literals[bit] = is_one ? place : build_not(gates, place);
        }
        any = build_or(gates, any, build_fold(gates, GATE_AND, literals, state.width));
    }
    free(literals);
    return any;
}

static void add_ports(Ports *ports, const char *name, size_t count) {
    if (count > 0) {
        ports_add_bus(ports, slice_of(name), (uint32_t)count);
    }
}

static Island copy_island(Archipelago *map, const NodeId *members, size_t count) {
    const Netlist *netlist = map->netlist;
    Island island = {.gates.netlist = netlist_with_constants()};
    Netlist *gates = &island.gates.netlist;
    for (size_t i = 0; i < count; i++) {
        if (netlist_kind(netlist, members[i]) != GATE_RESULT) {
            copy_into_island(map, &island, members[i]);
        }
    }
    NodeId occurs = NODE_ONE;
    for (size_t i = 0; i < netlist->words.machines.count; i++) {
        occurs = build_and(gates, occurs,
                           is_in_some_state(map, &island, &netlist->words.machines.items[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const NodeId node = members[i];
        if (!map->is_needed[node]) {
            continue;
        }
        const uint32_t column = map->columns[node];
        const NodeId stated = column == NO_NODE ? NO_NODE : netlist->outputs.items[column].care;
        const bool is_known = stated != NO_NODE && leader_of(map, stated) == leader_of(map, node);
        const NodeId care = build_and(gates, occurs, is_known ? map->places[stated] : NODE_ONE);
        netlist_add_output(gates, map->places[node], care == NODE_ONE ? NO_NODE : care);
        VECTOR_PUSH(&island.outputs, node);
    }
    for (size_t i = 0; i < island.inputs.count; i++) {
        map->places[island.inputs.items[i]] = NO_NODE;
    }
    add_ports(&island.gates.inputs, "in", island.inputs.count);
    add_ports(&island.gates.outputs, "out", island.outputs.count);
    return island;
}

// An input may itself depend on one of the island's outputs, by way of the shore. So no output may
// come to read such an input if it did not before.
static bool may_close_loop(const Archipelago *map, const Island *island, const Netlist *better) {
    const Netlist *written = &island->gates.netlist;
    bool may = false;
    for (size_t i = 0; !may && i < island->outputs.count; i++) {
        bool *before = NEW_ARRAY(bool, netlist_size(written));
        bool *after = NEW_ARRAY(bool, netlist_size(better));
        netlist_mark_live(written, written->outputs.items[i].value, before);
        netlist_mark_live(better, better->outputs.items[i].value, after);
        for (size_t j = 0; j < island->inputs.count; j++) {
            may |=
                after[better->inputs.items[j]] && !before[written->inputs.items[j]] &&
                netlist_kind(map->netlist, island->inputs.items[j]) != GATE_REGISTER &&
                !(map->is_top && netlist_kind(map->netlist, island->inputs.items[j]) == GATE_INPUT);
        }
        free(before);
        free(after);
    }
    return may;
}

static void splice(Archipelago *map, const Island *island, const Netlist *better) {
    Netlist *netlist = map->netlist;
    NodeId *copies = NEW_ARRAY(NodeId, netlist_size(better));
    for (NodeId node = 0; node < netlist_size(better); node++) {
        const Node *gate = netlist_node(better, node);
        copies[node] = gate->kind == GATE_INPUT ? island->inputs.items[gate->index]
                                                : netlist_add_open(netlist);
    }
    for (NodeId node = 0; node < netlist_size(better); node++) {
        const Node *gate = netlist_node(better, node);
        NodeId *operands = NEW_ARRAY(NodeId, gate->operand_count);
        for (uint32_t i = 0; i < gate->operand_count; i++) {
            operands[i] = copies[netlist_operands(better, node)[i]];
        }
        if (gate->kind != GATE_INPUT) {
            netlist_define(netlist, copies[node], (GateKind)gate->kind, operands,
                           gate->operand_count);
        }
        free(operands);
    }
    for (size_t i = 0; i < island->outputs.count; i++) {
        map->stand_ins[island->outputs.items[i]] = copies[better->outputs.items[i].value];
    }
    free(copies);
}

// Whether more levels could slow the clock. They cannot if the island drives only the top's ports.
static bool may_limit_clock(const Archipelago *map, const Island *island) {
    bool feeds_more = !map->is_top;
    for (size_t i = 0; i < island->outputs.count; i++) {
        feeds_more |= map->columns[island->outputs.items[i]] == NO_NODE;
    }
    return feeds_more && map->netlist->registers.count > 0;
}

Status improve_island(Archipelago *map, const NodeId *members, size_t count,
                      const IslandSearch *search) {
    Island island = copy_island(map, members, count);
    const Worthwhile bar = {.fewest_gates = 100,
                            .least_percent_saved = 15,
                            .keeps_depth = may_limit_clock(map, &island)};
    Design better = {0};
    bool gains = false;
    const Status status = island.outputs.count == 0
                              ? STATUS_OK
                              : optimise_if_worthwhile(&island.gates, bar, search, &better, &gains);
    if (gains && !may_close_loop(map, &island, &better.netlist)) {
        splice(map, &island, &better.netlist);
    }
    design_free(&better);
    design_free(&island.gates);
    VECTOR_FREE(&island.inputs);
    VECTOR_FREE(&island.outputs);
    return status;
}
