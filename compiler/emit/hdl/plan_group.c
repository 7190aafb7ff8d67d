// Groups nodes into signals: the ports first, then buses from names such as "sum[3]", then single
// bits.
#include "emit/hdl/plan.h"
#include "ir/live.h"
#include "ir/luts/instances.h"

// HDL holds no don't cares, so only the outputs' values count. Every pin of a live instance is
// live, since it must be connected to something.
static void count_uses(ModulePlan *plan) {
    Netlist *netlist = &plan->netlist;
    for (size_t i = 0; i < netlist->outputs.count; i++) {
        netlist->outputs.items[i].care = NO_NODE;
        plan_usage(plan, netlist->outputs.items[i].value)->uses++;
    }
    bool *is_live = netlist_find_live(netlist, LIVE_FROM_OUTPUTS);
    for (NodeId node = 0; node < netlist_size(netlist); node++) {
        const Node *gate = netlist_node(netlist, node);

        const NodeId owner = gate->kind == GATE_PIN ? netlist_operands(netlist, node)[0] : node;
        plan_usage(plan, node)->is_live = is_live[owner];
        for (uint32_t i = 0; is_live[node] && i < gate->operand_count; i++) {
            plan_usage(plan, netlist_operands(netlist, node)[i])->uses++;
        }
        if (is_live[node] && gate->kind == GATE_REGISTER) {
            plan_usage(plan, plan_register(plan, node)->next)->uses++;
        }
    }
    free(is_live);
}

static HdlSignal signal_of_port(const Port *port, HdlRole role, HdlLanguage language) {
    HdlSignal signal = {port->name,  role, port->is_bus, port->top_label, port->bottom_label,
                        port->width, 0};
    if (language == HDL_VHDL && MIN(port->top_label, port->bottom_label) < 0) {
        signal.top_label = (int32_t)port->width - 1;
        signal.bottom_label = 0;
    }
    return signal;
}

// Whether the port's bit can be the node's only name. VHDL-93 cannot read an output.
static bool can_be_output(const ModulePlan *plan, NodeId node, const char *column,
                          HdlLanguage language) {
    const Node *gate = netlist_node(&plan->netlist, node);
    const NodeUsage *usage = plan_usage(plan, node);
    if (usage->signal != NO_SIGNAL || (gate->name != NULL && strcmp(gate->name, column) != 0)) {
        return false;
    }
    const bool is_cheap =
        gate->kind == GATE_ZERO || gate->kind == GATE_ONE || gate->kind == GATE_NOT;
    if (language == HDL_VHDL || (is_cheap && gate->name == NULL)) {
        return usage->uses == 1 && gate->kind != GATE_REGISTER;
    }
    return true;
}

static bool is_register(const ModulePlan *plan, NodeId node) {
    return netlist_kind(&plan->netlist, node) == GATE_REGISTER;
}

static void add_output(ModulePlan *plan, const Ports *ports, const Port *port,
                       HdlLanguage language) {
    const uint32_t signal = (uint32_t)plan->signals.count;
    NodeId *bits = NEW_ARRAY(NodeId, port->width);
    uint32_t registers = 0;
    for (uint32_t i = 0; i < port->width; i++) {
        const uint32_t column = port->first_column + i;
        bits[i] = plan->netlist.outputs.items[column].value;
        if (!can_be_output(plan, bits[i], ports->columns.items[column], language)) {
            bits[i] = plan_add_buffer(plan, bits[i]);
        }
        plan_usage(plan, bits[i])->signal = signal;
        registers += is_register(plan, bits[i]);
    }
    for (uint32_t i = 0; registers < port->width && i < port->width; i++) {
        if (is_register(plan, bits[i])) {
            plan_usage(plan, bits[i])->signal = NO_SIGNAL;
            bits[i] = plan_add_buffer(plan, bits[i]);
        }
    }
    plan_add_signal(plan, signal_of_port(port, ROLE_OUTPUT, language), bits);
    free(bits);
}

// Takes "stem[label]" apart.
static bool split_bit_name(const char *name, Slice *stem, uint32_t *label) {
    const char *bracket = strrchr(name, '[');
    uint64_t value = 0;
    if (bracket == NULL || bracket == name || !slice_ends_with(slice_of(name), "]") ||
        !slice_to_unsigned((Slice){bracket + 1, strlen(bracket) - 2}, &value) ||
        value > INT32_MAX) {
        return false;
    }
    *stem = (Slice){name, (size_t)(bracket - name)};
    *label = (uint32_t)value;
    return true;
}

// An unnamed instance is named after the signal that its first output drives, or else after its
// circuit.
static Slice instance_stem(const Netlist *netlist, NodeId instance, const Design *definition) {
    const char *result =
        design_output_count(definition) == 0 ? NULL : netlist_node(netlist, instance + 1)->name;
    Slice stem = slice_of(result == NULL ? definition->name : result);
    uint32_t label = 0;
    if (result != NULL) {
        split_bit_name(result, &stem, &label);
    }
    return stem;
}

// A pin that the source did not name is named after its instance and port.
static void name_pins(Netlist *netlist, NodeId instance, const Ports *outputs) {
    for (size_t i = 0; i < outputs->list.count; i++) {
        const Port *port = &outputs->list.items[i];
        for (uint32_t column = port->first_column; column < port->first_column + port->width;
             column++) {
            Node *pin = netlist_node(netlist, instance + 1 + column);
            if (pin->name == NULL) {
                pin->name =
                    arena_printf(&netlist->storage, "%s_%s", netlist_node(netlist, instance)->name,
                                 port->width == 1 ? port->name : outputs->columns.items[column]);
            }
        }
    }
}

static void name_instances(Netlist *netlist, const Design *top) {
    Names taken = {0};
    for (NodeId node = 0; node < netlist_size(netlist); node++) {
        const Node *gate = netlist_node(netlist, node);
        if (gate->kind != GATE_INSTANCE) {
            continue;
        }
        const Design *definition = &top->definitions.items[gate->index];
        if (gate->name == NULL) {
            const NameId name = names_add_fresh(&taken, instance_stem(netlist, node, definition));
            netlist_set_name(netlist, node, slice_of(names_get(&taken, name)));
        }
        name_pins(netlist, node, &definition->outputs);
    }
    names_free(&taken);
}

// Each member is a label in its upper half and a node in its lower. They form a bus if the labels
// leave no gap.
static void add_bus(ModulePlan *plan, const char *name, Words *members) {
    qsort(members->items, members->count, sizeof *members->items, compare_words);
    const uint32_t width = (uint32_t)members->count;
    const uint32_t bottom = (uint32_t)(members->items[0] >> 32);
    NodeId *bits = NEW_ARRAY(NodeId, width);
    bool is_bus = width > 1;
    for (uint32_t i = 0; i < width; i++) {
        bits[width - 1 - i] = (NodeId)members->items[i];
        is_bus &= members->items[i] >> 32 == bottom + i &&
                  is_register(plan, bits[width - 1 - i]) == is_register(plan, bits[width - 1]);
    }
    if (is_bus) {
        const HdlSignal bus = {.name = arena_copy(&plan->netlist.storage, slice_of(name)),
                               .role = ROLE_INTERNAL,
                               .is_bus = true,
                               .top_label = (int32_t)(bottom + width - 1),
                               .bottom_label = (int32_t)bottom,
                               .width = width};
        plan_add_signal(plan, bus, bits);
    }
    free(bits);
}

static bool awaits_signal(const ModulePlan *plan, NodeId node) {
    const Node *gate = netlist_node(&plan->netlist, node);
    const NodeUsage *usage = plan_usage(plan, node);
    return usage->is_live && usage->signal == NO_SIGNAL && gate->kind != GATE_INSTANCE &&
           (gate->name != NULL || gate->kind == GATE_REGISTER || gate->kind == GATE_PIN);
}

static void add_buses(ModulePlan *plan) {
    Names stems = {0};
    VECTOR(Words) members = {0};
    for (NodeId node = 0; node < netlist_size(&plan->netlist); node++) {
        const char *name = netlist_node(&plan->netlist, node)->name;
        Slice stem;
        uint32_t label = 0;
        if (name != NULL && awaits_signal(plan, node) && split_bit_name(name, &stem, &label)) {
            const NameId bus = names_add(&stems, stem);
            VECTOR_RESIZE(&members, names_count(&stems));
            VECTOR_PUSH(&members.items[bus], (uint64_t)label << 32 | node);
        }
    }
    for (NameId bus = 0; bus < members.count; bus++) {
        add_bus(plan, names_get(&stems, bus), &members.items[bus]);
        VECTOR_FREE(&members.items[bus]);
    }
    VECTOR_FREE(&members);
    names_free(&stems);
}

void plan_group(ModulePlan *plan, const Design *design, const Design *top, HdlLanguage language) {
    count_uses(plan);
    for (size_t i = 0; i < design->inputs.list.count; i++) {
        const Port *port = &design->inputs.list.items[i];
        plan_add_signal(plan, signal_of_port(port, ROLE_INPUT, language),
                        plan->netlist.inputs.items + port->first_column);
    }
    for (size_t i = 0; i < design->outputs.list.count; i++) {
        add_output(plan, &design->outputs, &design->outputs.list.items[i], language);
    }
    if (!design_has_luts(top)) {
        name_instances(&plan->netlist, top);
    }
    add_buses(plan);
    for (NodeId node = 0; node < netlist_size(&plan->netlist); node++) {
        if (awaits_signal(plan, node)) {
            plan_add_scalar(plan, node);
        }
    }
}
