// Optimises and pipelines a source for Verilog, and relays the outside tools' warnings.
#include "cli/common/hardware.h"

#include "cli/common/optimiser_options.h"
#include "cli/source.h"
#include "emit/hdl/rtl/rtl.h"
#include "ir/order.h"
#include "ir/rtl/lower.h"
#include "optimise/optimise.h"
#include "optimise/words/words.h"

enum { MOST_TOOL_WARNINGS = 10 };

const Option option_module = {
    .name = "module", .value_name = "NAME", .help = "the module's name, if not the circuit's"};
const Option option_pipeline = {.name = "pipeline",
                                .value_name = "N",
                                .is_number = true,
                                .most = LIMIT_PIPELINE_STAGES,
                                .help = "cut the logic into N clocked stages"};
const Option option_testbench = {
    .name = "testbench", .value_name = "FILE", .help = "also write a self-checking test bench"};

const Option option_style = {.name = "style",
                             .choices = LIST_OF(char, "rtl", "gates"),
                             .help = "write words and statements, or single gates"};

enum { STYLE_RTL, STYLE_GATES };

// A latch made of gates, as a PAL may hold, has no RTL. Instances would hide where a loop runs.
static bool has_loop(const Design *source) {
    Indices order = {0};
    const bool is_ordered =
        source->definitions.count > 0 || netlist_order(&source->netlist, ORDER_LIVE, &order);
    VECTOR_FREE(&order);
    return !is_ordered;
}

bool wants_rtl(const Invocation *invocation, const Design *source) {
    if (design_has_words(source) && has_loop(source)) {
        return false;
    }
    if (!design_has_words(source) || option_is_given(invocation, &option_style)) {
        return design_has_words(source) && option_choice(invocation, &option_style, 0) == STYLE_RTL;
    }
    return option_choice(invocation, &option_optimise, OPTIMISE_NONE) == OPTIMISE_NONE &&
           !option_is_given(invocation, &option_pipeline) && words_need_rtl(source);
}

static OptimiseGoal chosen_goal(const Invocation *invocation) {
    return (OptimiseGoal)option_choice(invocation, &option_optimise, OPTIMISE_AREA);
}

// Only the file's own name is given, so that the text is the same wherever the file lies.
static const char *describe_origin(Invocation *invocation, const Design *source) {
    static const char *const treatments[] = {[OPTIMISE_NONE] = "with the gates as written",
                                             [OPTIMISE_AREA] = "optimised for area",
                                             [OPTIMISE_DEPTH] = "optimised for depth",
                                             [OPTIMISE_LUT4] = "optimised for LUTs of 4 inputs",
                                             [OPTIMISE_LUT6] = "optimised for LUTs of 6 inputs"};
    const char *label = source_label(invocation, 0);
    const char *slash = strrchr(label, '/');
    const char *name = invocation->sources.items[0].is_inline ? "the command line"
                       : slash != NULL                        ? slash + 1
                                                              : label;
    if (wants_rtl(invocation, source)) {
        return arena_printf(&invocation->storage, "from %s", name);
    }
    return arena_printf(&invocation->storage, "from %s, %s", name,
                        treatments[chosen_goal(invocation)]);
}

VerilogOptions verilog_options(Invocation *invocation, const Design *source) {
    const uint32_t latency = (uint32_t)option_number(invocation, &option_pipeline, 0);
    const VerilogOptions options = {.module = option_text(invocation, &option_module),
                                    .origin = describe_origin(invocation, source),
                                    .has_clock = latency > 0 || words_need_clock(source),
                                    .latency = latency,
                                    .is_as_written = chosen_goal(invocation) == OPTIMISE_NONE};
    if (options.module != NULL) {
        HdlInterface interface = verilog_interface(source, &options);
        if (!identifier_spells(interface.module, options.module)) {
            report_warning(invocation->diagnostics, NOWHERE,
                           "the module is called %s, since \"%s\" is a port or no legal name",
                           interface.module, options.module);
        }
        hdl_interface_free(&interface);
    }
    return options;
}

// Pipelining cuts gates, so LUTs are made of the stages afterwards.
static Status build_pipeline(Invocation *invocation, const Design *source, uint32_t latency,
                             Design *hardware) {
    const OptimiseGoal goal = chosen_goal(invocation);
    const bool wants_luts = goal_lut_size(goal) > 0;
    Design gates = {0};
    Design stages = {0};
    Status status = run_optimiser(invocation, optimise_design, wants_luts ? OPTIMISE_AREA : goal,
                                  source, &gates);
    if (status == STATUS_OK) {
        status = pipeline_design(&gates, latency, wants_luts ? &stages : hardware,
                                 invocation->diagnostics);
    }
    if (status == STATUS_OK && wants_luts) {
        status = run_optimiser(invocation, optimise_design, goal, &stages, hardware);
    }
    design_free(&gates);
    design_free(&stages);
    return status;
}

static Status build_gates(Invocation *invocation, const Design *source,
                          const VerilogOptions *options, Design *hardware) {
    if (options->latency > 0) {
        return build_pipeline(invocation, source, options->latency, hardware);
    }
    return run_optimiser(invocation, optimise_design, chosen_goal(invocation), source, hardware);
}

Status build_hardware(Invocation *invocation, const Design *source, const VerilogOptions *options,
                      Design *hardware) {
    Diagnostics *diagnostics = invocation->diagnostics;
    *hardware = (Design){0};
    if (wants_rtl(invocation, source)) {
        if (options->latency > 0) {
            return report_error(diagnostics, NOWHERE,
                                "--pipeline cuts gates into stages, so it needs --style gates");
        }
        if (goal_lut_size(chosen_goal(invocation)) > 0) {
            return report_error(diagnostics, NOWHERE,
                                "--optimise %s makes LUTs of gates, so it needs --style gates",
                                option_text(invocation, &option_optimise));
        }
        return run_optimiser(invocation, optimise_words, chosen_goal(invocation), source, hardware);
    }
    if (!design_has_words(source)) {
        return build_gates(invocation, source, options, hardware);
    }
    Design gates = {0};
    Status status = design_lower(source, (LowerOptions){0}, &gates, diagnostics);
    if (status == STATUS_OK) {
        status = build_gates(invocation, &gates, options, hardware);
    }
    design_free(&gates);
    return status;
}

Status write_hardware(Text *out, const Design *hardware, const VerilogOptions *options,
                      Diagnostics *diagnostics) {
    if (!design_has_words(hardware)) {
        return write_verilog(out, hardware, options, diagnostics);
    }
    write_rtl_verilog(out, hardware, options, diagnostics);
    return STATUS_OK;
}

Status generate_verilog(Invocation *invocation, const Design *source, const VerilogOptions *options,
                        Text *out) {
    Design hardware = {0};
    Status status = build_hardware(invocation, source, options, &hardware);
    if (status == STATUS_OK) {
        status = write_hardware(out, &hardware, options, invocation->diagnostics);
    }
    design_free(&hardware);
    return status;
}

Status write_in_folder(Invocation *invocation, const char *folder, const char *name,
                       Slice content) {
    TRY(host_make_folder(invocation->host, folder, invocation->diagnostics));
    const char *path = arena_printf(&invocation->storage, "%s/%s", folder, name);
    return host_write_file(invocation->host, path, content, invocation->diagnostics);
}

void report_tool_warnings(Invocation *invocation, const char *tool, Slice printed,
                          const char *mark) {
    uint32_t count = 0;
    for (Slice line; count < MOST_TOOL_WARNINGS && slice_next_line(&printed, &line);) {
        if (slice_find(line, mark) == NULL) {
            continue;
        }
        if (count++ == 0) {
            report_warning(invocation->diagnostics, NOWHERE, "%s has warnings", tool);
        }
        report_hint(invocation->diagnostics, "%.*s", SLICE_PRINTF(line));
    }
}
