// `minterm fpga`: assigns pins, writes the project and runs its tools. The bitstream is built in a
// scratch folder, so a design that does not fit leaves the output folder as it was.
#include "cli/common/fpga_request.h"
#include "cli/common/fpga_sources.h"
#include "cli/common/fpga_tools.h"
#include "cli/common/optimiser_options.h"
#include "cli/source.h"

static const Option option_no_build = {.name = "no-build",
                                       .help = "write the sources and the Makefile only"};
static const Option option_program = {.name = "program", .help = "load the board too"};

typedef struct {
    Invocation *invocation;
    const Design *source;
    Board board;
    WiringRequest request;
    Wiring wiring;
    FpgaProject project;
    Text bitstream;
    Text report;
} FpgaBuild;

static Status check_usage(FpgaBuild *build) {
    Invocation *invocation = build->invocation;
    if (invocation->output_path == NULL || strcmp(invocation->output_path, "-") == 0) {
        return report_error(invocation->diagnostics, NOWHERE,
                            "fpga needs a folder to write to: -o DIR");
    }
    if (option_is_given(invocation, &option_no_build) &&
        option_is_given(invocation, &option_program)) {
        return report_error(invocation->diagnostics, NOWHERE,
                            "--program cannot go with --no-build");
    }
    if (option_is_given(invocation, &option_fpga_serial) &&
        option_is_given(invocation, &option_fpga_clock)) {
        return report_error(invocation->diagnostics, NOWHERE,
                            "--clock cannot go with --serial, where each line is one cycle");
    }
    if (design_output_count(build->source) == 0 ||
        (option_is_given(invocation, &option_fpga_serial) &&
         plain_width_from(&build->source->outputs, 0) == 0)) {
        return report_error(invocation->diagnostics, NOWHERE, "the circuit has no output to show");
    }
    return STATUS_OK;
}

// A table has no gates of its own to keep, so it is built for the part's LUTs unless told
// otherwise.
static void assume_luts_for_table(const FpgaBuild *build) {
    Invocation *invocation = build->invocation;
    const bool is_table = build->source->form == BODY_TWO_LEVEL ||
                          design_attribute(build->source, ATTRIBUTE_TABLE) != NULL;
    if (is_table && !option_is_given(invocation, &option_optimise) &&
        !wants_rtl(invocation, build->source)) {
        const char *goal = build->board.part.family->lut_size == 6 ? "lut6" : "lut4";
        VECTOR_PUSH(&invocation->arguments, (Argument){.option = &option_optimise, .value = goal});
    }
}

static Status make_project(FpgaBuild *build) {
    Invocation *invocation = build->invocation;
    TRY(load_board(invocation, &build->board));
    assume_luts_for_table(build);
    const VerilogOptions options = verilog_options(invocation, build->source);
    build->request.is_clocked = options.has_clock;
    build->request.latency = options.latency;
    TRY(check_usage(build));
    TRY(read_wiring_request(invocation, &build->request));
    TRY(wiring_make(&build->wiring, build->source, &build->board, &build->request,
                    invocation->diagnostics));
    TRY(add_fpga_sources(invocation, &build->wiring, options, &build->project));
    project_plan(&build->project);
    write_wiring(&build->report, &build->wiring);
    return STATUS_OK;
}

// Writes the folder, with the bitstream if there is one, and then the report.
static Status deliver(FpgaBuild *build) {
    Invocation *invocation = build->invocation;
    const char *folder = invocation->output_path;
    TRY(save_project(invocation, &build->project, folder));
    if (build->bitstream.length > 0) {
        const char *name = project_bitstream(&build->project);
        TRY(write_in_folder(invocation, folder, name, text_slice(&build->bitstream)));
        text_printf(&build->report, "Wrote %s/%s.\n", folder, name);
    }
    flush_diagnostics(invocation);
    return host_write_file(invocation->host, NULL, text_slice(&build->report),
                           invocation->diagnostics);
}

static Status run_build(FpgaBuild *build) {
    Invocation *invocation = build->invocation;
    const FpgaProject *project = &build->project;
    TRY(make_project(build));
    if (option_is_given(invocation, &option_no_build)) {
        return deliver(build);
    }
    const ToolStep *missing = find_missing_tool(invocation, project);
    if (missing != NULL) {
        TRY(deliver(build));
        return report_missing_tool(invocation, project, missing, invocation->output_path);
    }
    const char *scratch = NULL;
    TRY(build_bitstream(invocation, project, &scratch, &build->bitstream, &build->report));
    TRY(deliver(build));
    return option_is_given(invocation, &option_program)
               ? load_bitstream(invocation, project, scratch)
               : STATUS_OK;
}

static Status use_source(Invocation *invocation, const Design *source) {
    FpgaBuild build = {.invocation = invocation, .source = source};
    const Status status = run_build(&build);
    text_free(&build.bitstream);
    text_free(&build.report);
    project_free(&build.project);
    wiring_free(&build.wiring);
    VECTOR_FREE(&build.request.pins);
    board_free(&build.board);
    return status;
}

static Status run(Invocation *invocation) { return with_source_as_words(invocation, use_source); }

const Command command_fpga = {
    .name = "fpga",
    .group = GROUP_BUILD,
    .summary = "a bitstream for an FPGA board",
    .operands = "SRC --board B -o DIR",
    .description =
        "Gives each port a switch, a button, an LED, a digit or a header pin, prints the\n"
        "wiring, and runs the tools of the board's family. DIR gets the bitstream, beside\n"
        "top.v, the constraints and a Makefile that rebuilds it. The exit code is 1 if\n"
        "the design does not fit, and 4 if a tool is missing; `make` then builds DIR.",
    .example = "minterm fpga @trio_controller --board icebreaker -o trio --program\n"
               "minterm fpga @nim_product -p N=8 --board basys3 --pin y=hex -o product\n"
               "minterm fpga @nim_product -p N=32 --board icestick --serial -o product",
    .source_count = 1,
    .options = LIST_OF(Option, &option_fpga_board, &option_fpga_pin, &option_fpga_pcf,
                       &option_fpga_clock, &option_fpga_frequency, &option_fpga_debounce,
                       &option_fpga_serial, &option_fpga_baud, &option_style, OPTIMISER_OPTIONS,
                       &option_pipeline, &option_no_build, &option_program),
    .run = run,
};
