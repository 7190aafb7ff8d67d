#include "base/threads.h"
#include "cli/common/sim_stimulus.h"
#include "cli/common/waveform.h"
#include "cli/options.h"
#include "cli/source.h"
#include "sim/vectors/summary.h"
#include "sim/wave/picture/picture.h"

#include <inttypes.h>

// The pictures are in the order of PictureKind.
enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_DIAGRAM, FORMAT_SVG, FORMAT_WAVEDROM, FORMAT_HTML };

static const Option option_jobs = {.name = "jobs",
                                   .letter = 'j',
                                   .value_name = "N",
                                   .is_number = true,
                                   .least = 1,
                                   .most = LIMIT_JOBS,
                                   .help = "threads, for a circuit without registers or delays"};
static const Option option_delay = {
    .name = "delay", .value_name = "D", .help = "ns for each gate without a delay of its own"};
static const Option option_period = {
    .name = "period",
    .value_name = "T",
    .help = "ns from one vector to the next (default 10, or enough to settle)"};
static const Option option_fst = {
    .name = "fst", .value_name = "FILE", .help = "the same in GTKWave's compact format"};
static const Option option_internal = {.name = "internal",
                                       .help = "show every gate and register in the waveform"};
static const Option option_shown = {.name = "signals",
                                    .value_name = "'rx.*,count'",
                                    .repeats = true,
                                    .help = "show these named signals too; * matches any text"};
static const Option option_view = {.name = "view", .help = "open the waveform in GTKWave"};
static const Option option_engine = {.name = "engine",
                                     .choices =
                                         LIST_OF(char, "auto", "batch", "cycle", "event", "word"),
                                     .help = "insist on one engine; only event has delays"};
static const Option option_portable = {.name = "portable",
                                       .help = "do without AVX2; the results are the same"};

typedef struct {
    Invocation *invocation;
    OpenStimulus vectors;
    WaveformFiles files;
    Simulation simulation;
    Picture picture;
    Strings patterns;
    Text result; // what is written after the run
} SimulationJob;

static bool wants_diagram(const Invocation *invocation) {
    return invocation->format >= FORMAT_DIAGRAM;
}

static bool result_is_displaced(const SimulationJob *job) {
    return displaces_result(job->invocation, job->files.vcd) ||
           displaces_result(job->invocation, job->files.fst);
}

static Status read_time(Invocation *invocation, const Option *option, uint64_t least,
                        uint64_t *time) {
    const char *text = option_text(invocation, option);
    if (text == NULL || (time_parse(slice_of(text), time) && *time >= least)) {
        return STATUS_OK;
    }
    report_error(invocation->diagnostics, NOWHERE, "--%s takes a time%s, not %s", option->name,
                 least > 0 ? TRANSLATED(" above 0") : "", text);
    report_hint(invocation->diagnostics,
                "write 5 or 0.25 for nanoseconds, or 250ps, 2us, 1ms; the finest step is 1 ps");
    return STATUS_BAD_INPUT;
}

// Those of the top circuit. Rows would gain a column, so only pictures show them unasked.
static void show_states(SimulationJob *job, const Design *design) {
    const WordForm *words = &design->netlist.words;
    for (size_t i = 0; i < words->named.count; i++) {
        const NamedWord *word = &words->named.items[i];
        if (word->machine != NO_MACHINE && bus_is_whole(word->bus)) {
            VECTOR_PUSH(&job->patterns, dotted_path(&job->invocation->storage, word->name));
        }
    }
}

static Status read_options(SimulationJob *job, const Design *design, SimulationOptions *options) {
    Invocation *invocation = job->invocation;
    job->files =
        (WaveformFiles){option_text(invocation, &option_vcd), option_text(invocation, &option_fst),
                        option_is_given(invocation, &option_view)};
    if (job->files.is_viewed && job->files.vcd == NULL && job->files.fst == NULL) {
        job->files.vcd = "minterm.vcd";
        report_note(invocation->diagnostics, NOWHERE, "the waveform goes to %s", job->files.vcd);
    }
    options->is_traced =
        job->files.vcd != NULL || job->files.fst != NULL || wants_diagram(invocation);
    options->traces_internal = options->is_traced && option_is_given(invocation, &option_internal);
    if (!options->is_traced && option_is_given(invocation, &option_internal)) {
        report_warning(invocation->diagnostics, NOWHERE,
                       "--internal does nothing without --vcd, --fst or a diagram");
    }
    if (option_is_given(invocation, &option_summary) && wants_diagram(invocation)) {
        return report_error(invocation->diagnostics, NOWHERE, "a summary is either text or csv");
    }
    options->engine = (EngineKind)option_choice(invocation, &option_engine, ENGINE_AUTOMATIC);
    if (wants_diagram(invocation)) {
        show_states(job, design);
    }
    option_list(invocation, &option_shown, &job->patterns);
    options->signals = job->patterns;
    options->until = option_text(invocation, &option_until);
    if (job->patterns.count > 0 && !options->is_traced &&
        option_is_given(invocation, &option_summary)) {
        report_warning(invocation->diagnostics, NOWHERE, "a summary leaves out --signals");
    }
    options->is_portable = option_is_given(invocation, &option_portable);
    options->jobs = (uint32_t)option_number(invocation, &option_jobs, 1);
    options->timing.has_delay = option_is_given(invocation, &option_delay);
    TRY(read_time(invocation, &option_delay, 0, &options->timing.delay));
    return read_time(invocation, &option_period, 1, &options->timing.period);
}

// A file that could not be read to its end must not pass for a shorter one.
static Status run_vectors(SimulationJob *job, Observers observers) {
    observers.radix = chosen_radix(job->invocation);
    const Status status = run_with_waveform(job->invocation, &job->simulation,
                                            &job->vectors.stimulus, observers, job->files);
    TRY(close_stimulus(job->invocation, &job->vectors));
    return status;
}

static bool ran_to_end(Status status) { return status == STATUS_OK || status == STATUS_NO; }

static Status write_rows(SimulationJob *job, Sink sink) {
    const bool is_single = is_single_vector(job->invocation, &job->vectors.stimulus);
    const RowStyle style = job->invocation->format == FORMAT_CSV ? ROWS_CSV
                           : is_single                           ? ROWS_EQUATIONS
                                                                 : ROWS_TABLE;
    return run_vectors(job, (Observers){.rows = sink, .style = style});
}

static Status make_summary(SimulationJob *job) {
    const Ports *outputs = &job->simulation.flat->outputs;
    uint64_t *ones = ARENA_ARRAY(&job->invocation->storage, uint64_t, ports_width(outputs));
    const Status status = run_vectors(job, (Observers){.ones = ones});
    (job->invocation->format == FORMAT_CSV ? summary_write_csv : summary_write_table)(
        &job->result, outputs, ones, job->vectors.stimulus.taken);
    return status;
}

static Status make_diagram(SimulationJob *job) {
    const PictureOptions options = {.kind = (PictureKind)(job->invocation->format - FORMAT_DIAGRAM),
                                    .radix = chosen_radix(job->invocation),
                                    .period = job->simulation.options.timing.period};
    const Listener listener = picture_start(&job->picture, &job->simulation.signals.wave, options);
    const Status status = run_vectors(job, (Observers){.listeners = {listener}});
    if (ran_to_end(status)) {
        TRY(picture_write(&job->picture, job->vectors.stimulus.taken * options.period, &job->result,
                          job->invocation->diagnostics));
    }
    return status;
}

static Status write_results(SimulationJob *job) {
    Invocation *invocation = job->invocation;
    Sink sink;
    TRY(open_result(invocation, &sink));
    const Status status = wants_diagram(invocation)                      ? make_diagram(job)
                          : option_is_given(invocation, &option_summary) ? make_summary(job)
                                                                         : write_rows(job, sink);
    // A sink that has failed is finished too, since that reports the fault.
    if (!sink.write(sink.context, ran_to_end(status) ? text_slice(&job->result) : slice_of("")) ||
        ran_to_end(status)) {
        TRY(host_finish_output(invocation->host, sink, invocation->diagnostics));
    }
    return status;
}

// `status` is that of the run, which has given its results.
static Status check_halting(const SimulationJob *job, Status status) {
    const Simulation *simulation = &job->simulation;
    Diagnostics *diagnostics = job->invocation->diagnostics;
    const uint64_t cycles = job->vectors.stimulus.taken;
    if (!ran_to_end(status) || simulation->options.until == NULL || simulation->has_halted) {
        return status;
    }
    if (!job->vectors.is_endless) {
        report_warning(diagnostics, NOWHERE, "%s was never 1 in %" PRIu64 " cycle%s",
                       simulation->options.until, cycles, plural(cycles));
        return status;
    }
    report_limit(diagnostics, NOWHERE, "%s was never 1 in %" PRIu64 " cycles, the limit",
                 simulation->options.until, cycles);
    report_hint(diagnostics, "--cycles N sets another");
    return status == STATUS_OK ? STATUS_LIMIT : status;
}

// A sequence through a clocked circuit is a textbook's timing diagram, unless a table is asked for.
static bool defaults_to_diagram(const SimulationJob *job, const Design *design) {
    const Invocation *invocation = job->invocation;
    const Stimulus *stimulus = &job->vectors.stimulus;
    return !invocation->format_is_chosen && stimulus->sequence_count > 0 &&
           stimulus->kind == STIMULUS_COUNTING && stimulus->count <= MOST_PERIODS_SHOWN &&
           !option_is_given(invocation, &option_exhaustive) &&
           !option_is_given(invocation, &option_summary) && design_has_registers(design);
}

static Status run_job(SimulationJob *job, const Design *design) {
    Diagnostics *diagnostics = job->invocation->diagnostics;
    SimulationOptions options = {0};
    TRY(open_stimulus(job->invocation, design, &job->vectors));
    if (defaults_to_diagram(job, design)) {
        job->invocation->format = FORMAT_DIAGRAM;
    }
    TRY(read_options(job, design, &options));
    TRY(simulation_prepare(&job->simulation, design, options, diagnostics));
    if (options.jobs > 1 &&
        (job->simulation.options.engine != ENGINE_BATCH || options.until != NULL)) {
        report_note(diagnostics, NOWHERE, "each vector follows from the last, so one thread runs");
    }
    return check_halting(job, result_is_displaced(job) ? run_vectors(job, (Observers){0})
                                                       : write_results(job));
}

static Status simulate(Invocation *invocation, const Design *design) {
    SimulationJob job = {.invocation = invocation};
    const Status status = run_job(&job, design);
    close_stimulus(invocation, &job.vectors);
    picture_free(&job.picture);
    simulation_free(&job.simulation);
    VECTOR_FREE(&job.patterns);
    text_free(&job.result);
    return status;
}

static Status run(Invocation *invocation) { return with_source_as_words(invocation, simulate); }

const Command command_sim = {
    .name = "sim",
    .group = GROUP_ANALYSE,
    .summary = "simulate vectors, clock cycles or gate delays",
    .operands = "SRC [name=value ...]",
    .description =
        "name=value gives one vector, or holds some inputs while the others vary. With\n"
        "registers a vector is a clock cycle, and x=0101 gives x a value for each, drawn\n"
        "as a timing diagram. If a vectors file has output columns they are checked, and\n"
        "a difference or a broken assertion gives exit code 1.",
    .example = "minterm sim @trio A=1 B=0 C=1\n"
               "minterm sim @trio --exhaustive --vcd trio.vcd\n"
               "minterm sim -e \"F = AB + A'C\" --exhaustive --delay 1 --to diagram",
    .source_count = 1,
    .simulates = true,
    .most_operands = UINT32_MAX,
    .formats = LIST_OF(char, "text", "csv", "diagram", "svg", "wavedrom", "html"),
    .options =
        LIST_OF(Option, &option_vectors, &option_replay_clock, &option_replay_scope,
                &option_exhaustive, &option_random, &option_seed, &option_cycles, &option_sequence,
                &option_until, &option_shown, &option_summary, &option_radix, &option_delay,
                &option_period, &option_vcd, &option_fst, &option_internal, &option_view,
                &option_jobs, &option_engine, &option_portable),
    .run = run,
};
