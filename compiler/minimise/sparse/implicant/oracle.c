#include "minimise/sparse/implicant/oracle.h"

ImplicantOracle oracle_of(const TwoLevel *function, Budget *budget) {
    const Shape shape = function->on.shape;
    assert(function->rest != VALUE_ON);
    const bool has_off_set = function->rest == VALUE_DONT_CARE;
    ImplicantOracle oracle = {.shape = shape,
                              .has_off_set = has_off_set,
                              .cubes = cover_copy(has_off_set ? &function->off : &function->on),
                              .near = NEW_ARRAY(CubeList, shape.outputs),
                              .feasible_outputs = NEW_ARRAY(uint64_t, shape.words),
                              .learnt = cover_empty(shape),
                              .checker = tautology_checker_new(shape, budget),
                              .budget = budget};
    if (!has_off_set) {
        cover_append(&oracle.cubes, &function->dont_care);
    }
    cover_merge_equal_inputs(&oracle.cubes);
    return oracle;
}

void oracle_free(ImplicantOracle *oracle) {
    for (uint32_t output = 0; output < oracle->shape.outputs; output++) {
        VECTOR_FREE(&oracle->near[output]);
    }
    free(oracle->near);
    free(oracle->feasible_outputs);
    cover_free(&oracle->cubes);
    cover_free(&oracle->learnt);
    neighbours_free(&oracle->index);
    tautology_checker_free(&oracle->checker);
}

// Lists each cube under its outputs, or those of them that `filter` has too.
static void list_near(ImplicantOracle *oracle, const Indices *places, const uint64_t *filter) {
    const Shape shape = oracle->shape;
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *cube = cover_cube(&oracle->cubes, places->items[i]);
        for (uint32_t word = shape.input_words; word < shape.words; word++) {
            uint64_t bits = filter == NULL ? cube[word] : cube[word] & filter[word];
            for (; bits != 0; bits &= bits - 1) {
                const uint32_t output = (word - shape.input_words) * WORD_BITS + word_lowest(bits);
                VECTOR_PUSH(&oracle->near[output], cube);
            }
        }
    }
}

static void focus(ImplicantOracle *oracle, const uint64_t *cube, const uint64_t *filter,
                  bool with_adjacent) {
    for (uint32_t output = 0; output < oracle->shape.outputs; output++) {
        oracle->near[output].count = 0;
    }
    budget_spend(oracle->budget, oracle->shape.outputs);
    cover_append(&oracle->cubes, &oracle->learnt);
    oracle->learnt.count = 0;
    neighbours_search(&oracle->index, &oracle->cubes, 0, cube, with_adjacent, oracle->budget);
    list_near(oracle, &oracle->index.intersecting, filter);
    list_near(oracle, &oracle->index.adjacent, cube);
}

void oracle_focus(ImplicantOracle *oracle, const uint64_t *cube) {
    focus(oracle, cube, cube, true);
}

void oracle_learn(ImplicantOracle *oracle, const uint64_t *cube, uint32_t output) {
    const Shape shape = oracle->shape;
    const CubeList *near = &oracle->near[output];
    size_t held = 0;
    for (size_t i = 0; i < near->count && !oracle->has_off_set; i++) {
        held += cube_output(shape, near->items[i], output) &&
                cube_inputs_contain(shape, cube, near->items[i]);
    }
    budget_spend(oracle->budget, 2 * near->count);
    if (held < 2) {
        return;
    }
    for (size_t i = 0; i < near->count; i++) {
        if (cube_inputs_contain(shape, cube, near->items[i])) {
            cube_clear_output(shape, oracle->cubes.words + (near->items[i] - oracle->cubes.words),
                              output);
        }
    }
    cube_set_output(shape, cover_add_inputs(&oracle->learnt, cube), output);
}

CubeContainment oracle_check(ImplicantOracle *oracle, uint64_t *cube, uint32_t output) {
    const CubeList *near = &oracle->near[output];
    CubeList *list = &oracle->checker.cubes;
    VECTOR_RESERVE(list, near->count + 1);
    budget_spend(oracle->budget, near->count * (1 + oracle->shape.input_words));
    for (size_t i = 0; i < near->count; i++) {
        list->items[list->count] = near->items[i];
        list->count += cube_inputs_meet(oracle->shape, cube, near->items[i]);
    }
    if (!oracle->has_off_set) {
        return list->count == 0 ? CUBE_NOT_CONTAINED : check_containment(&oracle->checker, cube);
    }
    if (list->count == 0) {
        return CUBE_CONTAINED;
    }
    cube_intersect_inputs(oracle->shape, cube, list->items[0]);
    list->count = 0;
    return CUBE_NOT_CONTAINED;
}

CubeContainment oracle_check_term(ImplicantOracle *oracle, const uint64_t *term,
                                  uint64_t *scratch) {
    oracle_focus(oracle, term);
    FOR_OUTPUTS(output, oracle->shape, term) {
        cube_copy_inputs(oracle->shape, scratch, term);
        const CubeContainment containment = oracle_check(oracle, scratch, output);
        if (containment != CUBE_CONTAINED) {
            return containment;
        }
    }
    return CUBE_CONTAINED;
}

static void flip(uint64_t *cube, uint32_t input) {
    cube[input / INPUTS_PER_WORD] ^= (uint64_t)LITERAL_FREE << 2 * (input % INPUTS_PER_WORD);
}

static bool may_raise(ImplicantOracle *oracle, const uint64_t *term, uint32_t input,
                      uint64_t *scratch) {
    cube_copy_inputs(oracle->shape, scratch, term);
    flip(scratch, input);
    FOR_OUTPUTS(output, oracle->shape, term) {
        if (oracle_check(oracle, scratch, output) != CUBE_CONTAINED) {
            return false;
        }
    }
    return true;
}

void oracle_overexpand(ImplicantOracle *oracle, const uint64_t *term, uint64_t *region) {
    uint64_t *scratch = NEW_ARRAY(uint64_t, oracle->shape.words);
    cube_copy_inputs(oracle->shape, region, term);
    oracle_focus(oracle, term);
    for (uint32_t input = 0; input < oracle->shape.inputs; input++) {
        if (cube_input(term, input) != LITERAL_FREE && may_raise(oracle, term, input, scratch)) {
            cube_set_input(region, input, LITERAL_FREE);
        }
    }
    free(scratch);
}

bool oracle_expand(ImplicantOracle *oracle, uint64_t *term) {
    uint64_t *scratch = NEW_ARRAY(uint64_t, oracle->shape.words);
    bool has_grown = false;
    oracle_focus(oracle, term);
    for (uint32_t word = 0; word < oracle->shape.input_words; word++) {
        for (uint64_t bits = cube_word_literals(term[word]); bits != 0; bits &= bits - 1) {
            const uint32_t input = lowest_input(word, bits);
            if (may_raise(oracle, term, input, scratch)) {
                cube_set_input(term, input, LITERAL_FREE);
                oracle_focus(oracle, term);
                has_grown = true;
            }
        }
    }
    free(scratch);
    return has_grown;
}

static void free_transition(uint64_t *cube, uint32_t transition) {
    if (transition != NO_INPUT) {
        cube_set_input(cube, transition, LITERAL_FREE);
    }
}

// Narrows the cube so that flipping as many of its literals as possible leads into the OFF-set. No
// prime can raise those; `region` keeps them.
static void block_literals(ImplicantOracle *oracle, uint64_t *cube, uint32_t transition,
                           uint64_t *region) {
    const Shape shape = oracle->shape;
    const uint32_t output = cube_next_output(shape, cube, 0);
    cube_copy_inputs(shape, region, cube);
    for (uint32_t word = 0; word < shape.input_words; word++) {
        for (uint64_t bits = cube_word_literals(region[word]); bits != 0; bits &= bits - 1) {
            const uint32_t input = lowest_input(word, bits);
            flip(cube, input);
            if (oracle_check(oracle, cube, output) != CUBE_NOT_CONTAINED) {
                cube_set_input(region, input, LITERAL_FREE);
            }
            flip(cube, input);
            free_transition(cube, transition);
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

// Fixes the inputs that are still free, towards the OFF-set in the region or away from other ON-set
// cubes, so that few primes cover the minterm.
static void settle_point(ImplicantOracle *oracle, uint64_t *cube, uint32_t transition) {
    const Shape shape = oracle->shape;
    for (uint32_t output = 0; output < shape.outputs; output++) {
        const CubeList *near = &oracle->near[output];
        for (size_t i = 0; i < near->count; i++) {
            if (oracle->has_off_set || cube_inputs_meet(shape, cube, near->items[i])) {
                settle_inputs(shape, cube, near->items[i], !oracle->has_off_set);
                free_transition(cube, transition);
            }
        }
    }
    for (uint32_t word = 0; word < shape.input_words; word++) {
        const uint32_t used = MIN(shape.inputs - word * INPUTS_PER_WORD, INPUTS_PER_WORD);
        cube[word] &= ~((cube[word] << 1) & ~CUBE_LOW_BITS & word_low_mask(2 * used));
    }
    free_transition(cube, transition);
}

void oracle_pick_witness(ImplicantOracle *oracle, uint64_t *cube, uint32_t transition,
                         uint64_t *region) {
    const Shape shape = oracle->shape;
    focus(oracle, cube, NULL, true);
    block_literals(oracle, cube, transition, region);
    memcpy(oracle->feasible_outputs, cube, shape.words * sizeof *cube);
    for (uint32_t output = 0; output < shape.outputs; output++) {
        const bool has_cubes = oracle->near[output].count > 0;
        if (!cube_output(shape, cube, output) &&
            (has_cubes ? oracle_check(oracle, cube, output) != CUBE_NOT_CONTAINED
                       : oracle->has_off_set)) {
            cube_set_output(shape, oracle->feasible_outputs, output);
        }
        free_transition(cube, transition);
    }
    focus(oracle, region, oracle->feasible_outputs, false);
    settle_point(oracle, cube, transition);
}
