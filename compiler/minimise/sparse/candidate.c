#include "minimise/sparse/candidate.h"

enum { FEW_ROWS = 8, MOST_ENTRIES = 8000000 };

CandidateCover candidate_new(SparseChart *chart, RequiredCubes *required) {
    return (CandidateCover){.chart = chart,
                            .required = required,
                            .by_output = NEW_ARRAY(Indices, chart->terms.shape.outputs),
                            .unchecked = cover_copy(&required->cubes)};
}

void candidate_free(CandidateCover *candidate) {
    VECTOR_FREE(&candidate->terms);
    places_free(candidate->by_output, candidate->unchecked.shape.outputs);
    cover_free(&candidate->unchecked);
}

static void add_column(CandidateCover *candidate, uint32_t column) {
    const Cover *terms = &candidate->chart->terms;
    VECTOR_PUSH(&candidate->terms, column);
    FOR_OUTPUTS(output, terms->shape, cover_cube(terms, column)) {
        VECTOR_PUSH(&candidate->by_output[output], column);
    }
}

static void mark_unchecked_under(CandidateCover *candidate, const uint64_t *term) {
    const Shape shape = candidate->unchecked.shape;
    const Indices *places = required_intersecting(candidate->required, 0, term);
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *requirement = cover_cube(&candidate->required->cubes, places->items[i]);
        for (uint32_t word = shape.input_words; word < shape.words; word++) {
            cover_cube(&candidate->unchecked, places->items[i])[word] |=
                requirement[word] & term[word];
        }
    }
}

void candidate_set_terms(CandidateCover *candidate, const Indices *terms, bool is_cover) {
    const Shape shape = candidate->unchecked.shape;
    bool *stays = NEW_ARRAY(bool, candidate->chart->terms.count);
    for (size_t i = 0; i < terms->count; i++) {
        stays[terms->items[i]] = true;
    }
    for (size_t i = 0; i < candidate->terms.count && !is_cover; i++) {
        if (!stays[candidate->terms.items[i]]) {
            mark_unchecked_under(candidate,
                                 cover_cube(&candidate->chart->terms, candidate->terms.items[i]));
        }
    }
    for (size_t i = 0; i < candidate->unchecked.count && is_cover; i++) {
        cube_clear_outputs(shape, cover_cube(&candidate->unchecked, i));
    }
    free(stays);
    candidate->terms.count = 0;
    for (uint32_t output = 0; output < shape.outputs; output++) {
        candidate->by_output[output].count = 0;
    }
    for (size_t i = 0; i < terms->count; i++) {
        add_column(candidate, terms->items[i]);
    }
}

// The unchecked required cubes, from place `start` on, that intersect the supercube of the columns.
static CubeList unchecked_in_reach(const CandidateCover *candidate, const Indices *columns,
                                   size_t start) {
    const Shape shape = candidate->unchecked.shape;
    uint64_t *reach = NEW_ARRAY(uint64_t, shape.words);
    for (size_t i = 0; i < columns->count; i++) {
        for (uint32_t word = 0; word < shape.words; word++) {
            reach[word] |= cover_cube(&candidate->chart->terms, columns->items[i])[word];
        }
    }
    const Indices *places = required_intersecting(candidate->required, start, reach);
    CubeList found = {0};
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *requirement = cover_cube(&candidate->unchecked, places->items[i]);
        if (cube_outputs_meet(shape, reach, requirement)) {
            VECTOR_PUSH(&found, requirement);
        }
    }
    budget_spend(candidate->chart->oracle->budget, 3 * found.count * columns->count);
    free(reach);
    return found;
}

static uint64_t usefulness(Shape shape, const uint64_t *term, const CubeList *required) {
    uint64_t total = 0;
    for (size_t i = 0; i < required->count; i++) {
        const uint64_t *requirement = required->items[i];
        if (!cube_inputs_meet(shape, term, requirement)) {
            continue;
        }
        const uint64_t worth = cube_inputs_contain(shape, term, requirement) ? 16 : 1;
        for (uint32_t word = shape.input_words; word < shape.words; word++) {
            total += worth * word_count_ones(term[word] & requirement[word]);
        }
    }
    return total;
}

// The column that covers most of the unchecked cubes, and then has the fewest literals.
static uint32_t most_useful(const CandidateCover *candidate, const Indices *columns, size_t start) {
    const SparseChart *chart = candidate->chart;
    uint32_t best = columns->items[0];
    if (columns->count == 1) {
        return best;
    }
    CubeList required = unchecked_in_reach(candidate, columns, start);
    uint64_t best_score = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const uint32_t column = columns->items[i];
        const uint64_t score =
            usefulness(chart->terms.shape, cover_cube(&chart->terms, column), &required) << 24 |
            (~chart->costs.items[column] & word_low_mask(24));
        best = score > best_score ? column : best;
        best_score = MAX(best_score, score);
    }
    VECTOR_FREE(&required);
    return best;
}

static bool should_stop(const SparseChart *chart, bool needs_listings) {
    const size_t partial = chart->row_counts[LISTING_PARTIAL];
    return budget_is_spent(chart->oracle->budget) || chart->entries > MOST_ENTRIES ||
           !cover_fits(chart->terms.shape, 4 * chart->terms.count) ||
           (needs_listings && partial > FEW_ROWS && 2 * partial > chart->rows.count);
}

// False if it had to stop first. `scratch` has room for two cubes.
static bool cover_requirement(CandidateCover *candidate, size_t place, uint32_t output,
                              bool needs_listings, uint64_t *scratch) {
    SparseChart *chart = candidate->chart;
    const Shape shape = chart->terms.shape;
    const uint32_t transition = candidate->required->transitions.items[place];
    uint64_t *requirement = scratch + shape.words;
    cube_clear_outputs(shape, requirement);
    cube_copy_inputs(shape, requirement, cover_cube(&candidate->unchecked, place));
    cube_set_output(shape, requirement, output);
    while (!should_stop(chart, needs_listings)) {
        const TermList terms = {&chart->terms, &candidate->by_output[output], UINT32_MAX};
        memcpy(scratch, requirement, shape.words * sizeof *requirement);
        const CubeContainment containment =
            required_check(candidate->required, terms, output, transition, scratch);
        if (containment != CUBE_NOT_CONTAINED) {
            return containment == CUBE_CONTAINED;
        }
        chart_add_witness(chart, scratch, transition, requirement);
        const uint32_t column = most_useful(candidate, &VECTOR_LAST(&chart->rows).terms, place);
        add_column(candidate, column);
        if (cube_inputs_contain(shape, cover_cube(&chart->terms, column), requirement)) {
            return true;
        }
    }
    return false;
}

Repair candidate_repair(CandidateCover *candidate, bool needs_listings) {
    const Shape shape = candidate->unchecked.shape;
    const size_t before = candidate->terms.count;
    uint64_t *scratch = NEW_ARRAY(uint64_t, 2 * shape.words);
    for (size_t place = 0; place < candidate->unchecked.count; place++) {
        uint64_t *requirement = cover_cube(&candidate->unchecked, place);
        FOR_OUTPUTS(output, shape, requirement) {
            if (!cover_requirement(candidate, place, output, needs_listings, scratch)) {
                free(scratch);
                return REPAIR_UNFINISHED;
            }
            cube_clear_output(shape, requirement, output);
        }
    }
    free(scratch);
    return candidate->terms.count == before ? REPAIR_NOT_NEEDED : REPAIR_DONE;
}

Cover candidate_to_cover(const CandidateCover *candidate) {
    Cover cover = cover_copy(&candidate->unchecked);
    for (size_t i = 0; i < candidate->terms.count; i++) {
        cover_add_copy(&cover, cover_cube(&candidate->chart->terms, candidate->terms.items[i]));
    }
    cover_merge_equal_inputs(&cover);
    return cover;
}
