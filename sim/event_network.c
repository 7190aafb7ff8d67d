#include "sim/event_network.h"

#include <inttypes.h>

// Feedback may take a signal along the longest path several times before it settles.
enum { LAPS_OF_A_LOOP = 4 };

bool netlist_has_delays(const Netlist *netlist) {
    for (size_t i = 0; i < netlist->delays.count; i++) {
        const Delay delay = netlist->delays.items[i];
        if (delay.is_set && (delay.rise | delay.fall) != 0) {
            return true;
        }
    }
    return false;
}

static Delay delay_in_force(const Netlist *netlist, NodeId node, Timing timing) {
    const Delay own = netlist_delay(netlist, node);
    const uint64_t usual = netlist_node(netlist, node)->operand_count > 0 ? timing.delay : 0;
    return own.is_set ? own : (Delay){usual, usual, true};
}

// Depth first, passing over any operand that is already on the path.
static void number_gates(EventNetwork *network, const Netlist *netlist) {
    uint32_t *visits = NEW_ARRAY(uint32_t, network->count); // one on entry, one an operand
    Indices path = {0};
    uint32_t numbered = 0;
    for (NodeId next = 0; next < network->count || path.count > 0;) {
        NodeId node = path.count == 0 ? next++ : VECTOR_LAST(&path);
        if (path.count > 0 && visits[node] > netlist_node(netlist, node)->operand_count) {
            network->gate_of_node[node] = numbered;
            network->node_of_gate[numbered++] = VECTOR_POP(&path);
        } else if (path.count > 0) {
            node = netlist_operands(netlist, node)[visits[node]++ - 1];
        }
        if (visits[node] == 0) {
            visits[node] = 1;
            VECTOR_PUSH(&path, node);
        }
    }
    free(visits);
    VECTOR_FREE(&path);
}

// Counts each gate's readers to find where they end, then fills them in backwards.
static void list_readers(EventNetwork *network, const Netlist *netlist) {
    EventGate *gates = network->gates;
    for (NodeId node = 0; node < network->count; node++) {
        for (uint32_t i = 0; i < netlist_node(netlist, node)->operand_count; i++) {
            gates[network->gate_of_node[netlist_operands(netlist, node)[i]]].first_reader++;
        }
    }
    for (uint32_t gate = 1; gate <= network->count; gate++) {
        gates[gate].first_reader += gates[gate - 1].first_reader;
    }
    network->reader_count = gates[network->count].first_reader;
    network->readers = NEW_ARRAY(uint32_t, network->reader_count);
    for (uint32_t gate = network->count; gate-- > 0;) {
        const NodeId node = network->node_of_gate[gate];
        for (uint32_t i = 0; i < netlist_node(netlist, node)->operand_count; i++) {
            const uint32_t operand = network->gate_of_node[netlist_operands(netlist, node)[i]];
            const uint32_t shift = netlist_kind(netlist, node) == GATE_MUX ? i : 0;
            network->readers[--gates[operand].first_reader] = gate << READER_SHIFT_BITS | shift;
            network->closing_edges += operand >= gate;
            gates[gate].tally += TALLY_UNKNOWN << shift;
        }
    }
}

static uint64_t longest_path(const EventNetwork *network, const Netlist *netlist, Timing timing) {
    uint64_t *arrivals = NEW_ARRAY(uint64_t, network->count);
    uint64_t longest = 0;
    for (uint32_t gate = 0; gate < network->count; gate++) {
        const NodeId node = network->node_of_gate[gate];
        const Delay delay = delay_in_force(netlist, node, timing);
        uint64_t latest = 0;
        for (uint32_t i = 0; i < netlist_node(netlist, node)->operand_count; i++) {
            latest = MAX(latest, arrivals[netlist_operands(netlist, node)[i]]);
        }
        arrivals[node] = latest + MIN(MAX(delay.rise, delay.fall), LIMIT_TIME - latest);
        longest = MAX(longest, arrivals[node]);
    }
    free(arrivals);
    return longest;
}

static uint64_t settling_period(const EventNetwork *network, const Netlist *netlist,
                                Timing timing) {
    const uint64_t laps = network->closing_edges > 0 ? LAPS_OF_A_LOOP : 1;
    const uint64_t path = MIN(longest_path(network, netlist, timing), LIMIT_TIME / laps) * laps;
    return round_up_to_plain_number(MAX(path + 1, USUAL_PERIOD));
}

static Status set_delays(EventNetwork *network, const Netlist *netlist, Timing timing,
                         Diagnostics *diagnostics) {
    network->tick = network->period;
    for (NodeId node = 0; node < network->count; node++) {
        const Delay delay = delay_in_force(netlist, node, timing);
        network->tick = greatest_common_divisor(delay.rise, network->tick);
        network->tick = greatest_common_divisor(delay.fall, network->tick);
    }
    for (NodeId node = 0; node < network->count; node++) {
        const Delay delay = delay_in_force(netlist, node, timing);
        const uint64_t ticks = MAX(delay.rise, delay.fall) / network->tick;
        if (ticks > INT32_MAX) {
            return report_limit(diagnostics, NOWHERE,
                                "a delay is more than %d times the %" PRIu64
                                " ps that the delays and the period have in common, the limit",
                                INT32_MAX, network->tick);
        }
        EventGate *gate = &network->gates[network->gate_of_node[node]];
        gate->delays[LEVEL_ZERO] = (uint32_t)(delay.fall / network->tick);
        gate->delays[LEVEL_ONE] = (uint32_t)(delay.rise / network->tick);
        network->longest_delay = MAX(network->longest_delay, (uint32_t)ticks);
        network->has_instant_gates |= ticks == 0 && netlist_node(netlist, node)->operand_count > 0;
    }
    return STATUS_OK;
}

static EventGate gate_for(const Node *node) {
    const GateTraits *traits = &gate_traits[node->kind];
    return (EventGate){.tally = traits->plain == GATE_MUX ? TALLY_OF_MUX : 0,
                       .threshold = traits->plain == GATE_AND ? node->operand_count : 1,
                       .level = LEVEL_UNKNOWN,
                       .coming = LEVEL_UNKNOWN,
                       .count_mask = traits->plain == GATE_XOR ? 1 : -1,
                       .inverts = traits->inverts};
}

Status event_network_build(EventNetwork *network, const Netlist *netlist, Timing timing,
                           Diagnostics *diagnostics) {
    const uint32_t count = netlist_size(netlist);
    *network = (EventNetwork){.gates = NEW_ARRAY(EventGate, count + 1),
                              .count = count,
                              .gate_of_node = NEW_ARRAY(uint32_t, count),
                              .node_of_gate = NEW_ARRAY(NodeId, count)};
    number_gates(network, netlist);
    for (uint32_t gate = 0; gate < count; gate++) {
        network->gates[gate] = gate_for(netlist_node(netlist, network->node_of_gate[gate]));
    }
    list_readers(network, netlist);
    network->period =
        timing.period != 0 ? timing.period : settling_period(network, netlist, timing);
    return set_delays(network, netlist, timing, diagnostics);
}

void event_network_free(EventNetwork *network) {
    free(network->gates);
    free(network->readers);
    free(network->gate_of_node);
    free(network->node_of_gate);
    *network = (EventNetwork){0};
}
