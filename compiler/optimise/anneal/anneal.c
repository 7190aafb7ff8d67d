#include "optimise/anneal/anneal.h"

enum {
    FIRST_SAMPLE_WORDS = 8,
    MOST_SAMPLE_WORDS = 128,
    RANDOM_ROWS = 256, // of a sample, which are never overwritten
    MOST_CHECKS_PER_STRETCH = 64,
};

struct Annealer {
    const RowTables *all;
    RowTables sample;  // empty if the walk sees all rows
    uint32_t next_row; // of the sample, to be overwritten
    SignalTables checked;
    Indices wrong_rows;
    uint64_t stretch; // the steps between checks, which follows how often they fail
    MoveSite site;
    MoveFinder *finder;
    LevelLimits limits;
    GateWiring checkpoint; // the last that was right on all rows
    GateWiring best;
    uint32_t best_depth;
    uint32_t cursor; // the node that was last visited
    Random random;
};

static bool has_sample(const Annealer *annealer) { return annealer->sample.tables.words > 0; }

static uint32_t present_gates(const Annealer *annealer) {
    return wired_gate_count(&annealer->site.wiring);
}

static void keep_as_best(Annealer *annealer) {
    gate_wiring_assign(&annealer->best, &annealer->site.wiring);
    annealer->best_depth = site_depth(&annealer->site);
}

static bool beats_best(Annealer *annealer) {
    if (present_gates(annealer) != annealer_fewest_gates(annealer)) {
        return present_gates(annealer) < annealer_fewest_gates(annealer);
    }
    return site_depth(&annealer->site) < annealer->best_depth;
}

static void go_back_to_checkpoint(Annealer *annealer) {
    gate_wiring_assign(&annealer->site.wiring, &annealer->checkpoint);
    site_simulate(&annealer->site, has_sample(annealer) ? &annealer->sample : annealer->all);
}

Annealer *annealer_new(const RowTables *rows, const Xag *start, LevelLimits limits, uint64_t seed) {
    Annealer *annealer = NEW(Annealer);
    *annealer = (Annealer){.all = rows,
                           .next_row = RANDOM_ROWS,
                           .site = site_new(gate_wiring_of_xag(start)),
                           .limits = limits,
                           .random = {seed}};
    const GateWiring *wiring = &annealer->site.wiring;
    annealer->finder = move_finder_new(wiring->size);
    if (rows->tables.words > CHECKED_WORDS) {
        rows_extend_sample(&annealer->sample, rows, FIRST_SAMPLE_WORDS);
        annealer->checked = signals_new(wiring->size, CHECKED_WORDS);
    }
    gate_wiring_assign(&annealer->checkpoint, wiring);
    go_back_to_checkpoint(annealer);
    keep_as_best(annealer);
    return annealer;
}

void annealer_free(Annealer *annealer) {
    signals_free(&annealer->sample.tables);
    signals_free(&annealer->checked);
    VECTOR_FREE(&annealer->wrong_rows);
    site_free(&annealer->site);
    move_finder_free(annealer->finder);
    gate_wiring_free(&annealer->checkpoint);
    gate_wiring_free(&annealer->best);
    free(annealer);
}

uint32_t annealer_fewest_gates(const Annealer *annealer) {
    return wired_gate_count(&annealer->best);
}

Xag annealer_best(const Annealer *annealer) { return gate_wiring_to_xag(&annealer->best); }

// The gates are visited in turn by number, which is no order of the circuit's.
static uint32_t next_place(Annealer *annealer) {
    const GateWiring *wiring = &annealer->site.wiring;
    do {
        annealer->cursor =
            annealer->cursor > wiring->first_gate ? annealer->cursor - 1 : wiring->size - 1;
    } while (wiring->uses[annealer->cursor] == 0);
    uint32_t place = 0;
    while (wiring->order.items[place] != annealer->cursor) {
        place++;
    }
    annealer->site.steps += place / 2;
    return place;
}

// False if there was none to make.
static bool make_move(Annealer *annealer, uint32_t heat) {
    site_open(&annealer->site, next_place(annealer));
    const uint32_t slack = random_below(&annealer->random, UINT16_MAX + 1) < heat;
    GateChain chain;
    const bool is_found = find_move(annealer->finder, &annealer->site, slack, annealer->limits,
                                    &annealer->random, &chain);
    if (is_found) {
        site_replace(&annealer->site, &chain);
    }
    return is_found;
}

// A full sample grows, and at its limit its oldest rows are overwritten. Once it would be over half
// of all the rows, it is given up.
static void learn_row(Annealer *annealer, uint32_t row) {
    RowTables *sample = &annealer->sample;
    const uint32_t words = sample->tables.words;
    if (annealer->next_row == words * WORD_BITS) {
        if (words == MOST_SAMPLE_WORDS) {
            annealer->next_row = RANDOM_ROWS;
        } else if (2 * words >= annealer->all->tables.words) {
            signals_free(&sample->tables);
            return;
        } else {
            rows_extend_sample(sample, annealer->all, words + LANES_WORDS);
        }
    }
    rows_copy_row(sample, annealer->next_row++, annealer->all, row);
}

static uint64_t checking_steps(const Annealer *annealer, uint32_t words) {
    const uint64_t tables =
        present_gates(annealer) + annealer->all->leaves + 2 * annealer->all->outputs;
    return tables * words * 2 / 5;
}

// Checks the circuit on all rows. If it is wrong, the walk since the last check is undone.
static void check_circuit(Annealer *annealer) {
    MoveSite *site = &annealer->site;
    const uint64_t least = checking_steps(annealer, annealer->all->tables.words);
    site->steps +=
        checking_steps(annealer, rows_find_wrong(annealer->all, &site->wiring, &annealer->checked,
                                                 &annealer->random, &annealer->wrong_rows));
    if (annealer->wrong_rows.count == 0) {
        gate_wiring_assign(&annealer->checkpoint, &site->wiring);
        annealer->stretch = MIN(MAX(least, annealer->stretch + annealer->stretch / 8),
                                MOST_CHECKS_PER_STRETCH * least);
        return;
    }
    for (size_t i = 0; i < annealer->wrong_rows.count && has_sample(annealer); i++) {
        learn_row(annealer, annealer->wrong_rows.items[i]);
    }
    go_back_to_checkpoint(annealer);
    annealer->stretch = MAX(least, annealer->stretch - annealer->stretch / 3);
}

void annealer_walk(Annealer *annealer, uint32_t heat, uint64_t steps) {
    MoveSite *site = &annealer->site;
    for (site->steps = 0; site->steps < steps && present_gates(annealer) > 0;) {
        const uint64_t end =
            has_sample(annealer) ? MIN(steps, site->steps + annealer->stretch) : steps;
        bool is_record = false;
        do {
            is_record = make_move(annealer, heat) && beats_best(annealer);
        } while (!is_record && site->steps < end);
        if (has_sample(annealer)) {
            check_circuit(annealer);
        }
        if (beats_best(annealer)) {
            keep_as_best(annealer);
        }
    }
}
