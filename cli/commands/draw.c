#include "cli/common/functions.h"
#include "cli/common/graphviz.h"
#include "cli/common/optimiser_options.h"
#include "cli/common/teaching.h"
#include "draw/blocks/blocks.h"
#include "draw/plugboard.h"
#include "draw/schematic/picture.h"
#include "draw/state_diagram.h"
#include "ir/flatten.h"
#include "ir/next_state.h"
#include "ir/rtl/lower.h"
#include "ir/select.h"
#include "minimise/design.h"
#include "optimise/optimise.h"
#include "teach/model/realisation/realisation.h"

#include <inttypes.h>

typedef enum { FORMAT_SVG, FORMAT_LATEX } DrawFormat;
typedef enum {
    AS_GATES,
    AS_NAND,
    AS_NOR,
    AS_JR01,
    AS_BLOCKS,
    AS_STATES,
    AS_MUX,
    AS_DECODER, // these three are in the order of ArrayKind
    AS_ROM,
    AS_PLA,
} DrawStyle;

static const Option option_as = {.name = "as",
                                 .choices = LIST_OF(char, "gates", "nand", "nor", "jr01", "blocks",
                                                    "states", "mux", "decoder", "rom", "pla"),
                                 .help = "what to draw the circuit with, or as"};

static const Option option_select = {.name = "select",
                                     .value_name = "A,B",
                                     .help =
                                         "the select lines of --as mux, most significant first"};

// The intermediate results of drawing; each is empty if its step was not needed.
typedef struct {
    Minimised minimised;
    Design two_level;
    Design optimised;
    Design mapped;
    Design flat;
    Schematic schematic;
    LogicArray array;
    Diagram diagram;
} DrawStages;

// What a schematic is drawn from.
typedef struct {
    const Design *design;
    uint32_t flipflops; // if the design is their excitation functions, how many there are
    bool is_table;      // of rows or of states: it has no gates of its own
} DrawnLogic;

static DrawStyle style_of(const Invocation *invocation) {
    return (DrawStyle)option_choice(invocation, &option_as, AS_GATES);
}

static Status minimise(Invocation *invocation, const Design *design, Form form,
                       DrawStages *stages) {
    const MinimiseRequest request = {.options.form = form};
    return minimise_design(design, &request, host_monitor(invocation->host), &stages->minimised,
                           invocation->diagnostics);
}

// AND-OR, or OR-AND for a product of sums.
static Design gates_of(const Design *source, const Minimised *minimised, Form form) {
    Design design = design_like(source);
    Cover cover = minimised_cover(minimised, 0);
    netlist_add_cover(&design.netlist, &cover, form == FORM_POS);
    cover_free(&cover);
    return design;
}

static bool asks_for_two_levels(const Invocation *invocation) {
    return option_is_given(invocation, &option_form) ||
           option_is_given(invocation, &option_flipflop);
}

static Status draw_gates(Invocation *invocation, DrawnLogic logic, DrawStages *stages,
                         Canvas *canvas) {
    const Design *design = logic.design;
    const DrawStyle style = style_of(invocation);
    Diagnostics *diagnostics = invocation->diagnostics;
    const OptimiseGoal goal =
        (OptimiseGoal)option_choice(invocation, &option_optimise, OPTIMISE_NONE);
    if (asks_for_two_levels(invocation) || (logic.is_table && goal == OPTIMISE_NONE)) {
        const Form form =
            (Form)option_choice(invocation, &option_form, style == AS_NOR ? FORM_POS : FORM_SOP);
        TRY(minimise(invocation, design, form, stages));
        stages->two_level = gates_of(design, &stages->minimised, form);
        design = &stages->two_level;
    }
    if (goal != OPTIMISE_NONE) {
        TRY(run_optimiser(invocation, optimise_design, goal, design, &stages->optimised));
        design = &stages->optimised;
    } else {
        warn_of_idle_search_options(invocation);
    }
    if (style != AS_GATES) {
        TRY(map_to_gates(design, style == AS_NAND ? GATE_NAND : GATE_NOR,
                         host_monitor(invocation->host), &stages->mapped, diagnostics));
        design = &stages->mapped;
    }
    TRY(design_flatten(design, &stages->flat, diagnostics));
    design_sweep(&stages->flat);
    const FlipFlop flipflop = (FlipFlop)option_choice(invocation, &option_flipflop, FLIPFLOP_D);
    TRY(logic.flipflops > 0 ? schematic_with_flipflops(&stages->flat, flipflop, logic.flipflops,
                                                       &stages->schematic, diagnostics)
                            : schematic_of(&stages->flat, &stages->schematic, diagnostics));
    draw_schematic(canvas, &stages->schematic);
    return STATUS_OK;
}

static Status draw_realisation(Invocation *invocation, const Design *design, DrawStages *stages,
                               Canvas *canvas) {
    const RealisationRequest request = {design,
                                        (Form)option_choice(invocation, &option_form, FORM_SOP),
                                        host_monitor(invocation->host), invocation->diagnostics};
    if (option_is_given(invocation, &option_optimise)) {
        report_warning(invocation->diagnostics, NOWHERE, "--optimise has no effect with --as %s",
                       option_text(invocation, &option_as));
    }
    if (style_of(invocation) != AS_MUX) {
        TRY(realise_array(&request, (ArrayKind)(style_of(invocation) - AS_DECODER),
                          &stages->array));
        draw_array(canvas, &stages->array, design);
        return STATUS_OK;
    }
    Strings selects = {0};
    option_list(invocation, &option_select, &selects);
    const Status status = realise_multiplexers(&request, &selects, &stages->schematic);
    if (status == STATUS_OK) {
        draw_schematic(canvas, &stages->schematic);
    }
    VECTOR_FREE(&selects);
    return status;
}

static Status check_fit(Invocation *invocation, uint64_t needed, uint32_t present,
                        const char *what) {
    if (needed <= present) {
        return STATUS_OK;
    }
    report_error(invocation->diagnostics, NOWHERE,
                 "this does not fit the JR01: it needs %" PRIu64 " %s, and the toy has %" PRIu32,
                 needed, what, present);
    return STATUS_NO;
}

// Columns have no diodes, so a term that two lamps use takes two columns.
static Cover columns_of(const Design *design, const Minimised *minimised) {
    Cover columns = cover_empty(design_shape(design));
    for (uint32_t output = 0; output < design_output_count(design); output++) {
        const Cover *terms = &minimised_part(minimised, output)->solutions.items[0];
        for (size_t i = 0; i < terms->count; i++) {
            uint64_t *cube = cover_add(&columns);
            memcpy(cube, cover_cube(terms, i), columns.shape.input_words * sizeof *cube);
            cube_set_output(columns.shape, cube, output);
        }
    }
    return columns;
}

static Status draw_jr01(Invocation *invocation, const Design *design, DrawStages *stages,
                        Canvas *canvas) {
    if (design_has_registers(design)) {
        report_error(invocation->diagnostics, NOWHERE,
                     "this does not fit the JR01: it needs registers, and the toy has none");
        return STATUS_NO;
    }
    TRY(check_fit(invocation, design_input_count(design), JR01_SLIDERS, "sliders"));
    TRY(check_fit(invocation, design_output_count(design), JR01_LAMPS, "lamps"));
    TRY(minimise(invocation, design, FORM_SOP, stages));
    Cover columns = columns_of(design, &stages->minimised);
    const Status status = check_fit(invocation, columns.count, JR01_COLUMNS, "columns");
    for (uint32_t output = 0; status != STATUS_OK && output < design_output_count(design);
         output++) {
        const uint64_t terms = minimised_part(&stages->minimised, output)->terms;
        report_hint(invocation->diagnostics, "%s takes %" PRIu64 " term%s at the least",
                    design->outputs.columns.items[output], terms, plural(terms));
    }
    if (status == STATUS_OK) {
        draw_plugboard(canvas, design, &columns);
    }
    cover_free(&columns);
    return status;
}

static Status draw_blocks(Invocation *invocation, const Design *design, DrawStages *stages,
                          Canvas *canvas) {
    if (!design_has_words(design)) {
        report_error(invocation->diagnostics, NOWHERE,
                     "a block diagram shows words, and %s has only gates",
                     source_label(invocation, 0));
        report_hint(invocation->diagnostics, "it needs a `circuit` block, without --form or "
                                             "--flipflop; --as gates draws any source");
        return STATUS_BAD_INPUT;
    }
    const LowerOptions sweep = {ALL_CELLS, .keeps_async_resets = true};
    TRY(design_lower(design, sweep, &stages->flat, invocation->diagnostics));
    TRY(block_diagram_of(&stages->flat, &canvas->setter, &stages->diagram,
                         invocation->diagnostics));
    return lay_out_and_draw(invocation, &stages->diagram, canvas);
}

static Canvas canvas_for(Invocation *invocation) {
    const Typesetter setter =
        typesetter_for(invocation, invocation->format == FORMAT_LATEX ? MEDIUM_LATEX : MEDIUM_SVG);
    return canvas_new(&setter);
}

static Status write_picture(Invocation *invocation, const Canvas *canvas, const char *title) {
    Text out = {0};
    canvas_write(canvas, title, &out);
    const Status status = write_result(invocation, &out);
    text_free(&out);
    return status;
}

static Status draw_states(Invocation *invocation, const Design *design, Automaton *automaton,
                          Diagram *diagram, Canvas *canvas) {
    Diagnostics *diagnostics = invocation->diagnostics;
    if (automaton_size(automaton) == 0) {
        report_error(diagnostics, NOWHERE, "%s has no registers, and so no states to draw",
                     source_label(invocation, 0));
        report_hint(diagnostics,
                    "give a state table, a `machine`, or equations such as Q+ = Q ^ T");
        return STATUS_BAD_INPUT;
    }
    if (design->machines.count > 1) {
        report_note(diagnostics, NOWHERE, "this is %s, the first of %zu machines", automaton->name,
                    design->machines.count);
    }
    if (asks_for_two_levels(invocation) || option_is_given(invocation, &option_optimise)) {
        report_warning(diagnostics, NOWHERE,
                       "--form, --flipflop and --optimise have no effect on a state diagram");
    }
    TRY(state_diagram_of(automaton, &canvas->setter, diagram, diagnostics));
    TRY(lay_out_and_draw(invocation, diagram, canvas));
    draw_state_legend(automaton, canvas);
    return write_picture(invocation, canvas, design->name);
}

static Status run_states(Invocation *invocation) {
    Design design;
    Automaton written = {0};
    Automaton reduced = {0};
    Diagram diagram = {0};
    Canvas canvas = canvas_for(invocation);
    const MachineRequest request = {
        .wants_registers = true, .written = &written, .reduced = &reduced};
    Status status = load_source_for(invocation, request, &design);
    if (status == STATUS_OK) {
        Automaton *drawn = automaton_size(&reduced) > 0 ? &reduced : &written;
        status = draw_states(invocation, &design, drawn, &diagram, &canvas);
    }
    canvas_free(&canvas);
    diagram_free(&diagram);
    automaton_free(&reduced);
    automaton_free(&written);
    design_free(&design);
    return status;
}

static Status draw_logic(Invocation *invocation, DrawnLogic logic) {
    const Design *design = logic.design;
    const DrawStyle style = style_of(invocation);
    Canvas canvas = canvas_for(invocation);
    DrawStages stages = {0};
    Status status = style >= AS_MUX      ? draw_realisation(invocation, design, &stages, &canvas)
                    : style == AS_BLOCKS ? draw_blocks(invocation, design, &stages, &canvas)
                    : style == AS_JR01   ? draw_jr01(invocation, design, &stages, &canvas)
                                         : draw_gates(invocation, logic, &stages, &canvas);
    if (status == STATUS_OK) {
        status = write_picture(invocation, &canvas, design->name);
    }
    canvas_free(&canvas);
    diagram_free(&stages.diagram);
    schematic_free(&stages.schematic);
    cover_free(&stages.array.lines);
    minimised_free(&stages.minimised);
    design_free(&stages.two_level);
    design_free(&stages.optimised);
    design_free(&stages.mapped);
    design_free(&stages.flat);
    return status;
}

static Status use_design(Invocation *invocation, const Design *design) {
    return draw_logic(invocation, (DrawnLogic){.design = design});
}

// Logic that is to be minimised is first cut from its flip-flops, which are drawn back in.
static Status draw_source(Invocation *invocation, Design *design) {
    const bool is_state_table = design_attribute(design, ATTRIBUTE_STATE_FORMAT) != NULL;
    DrawnLogic logic = {design, .is_table = is_state_table || design->form == BODY_TWO_LEVEL};
    if (is_state_table || asks_for_two_levels(invocation)) {
        const uint32_t other_inputs =
            design_input_count(design) -
            (has_registers_to_open(invocation, design) ? design_next_state_bits(design) : 0);
        TRY(open_registers(invocation, design));
        logic.flipflops = design_input_count(design) - other_inputs;
    }
    flush_diagnostics(invocation);
    return draw_logic(invocation, logic);
}

static Status run_schematic(Invocation *invocation) {
    Design design;
    Status status =
        load_source_for(invocation, (MachineRequest){.open = OPEN_NEXT_IS_MARKED}, &design);
    if (status == STATUS_OK) {
        status = draw_source(invocation, &design);
    }
    design_free(&design);
    return status;
}

static Status run(Invocation *invocation) {
    const DrawStyle style = style_of(invocation);
    if (style != AS_MUX && option_is_given(invocation, &option_select)) {
        return report_error(invocation->diagnostics, NOWHERE, "--select needs --as mux");
    }
    if (style == AS_STATES) {
        return run_states(invocation);
    }
    if (style <= AS_NOR) {
        return run_schematic(invocation);
    }
    return (style >= AS_MUX || asks_for_two_levels(invocation) ? with_functions
            : style == AS_BLOCKS                               ? with_source_as_words
                                 : with_source)(invocation, use_design);
}

const Command command_draw = {
    .name = "draw",
    .group = GROUP_TEACH,
    .summary = "a schematic, a ROM or PLA, a block or state diagram",
    .operands = "SRC",
    .description = "Gates are drawn as they are written. A table, or any source with --form or\n"
                   "--flipflop, is minimised first. --as mux, decoder, rom and pla build the\n"
                   "function from those parts. --to latex gives a TikZ picture to \\input.",
    .example = "minterm draw @trio -o trio.svg\n"
               "minterm draw -e \"F = AB + A'C\" --as nand -o nand.svg\n"
               "minterm draw -e \"F(A,B,C) = m(1,2,6,7)\" --as mux --select B,C -o mux.svg",
    .source_count = 1,
    .takes_feedback = true,
    .formats = LIST_OF(char, "svg", "latex"),
    .options = LIST_OF(Option, &option_as, &option_select, &option_form, &option_flipflop,
                       OPTIMISER_OPTIONS, &option_notation),
    .run = run,
};
