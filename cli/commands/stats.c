// `minterm stats`: a circuit's ports, size and depth.
#include "base/utf8.h"
#include "cli/common/optimised.h"
#include "cli/common/optimiser_options.h"
#include "cli/options.h"
#include "ir/luts/instances.h"
#include "ir/measure.h"
#include "text/json.h"

#include <inttypes.h>

enum { FORMAT_TEXT, FORMAT_JSON };

typedef struct {
    Measure gates;
    uint32_t lut_size; // 0 unless the circuit was mapped to LUTs
    LutMeasure luts;
} CircuitSize;

static void write_ports(Text *out, const char *label, const Ports *ports) {
    Text list = {0};
    ports_write_list(&list, ports);
    text_printf(out, "%-10s %" PRIu32 "%s", label, ports_width(ports), list.length > 0 ? ": " : "");
    utf8_add_printable(out, text_slice(&list));
    text_add_char(out, '\n');
    text_free(&list);
}

static void write_text(Text *out, const Design *design, const CircuitSize *size) {
    const Measure *measure = &size->gates;
    text_add(out, "circuit    ");
    utf8_add_printable(out, slice_of(design->name));
    text_add_char(out, '\n');
    write_ports(out, "inputs", &design->inputs);
    write_ports(out, "outputs", &design->outputs);
    text_printf(out, "registers  %" PRIu32 "\ngates      %" PRIu64 " of two inputs\n",
                measure->registers, measure->gates);
    if (measure->has_loop) {
        text_add(out, "depth      none: there is a combinational loop\n");
    } else {
        text_printf(out, "depth      %" PRIu32 "\n", measure->depth);
    }
    if (size->lut_size > 0) {
        text_printf(out,
                    "LUTs       %" PRIu32 " of up to %" PRIu32 " inputs\nLUT depth  %" PRIu32 "\n",
                    size->luts.count, size->lut_size, size->luts.depth);
    }
    if (design->machines.count == 1) {
        text_printf(out, "states     %zu\n", design->machines.items->states.count);
    }
    const char *label = "by kind";
    for (GateKind kind = GATE_BUFFER; kind <= GATE_MUX; kind++) {
        if (measure->kinds[kind] > 0) {
            text_printf(out, "%-10s %-5s %" PRIu32 "\n", label, gate_traits[kind].name,
                        measure->kinds[kind]);
            label = "";
        }
    }
}

static void write_json(Text *out, const Design *design, const CircuitSize *size) {
    const Measure *measure = &size->gates;
    Json json = json_begin(out);
    json_string(&json, "name", design->name);
    json_break(&json);
    json_strings(&json, "inputs", &design->inputs.columns);
    json_break(&json);
    json_strings(&json, "outputs", &design->outputs.columns);
    json_break(&json);
    json_unsigned(&json, "gates", measure->gates);
    if (measure->has_loop) {
        json_null(&json, "depth");
    } else {
        json_unsigned(&json, "depth", measure->depth);
    }
    if (size->lut_size > 0) {
        json_unsigned(&json, "luts", size->luts.count);
        json_unsigned(&json, "lut_depth", size->luts.depth);
    }
    json_unsigned(&json, "registers", measure->registers);
    if (design->machines.count == 1) {
        json_unsigned(&json, "states", design->machines.items->states.count);
    }
    json_break(&json);
    json_open_object(&json, "kinds");
    for (GateKind kind = GATE_BUFFER; kind <= GATE_MUX; kind++) {
        if (measure->kinds[kind] > 0) {
            json_unsigned(&json, gate_traits[kind].name, measure->kinds[kind]);
        }
    }
    json_close(&json);
    json_end(&json);
}

static Status describe(Invocation *invocation, const Design *design) {
    CircuitSize size = {.luts = design_measure_luts(design)};
    TRY(design_measure(design, &size.gates, invocation->diagnostics));
    if (!size.gates.has_loop && !option_is_given(invocation, &option_gates)) {
        size.lut_size =
            goal_lut_size((OptimiseGoal)option_choice(invocation, &option_optimise, OPTIMISE_NONE));
    }
    Text out = {0};
    (invocation->format == FORMAT_JSON ? write_json : write_text)(&out, design, &size);
    const Status status = write_result(invocation, &out);
    text_free(&out);
    return status;
}

static Status run(Invocation *invocation) { return with_optimised_source(invocation, describe); }

const Command command_stats = {
    .name = "stats",
    .group = GROUP_ANALYSE,
    .summary = "ports, gates by kind, registers and depth",
    .operands = "SRC",
    .description = "Size and depth are in two-input gates: a gate of n inputs counts n - 1,\n"
                   "a multiplexer 3, and an inverter 0.",
    .example = "minterm stats -e \"V = B'C + AC'\"",
    .source_count = 1,
    .formats = LIST_OF(char, "text", "json"),
    .options = LIST_OF(Option, OPTIMISER_OPTIONS, &option_gates),
    .run = run,
};
