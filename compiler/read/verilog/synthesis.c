#include "read/verilog/synthesis.h"

#include "read/verilog/structural.h"

#include <inttypes.h>

// The top module is an instance in a wrapper, which gives it its parameters as Verilog does, sign
// and all. So the scripts are fixed, and hold no text of the user's. What is marked to keep its
// hierarchy must be flattened too.
#define ELABORATION                                                                                \
    "hierarchy -check -top minterm.wrapper; delete minterm.wrapper; hierarchy -auto-top; "         \
    "setattr -mod -unset keep_hierarchy; setattr -unset keep_hierarchy; "

// Before any pass can take a z for an x, or fold a comparison with an x. The comparisons that stay
// are the exact ones: those of ===, !== and `case`.
static const char probing[] = ELABORATION "proc -noopt; flatten; opt_clean";
static const char probing_comparisons[] =
    ELABORATION "proc -noopt; flatten; opt_clean; delete t:$eq c:*$procmux$*_CMP* %d";

// Mapping a memory leaves the words past its end undriven, so the check comes first. With -keepdc
// every x stays, and so does a register that has no initial value. A part-select comes with an
// index of 32 bits, and would get a rank of multiplexers for each if that were not narrowed.
static const char lowering[] =
    ELABORATION "proc; flatten; memory_collect; opt_clean; wreduce -keepdc t:$add t:$shiftx; "
                "opt_clean; wreduce t:$shiftx; simplemap; opt_clean; check -assert; "
                "memory_map; opt_clean; setundef -undriven -undef; simplemap; opt_expr -keepdc; "
                "techmap; opt -fast -keepdc; opt_clean -purge";

typedef struct {
    const VerilogSources *sources;
    Synthesiser synthesiser;
    SynthesisRun run;
    Diagnostics *diagnostics;
} VerilogSynthesis;

// A number as Verilog writes one, or a string.
static bool is_parameter_value(Slice value) {
    if (slice_starts_with(value, "\"")) {
        return value.length > 1 && strcspn(value.bytes + 1, "\"\\\n`") == value.length - 2 &&
               slice_ends_with(value, "\"");
    }
    value = slice_from(value, slice_starts_with(value, "-"));
    return slice_is_alphanumeric(value, "_'.") &&
           (ascii_is_digit(value.bytes[0]) || value.bytes[0] == '\'');
}

static Status write_wrapper(Text *out, const char *top, const Strings *parameters,
                            Diagnostics *diagnostics) {
    text_printf(out, "\n`line 1 \"wrapper\" 0\nmodule \\minterm.wrapper ;\n  \\%s ", top);
    for (size_t i = 0; i < parameters->count; i++) {
        Slice value = slice_of(parameters->items[i]);
        Slice name = {0};
        if (!slice_next_field(&value, '=', &name) || !slice_is_alphanumeric(name, "_$") ||
            !is_parameter_value(value)) {
            report_error(diagnostics, NOWHERE, "expected -p NAME=NUMBER, not '%s'",
                         parameters->items[i]);
            report_hint(diagnostics, "a value is written as in Verilog: 12, -3, 8'hFF or \"text\"");
            return STATUS_BAD_INPUT;
        }
        text_printf(out, "%s.\\%.*s (%.*s)", i == 0 ? "#(" : ", ", SLICE_PRINTF(name),
                    SLICE_PRINTF(value));
    }
    text_printf(out, "%s top();\nendmodule\n", parameters->count > 0 ? ")" : "");
    return STATUS_OK;
}

// Each piece is preceded by its place, if `marks_places`. Pieces of a file mostly come in order, so
// lines are counted on from the last.
static void write_pieces(Text *out, const VerilogSources *sources, bool marks_places) {
    Span counted = NOWHERE;
    uint64_t line = 1;
    for (size_t i = 0; i < sources->pieces.count; i++) {
        const Span piece = sources->pieces.items[i];
        assert(piece.source != NULL);
        if (piece.source != counted.source || piece.start < counted.start) {
            counted = (Span){piece.source, 0, 0};
            line = 1;
        }
        for (; counted.start < piece.start; counted.start++) {
            line += piece.source->text.bytes[counted.start] == '\n';
        }
        if (marks_places) {
            text_printf(out, "`line %" PRIu64 " \"" YOSYS_FILE_PREFIX "%zu\" 0\n", line,
                        verilog_file_number(sources, piece.source));
        }
        text_add_slice(out, span_text(piece));
        text_add(out, slice_ends_with(span_text(piece), "\n") ? "" : "\n");
    }
}

// An error that Yosys explains is the source's, and then the host's account of it is dropped.
static Status run_script(VerilogSynthesis *synthesis, const char *script) {
    SynthesisRun *run = &synthesis->run;
    run->script = script;
    text_truncate(&run->printed, 0);
    text_truncate(&run->gates, 0);
    Diagnostics aside = {0};
    Status status = synthesis->synthesiser.run(synthesis->synthesiser.context, run, &aside);
    const Slice printed = text_slice(&run->printed);
    const bool has_crashed =
        slice_find(printed, "Assert `") != NULL || slice_find(printed, "terminate called") != NULL;
    if (has_crashed && synthesis->sources->gate_array.source != NULL) {
        status = report_error(synthesis->diagnostics, synthesis->sources->gate_array,
                              "this design needs Yosys, which cannot read an array of gates");
        report_hint(synthesis->diagnostics,
                    "write the array as an `assign`, or as a `generate` loop");
    } else if ((status != STATUS_OK || script == lowering) &&
               report_yosys_messages(synthesis->sources, text_slice(&run->printed),
                                     synthesis->diagnostics)) {
        status = STATUS_BAD_INPUT;
    } else {
        diagnostics_absorb(synthesis->diagnostics, &aside);
    }
    diagnostics_free(&aside);
    return status;
}

// A z in a pattern of casez is gone by now; any that is left is a value.
static Status refuse_high_impedance(VerilogSynthesis *synthesis) {
    TRY(run_script(synthesis, probing));
    const Source probed = {.name = "", .text = text_slice(&synthesis->run.gates)};
    for (Span rest = span_of(&probed, probed.text); rest.start < rest.end;) {
        if (verilog_word_has_digit(verilog_next_word(&rest), "z")) {
            return report_error(synthesis->diagnostics, synthesis->sources->high_impedance,
                                "high impedance is not supported: a net is 0 or 1");
        }
    }
    return STATUS_OK;
}

// In Verilog an exact comparison of 0 or 1 with x fails, but Yosys makes its result an x.
static Status refuse_comparison_with_x(VerilogSynthesis *synthesis) {
    TRY(run_script(synthesis, probing_comparisons));
    const Source probed = {.name = "", .text = text_slice(&synthesis->run.gates)};
    for (Slice text = probed.text, line; slice_next_line(&text, &line);) {
        const bool compares = slice_find(line, "== ") != NULL;
        for (Span rest = span_of(&probed, line); compares && rest.start < rest.end;) {
            if (verilog_word_has_digit(verilog_next_word(&rest), "x")) {
                report_error(synthesis->diagnostics, synthesis->sources->unknown,
                             "a comparison with x, by ===, !== or a label of `case`, is not "
                             "supported: a net is 0 or 1");
                report_hint(synthesis->diagnostics,
                            "for bits that may be anything, write `casez` and ?");
                return STATUS_BAD_INPUT;
            }
        }
    }
    return STATUS_OK;
}

// Yosys leaves a memory as an array if it is written on two clocks.
static bool report_two_clocks(const Source *gates, Diagnostics *diagnostics) {
    Span first = NOWHERE;
    for (Span rest = span_of(gates, gates->text); rest.start < rest.end;) {
        if (!verilog_word_is(verilog_next_word(&rest), "always")) {
            continue;
        }
        Span line = verilog_take_line(&rest);
        Slice events = span_text(line);
        if (!slice_starts_with(events, " @(")) {
            continue;
        }
        line.start += (uint32_t)strlen(" @(");
        line.end = line.start + (uint32_t)strcspn(events.bytes + strlen(" @("), ",)");
        if (first.source != NULL && !slice_equals(span_text(first), span_text(line))) {
            report_error(diagnostics, NOWHERE,
                         "a circuit has one clock, but this one has both %.*s and %.*s",
                         SLICE_PRINTF(span_text(first)), SLICE_PRINTF(span_text(line)));
            return true;
        }
        first = line;
    }
    return false;
}

// The user never sees the synthesised text, so a message loses any place within it.
static void pass_on(const Diagnostics *aside, const Source *gates, const VerilogSources *sources,
                    Diagnostics *diagnostics) {
    for (size_t i = 0; i < aside->list.count; i++) {
        const Diagnostic *said = &aside->list.items[i];
        const bool is_within = said->file != NULL && strcmp(said->file, gates->name) == 0;
        if (said->severity == SEVERITY_ERROR) {
            report_error(diagnostics, NOWHERE, "%s%s", is_within ? "after synthesis, " : "",
                         said->message);
        } else if (is_within) {
            continue;
        } else {
            (said->severity == SEVERITY_NOTE ? report_note : report_warning)(
                diagnostics, said->file == NULL ? NOWHERE : sources->unknown, "%s", said->message);
        }
        for (size_t hint = 0; hint < said->hints.count && !is_within; hint++) {
            report_hint(diagnostics, "%s", said->hints.items[hint]);
        }
    }
}

static Status read_gates(VerilogSynthesis *synthesis, Design *design) {
    const VerilogSources *sources = synthesis->sources;
    Text name = {0};
    text_printf(&name, "%s, as synthesised,", sources->files.first->name);
    const Source gates = {.name = text_string(&name), .text = text_slice(&synthesis->run.gates)};
    Span whole = span_of(&gates, gates.text);
    const StructuralText text = {&gates, {&whole, 1, 1}, NULL, true, sources->unknown};
    Diagnostics aside = {0};
    Obstacle obstacle = OBSTACLE_NONE;
    const Status status = read_structural_verilog(&text, design, &obstacle, &aside);
    if (obstacle == OBSTACLE_NONE || !report_two_clocks(&gates, synthesis->diagnostics)) {
        pass_on(&aside, &gates, sources, synthesis->diagnostics);
    }
    diagnostics_free(&aside);
    text_free(&name);
    return status;
}

static Status synthesise(VerilogSynthesis *synthesis, const Strings *parameters, Text *verilog,
                         Design *design) {
    const VerilogSources *sources = synthesis->sources;
    // The wrapper comes first, so that a file that ends too soon does not run into it.
    TRY(write_wrapper(verilog, sources->top, parameters, synthesis->diagnostics));
    write_pieces(verilog, sources, true);
    synthesis->run.verilog = text_slice(verilog);
    TRY(sources->high_impedance.source != NULL ? refuse_high_impedance(synthesis) : STATUS_OK);
    TRY(sources->unknown.source != NULL ? refuse_comparison_with_x(synthesis) : STATUS_OK);
    TRY(run_script(synthesis, lowering));
    TRY(read_gates(synthesis, design));
    design_set_name(design, slice_of(sources->top));
    text_truncate(verilog, 0);
    write_pieces(verilog, sources, false);
    design_add_attribute(design, ATTRIBUTE_VERILOG_TEXT, text_slice(verilog));
    report_note(synthesis->diagnostics, NOWHERE,
                "the module '%s' was read through Yosys, without any delays", design->name);
    return STATUS_OK;
}

// Yosys runs in the source's folder, where it finds the files of $readmemh.
Status synthesise_verilog(const VerilogSources *sources, const ReadOptions *options, Design *design,
                          Diagnostics *diagnostics) {
    if (options->synthesiser.run == NULL) {
        return report_failure(diagnostics, "Yosys, which could read it, cannot be run here");
    }
    Arena storage = {0};
    Text verilog = {0};
    VerilogSynthesis synthesis = {
        sources,
        options->synthesiser,
        {.is_system_verilog = sources->is_system_verilog,
         .folder = path_beside(&storage, sources->files.first->name, slice_of("."))},
        diagnostics};
    const Status status = synthesise(&synthesis, &options->parameters, &verilog, design);
    text_free(&synthesis.run.printed);
    text_free(&synthesis.run.gates);
    text_free(&verilog);
    arena_free(&storage);
    return status;
}
