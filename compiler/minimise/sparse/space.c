#include "minimise/sparse/space.h"

Space space_of(const TwoLevel *function, Budget *budget) {
    const Shape shape = function->on.shape;
    const bool lists_zeros = function->rest == VALUE_DONT_CARE;
    Space space = {shape,
                   lists_zeros,
                   cover_copy(lists_zeros ? &function->off : &function->on),
                   NEW_ARRAY(CubeList, shape.outputs),
                   gap_finder_new(shape, budget),
                   budget};
    if (!lists_zeros) {
        cover_append(&space.cubes, &function->dont_care);
    }
    cover_merge_equal_inputs(&space.cubes);
    return space;
}

void space_free(Space *space) {
    for (uint32_t output = 0; output < space->shape.outputs; output++) {
        VECTOR_FREE(&space->near[output]);
    }
    free(space->near);
    cover_free(&space->cubes);
    gap_finder_free(&space->finder);
}

// With `reach` 0 the cubes must meet it; with 1, those of its outputs may be one input away.
static void look(Space *space, const uint64_t *cube, uint32_t reach) {
    const Shape shape = space->shape;
    for (uint32_t output = 0; output < shape.outputs; output++) {
        space->near[output].count = 0;
    }
    const uint64_t *other = space->cubes.words;
    for (size_t i = 0; i < space->cubes.count; i++, other += shape.words) {
        const uint32_t distance = cube_distance(shape, cube, other);
        if (distance > reach) {
            continue;
        }
        for (uint32_t word = shape.input_words; word < shape.words; word++) {
            uint64_t bits = distance == 0 ? other[word] : other[word] & cube[word];
            for (; bits != 0; bits &= bits - 1) {
                const uint32_t output = (word - shape.input_words) * WORD_BITS + word_lowest(bits);
                VECTOR_PUSH(&space->near[output], other);
            }
        }
    }
    budget_spend(space->budget, shape.outputs + space->cubes.count * (2 + shape.input_words));
}

void space_look_near(Space *space, const uint64_t *cube) { look(space, cube, 1); }

Gap space_find_zeros(Space *space, uint64_t *cube, uint32_t output) {
    const CubeList *near = &space->near[output];
    CubeList *list = &space->finder.cubes;
    VECTOR_RESERVE(list, near->count + 1);
    budget_spend(space->budget, near->count * (1 + space->shape.input_words));
    for (size_t i = 0; i < near->count; i++) {
        list->items[list->count] = near->items[i];
        list->count += cube_inputs_meet(space->shape, cube, near->items[i]);
    }
    if (!space->lists_zeros) {
        return list->count == 0 ? GAP_FOUND : find_gap(&space->finder, cube);
    }
    if (list->count == 0) {
        return GAP_NONE;
    }
    cube_intersect_inputs(space->shape, cube, list->items[0]);
    list->count = 0;
    return GAP_FOUND;
}

static void flip(uint64_t *cube, uint32_t input) {
    cube[input / INPUTS_PER_WORD] ^= (uint64_t)LITERAL_FREE << 2 * (input % INPUTS_PER_WORD);
}

static bool may_drop(Space *space, const uint64_t *term, uint32_t input, uint64_t *scratch) {
    cube_copy_inputs(space->shape, scratch, term);
    flip(scratch, input);
    FOR_OUTPUTS(output, space->shape, term) {
        if (space_find_zeros(space, scratch, output) != GAP_NONE) {
            return false;
        }
    }
    return true;
}

bool space_expand(Space *space, uint64_t *term) {
    uint64_t *scratch = NEW_ARRAY(uint64_t, space->shape.words);
    bool has_grown = false;
    space_look_near(space, term);
    for (uint32_t word = 0; word < space->shape.input_words; word++) {
        for (uint64_t bits = cube_word_literals(term[word]); bits != 0; bits &= bits - 1) {
            const uint32_t input = lowest_input(word, bits);
            if (may_drop(space, term, input, scratch)) {
                cube_set_input(term, input, LITERAL_FREE);
                space_look_near(space, term);
                has_grown = true;
            }
        }
    }
    free(scratch);
    return has_grown;
}

static void free_span(uint64_t *cube, uint32_t span) {
    if (span != NO_INPUT) {
        cube_set_input(cube, span, LITERAL_FREE);
    }
}

// Narrows the cube so that, across as many of its literals as possible, there lies a zero.
static void seek_walls(Space *space, uint64_t *cube, uint32_t span, uint64_t *region) {
    const Shape shape = space->shape;
    const uint32_t output = cube_next_output(shape, cube, 0);
    cube_copy_inputs(shape, region, cube);
    for (uint32_t word = 0; word < shape.input_words; word++) {
        for (uint64_t bits = cube_word_literals(region[word]); bits != 0; bits &= bits - 1) {
            const uint32_t input = lowest_input(word, bits);
            flip(cube, input);
            if (space_find_zeros(space, cube, output) != GAP_FOUND) {
                cube_set_input(region, input, LITERAL_FREE);
            }
            flip(cube, input);
            free_span(cube, span);
        }
    }
}

// Gives each free input of `cube` the value it has in `other`, or with `oppose` gives one of them
// the opposite value.
static void settle_inputs(Shape shape, uint64_t *cube, const uint64_t *other, bool oppose) {
    for (uint32_t word = 0; word < shape.input_words; word++) {
        const uint64_t open = cube_word_literals(other[word]) & ~cube_word_literals(cube[word]);
        if (!oppose) {
            cube[word] &= other[word] | ~word_pairs(open);
        } else if (open != 0) {
            cube[word] &= ~(other[word] & word_pairs(open & (0 - open)));
            return;
        }
    }
}

// The inputs that are still free move towards the zeros in the region, and away from the ones.
static void settle_point(Space *space, uint64_t *cube, uint32_t span) {
    const Shape shape = space->shape;
    for (uint32_t output = 0; output < shape.outputs; output++) {
        const CubeList *near = &space->near[output];
        for (size_t i = 0; i < near->count; i++) {
            if (space->lists_zeros || cube_inputs_meet(shape, cube, near->items[i])) {
                settle_inputs(shape, cube, near->items[i], !space->lists_zeros);
                free_span(cube, span);
            }
        }
    }
    for (uint32_t word = 0; word < shape.input_words; word++) {
        const uint32_t used = MIN(shape.inputs - word * INPUTS_PER_WORD, INPUTS_PER_WORD);
        cube[word] &= ~((cube[word] << 1) & ~CUBE_LOW_BITS & word_low_mask(2 * used));
    }
    free_span(cube, span);
}

void space_pick_witness(Space *space, uint64_t *cube, uint32_t span, uint64_t *region) {
    space_look_near(space, cube);
    seek_walls(space, cube, span, region);
    for (uint32_t output = 0; output < space->shape.outputs; output++) {
        if (space->near[output].count > 0 && !cube_output(space->shape, cube, output)) {
            space_find_zeros(space, cube, output);
            free_span(cube, span);
        }
    }
    look(space, region, 0);
    settle_point(space, cube, span);
}
