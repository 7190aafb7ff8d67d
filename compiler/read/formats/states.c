// Recognises a state table. read/machine/ reads it.
#include "read/circuit/hardware.h"
#include "read/machine/lines.h"
#include "read/machine/machine.h"
#include "read/table/table.h"

enum { MOST_RECOGNISED_BYTES = 1 << 22 };

static bool has_state_header(const Source *source) {
    TableLines table;
    const bool has_header = table_lines_of(source, &table);
    table_lines_free(&table);
    return has_header;
}

static bool is_truth_table(const Source *source, const ReadOptions *options) {
    Design design = {0};
    Diagnostics aside = {0};
    const Status status = read_table(span_of(source, source->text), options, &design, &aside);
    design_free(&design);
    diagnostics_free(&aside);
    return status == STATUS_OK;
}

// Whether a state starts with a letter, or else all could be values in a truth table.
static bool has_named_state(const Automaton *automaton) {
    for (uint32_t state = 0; state < automaton_size(automaton); state++) {
        const Slice name = slice_of(names_get(&automaton->states, state));
        if (!ascii_is_digit(name.bytes[0]) &&
            !slice_is_among(name, "t f h l x true false on off high low yes no")) {
            return true;
        }
    }
    return false;
}

// If not, the inputs alone tell the rows apart, and the states may be mere labels beside their
// codes.
static bool states_share_an_input(const Automaton *automaton) {
    const AutomatonMove *moves = automaton->moves.items;
    for (size_t i = 1; i < automaton->moves.count; i++) {
        if (moves[i].from != moves->from && patterns_meet(moves[i].inputs, moves->inputs)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    bool is_read;
    bool is_unmistakable;
} StateTableTrial;

static StateTableTrial try_reading(const Source *source) {
    Automaton automaton = {0};
    Diagnostics aside = {0};
    const bool is_read = state_table_read(source, &automaton, &aside) == STATUS_OK;
    const StateTableTrial trial = {is_read, has_named_state(&automaton) &&
                                                (!is_read || states_share_an_input(&automaton))};
    automaton_free(&automaton);
    diagnostics_free(&aside);
    return trial;
}

// A table of numbers that reads as a truth table is one, even with columns `state` and `next`.
static Match recognise(Slice text) {
    const Source source = {.name = "", .text = text};
    if (text.length > MOST_RECOGNISED_BYTES || hardware_recognise(text) ||
        slice_starts_with(slice_trim(text), ".") || !has_state_header(&source)) {
        return MATCH_NONE;
    }
    const StateTableTrial trial = try_reading(&source);
    if (trial.is_unmistakable) {
        return MATCH_DECLARED; // which beats the marks of Markdown and LaTeX around it
    }
    if (is_truth_table(&source, &(ReadOptions){.missing = MISSING_DONT_CARE})) {
        return MATCH_NONE;
    }
    return trial.is_read ? MATCH_CERTAIN : MATCH_LIKELY;
}

// So is one that does once --inputs or --outputs has divided its columns.
static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    if (options->format == NULL && options->inputs.count + options->outputs.count > 0 &&
        is_truth_table(source, options)) {
        return read_table(span_of(source, source->text), options, design, diagnostics);
    }
    return read_machine_design(state_table_read, "states", source, options, design, diagnostics);
}

const Reader reader_states = {
    .name = "states",
    .summary = "a state table, with a row for each state or for each transition",
    .extensions = "csv tsv tab",
    .extension_match = MATCH_NONE, // they are the table reader's too
    .options = TAKES_CODES,
    .recognise = recognise,
    .read = read,
};
