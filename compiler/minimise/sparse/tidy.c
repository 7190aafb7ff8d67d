#include "minimise/sparse/tidy.h"

enum { MOST_ROUNDS = 3 };

static bool is_needed(Space *space, Demands *demands, TermList others, uint32_t output,
                      uint64_t *scratch) {
    const Shape shape = space->shape;
    const uint64_t *term = cover_cube(others.cover, others.skipped);
    if (!space->lists_zeros && !demands->has_spans) {
        cube_copy_inputs(shape, scratch, term);
        return demands_find_gap(demands, &space->finder, others, output, NO_INPUT, scratch) !=
               GAP_NONE;
    }
    const Indices *places = demands_meeting(demands, 0, term, space->budget);
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *demand = cover_cube(&demands->cubes, places->items[i]);
        const uint32_t span = demands->spans.items[places->items[i]];
        if (!cube_output(shape, demand, output) ||
            (span != NO_INPUT && cube_input(term, span) != LITERAL_FREE)) {
            continue;
        }
        cube_copy_inputs(shape, scratch, term);
        cube_intersect_inputs(shape, scratch, demand);
        if (demands_find_gap(demands, &space->finder, others, output, span, scratch) != GAP_NONE) {
            return true;
        }
    }
    return false;
}

// The longest terms go first. Marks those that lose an output.
static void drop_needless_outputs(Space *space, Demands *demands, Cover *cover, bool *has_changed) {
    const Shape shape = cover->shape;
    Indices *places = places_by_output(cover);
    uint64_t *scratch = NEW_ARRAY(uint64_t, shape.words);
    uint64_t *order = NEW_ARRAY(uint64_t, cover->count);
    for (size_t i = 0; i < cover->count; i++) {
        order[i] = (uint64_t)~cube_literal_count(shape, cover_cube(cover, i)) << 32 | i;
    }
    qsort(order, cover->count, sizeof *order, compare_words);
    for (size_t i = 0; i < cover->count && !budget_is_spent(space->budget); i++) {
        const uint32_t place = (uint32_t)order[i];
        FOR_OUTPUTS(output, shape, cover_cube(cover, place)) {
            const TermList others = {cover, &places[output], place};
            if (!is_needed(space, demands, others, output, scratch)) {
                cube_clear_output(shape, cover_cube(cover, place), output);
                places_remove(&places[output], place);
                has_changed[place] = true;
            }
        }
    }
    free(order);
    free(scratch);
    places_free(places, shape.outputs);
}

void tidy_cover(Space *space, Demands *demands, bool expand, Cover *cover) {
    bool *has_changed = NEW_ARRAY(bool, cover->count);
    bool has_grown = true;
    for (uint32_t round = 0; has_grown && round < MOST_ROUNDS; round++) {
        drop_needless_outputs(space, demands, cover, has_changed);
        has_grown = false;
        for (size_t i = 0; expand && i < cover->count && !budget_is_spent(space->budget); i++) {
            uint64_t *term = cover_cube(cover, i);
            if ((has_changed[i] || round == 0) && cube_has_outputs(cover->shape, term)) {
                has_grown |= space_expand(space, term);
            }
            has_changed[i] = false;
        }
    }
    free(has_changed);
    cover_merge_equal_inputs(cover);
}
