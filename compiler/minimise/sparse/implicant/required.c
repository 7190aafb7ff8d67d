#include "minimise/sparse/implicant/required.h"

enum { MOST_REQUIRED_CUBES = 2000000 };

Indices *places_by_output(const Cover *cover) {
    Indices *places = NEW_ARRAY(Indices, cover->shape.outputs);
    for (uint32_t i = 0; i < cover->count; i++) {
        FOR_OUTPUTS(output, cover->shape, cover_cube(cover, i)) { VECTOR_PUSH(&places[output], i); }
    }
    return places;
}

void places_remove(Indices *places, uint32_t place) {
    size_t index = 0;
    while (places->items[index] != place) {
        index++;
        ASSERT_IN_TESTS(index < places->count);
    }
    const uint32_t last = VECTOR_POP(places);
    places->items[index] = last;
}

void places_free(Indices *places, uint32_t outputs) {
    for (uint32_t output = 0; output < outputs; output++) {
        VECTOR_FREE(&places[output]);
    }
    free(places);
}

// The consensus of two cubes at distance 1, which holds the pairs that have an end in each.
static void add_consensus(RequiredCubes *required, const uint64_t *left, const uint64_t *right) {
    const Shape shape = required->cubes.shape;
    uint64_t *cube = cover_add_copy(&required->cubes, left);
    for (uint32_t word = 0; word < shape.words; word++) {
        const uint64_t conflict =
            word < shape.input_words ? word_conflicts(left[word], right[word]) : 0;
        cube[word] = (cube[word] & right[word]) | word_pairs(conflict);
        if (conflict != 0) {
            VECTOR_PUSH(&required->transitions, lowest_input(word, conflict));
        }
    }
}

static bool add_pairs(RequiredCubes *required, Budget *budget) {
    const Shape shape = required->cubes.shape;
    Cover ones = cover_copy(&required->cubes);
    bool fits = true;
    for (size_t i = 0; fits && i < ones.count; i++) {
        const uint64_t *cube = cover_cube(&ones, i);
        for (uint32_t input = 0; input < shape.inputs; input++) {
            if (cube_input(cube, input) == LITERAL_FREE) {
                cover_add_copy(&required->cubes, cube);
                VECTOR_PUSH(&required->transitions, input);
            }
        }
        for (size_t k = 0; k < i; k++) {
            const uint64_t *other = cover_cube(&ones, k);
            if (cube_distance(shape, cube, other) == 1 && cube_outputs_meet(shape, cube, other)) {
                add_consensus(required, cube, other);
            }
        }
        fits = budget_spend(budget, 3 * i) && required->cubes.count <= MOST_REQUIRED_CUBES &&
               cover_fits(shape, required->cubes.count);
    }
    cover_free(&ones);
    return fits;
}

bool required_cubes_of(const TwoLevel *function, bool hazard_free, ImplicantOracle *oracle,
                       RequiredCubes *required) {
    *required = (RequiredCubes){.oracle = oracle,
                                .cubes = cover_copy(&function->on),
                                .dont_care = &function->dont_care,
                                .dont_cares = places_by_output(&function->dont_care),
                                .scratch = cover_empty(function->on.shape),
                                .has_transitions = hazard_free};
    cover_merge_equal_inputs(&required->cubes);
    for (size_t i = 0; i < required->cubes.count; i++) {
        VECTOR_PUSH(&required->transitions, NO_INPUT);
    }
    return !hazard_free || add_pairs(required, oracle->budget);
}

void required_cubes_free(RequiredCubes *required) {
    places_free(required->dont_cares, required->cubes.shape.outputs);
    cover_free(&required->cubes);
    cover_free(&required->scratch);
    neighbours_free(&required->index);
    VECTOR_FREE(&required->transitions);
}

const Indices *required_intersecting(RequiredCubes *required, size_t start, const uint64_t *cube) {
    neighbours_search(&required->index, &required->cubes, start, cube, false,
                      required->oracle->budget);
    return &required->index.intersecting;
}

// Lists the don't cares as if they were terms. A pair with a don't care at either end need not be
// covered.
static void list_dont_cares(RequiredCubes *required, uint32_t output, uint32_t transition,
                            const uint64_t *cube) {
    TautologyChecker *checker = &required->oracle->checker;
    const Indices *places = &required->dont_cares[output];
    required->scratch.count = 0;
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *other = cover_cube(required->dont_care, places->items[i]);
        if (!cube_inputs_meet(checker->shape, cube, other)) {
            continue;
        }
        if (transition == NO_INPUT) {
            VECTOR_PUSH(&checker->cubes, other);
        } else {
            cube_set_input(cover_add_copy(&required->scratch, other), transition, LITERAL_FREE);
        }
    }
    for (size_t i = 0; i < required->scratch.count; i++) {
        VECTOR_PUSH(&checker->cubes, cover_cube(&required->scratch, i));
    }
    budget_spend(checker->budget, 2 * places->count);
}

CubeContainment required_check(RequiredCubes *required, TermList terms, uint32_t output,
                               uint32_t transition, uint64_t *cube) {
    TautologyChecker *checker = &required->oracle->checker;
    const Shape shape = checker->shape;
    for (size_t i = 0; i < terms.places->count; i++) {
        const uint64_t *term = cover_cube(terms.cover, terms.places->items[i]);
        if (!cube_inputs_meet(shape, cube, term) || terms.places->items[i] == terms.skipped ||
            (transition != NO_INPUT && cube_input(term, transition) != LITERAL_FREE)) {
            continue;
        }
        if (cube_inputs_contain(shape, term, cube)) {
            checker->cubes.count = 0;
            budget_spend(checker->budget, 2 * i);
            return CUBE_CONTAINED;
        }
        VECTOR_PUSH(&checker->cubes, term);
    }
    budget_spend(checker->budget, 2 * terms.places->count);
    list_dont_cares(required, output, transition, cube);
    return check_containment(checker, cube);
}

CubeContainment required_check_term(RequiredCubes *required, TermList others, uint32_t output,
                                    uint64_t *part) {
    const Shape shape = others.cover->shape;
    const uint64_t *term = cover_cube(others.cover, others.skipped);
    if (!required->oracle->has_off_set && !required->has_transitions) {
        cube_copy_inputs(shape, part, term);
        return required_check(required, others, output, NO_INPUT, part);
    }
    const Indices *places = required_intersecting(required, 0, term);
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *requirement = cover_cube(&required->cubes, places->items[i]);
        const uint32_t transition = required->transitions.items[places->items[i]];
        if (!cube_output(shape, requirement, output) ||
            (transition != NO_INPUT && cube_input(term, transition) != LITERAL_FREE)) {
            continue;
        }
        cube_copy_inputs(shape, part, term);
        cube_intersect_inputs(shape, part, requirement);
        const CubeContainment containment =
            required_check(required, others, output, transition, part);
        if (containment != CUBE_CONTAINED) {
            return containment;
        }
    }
    return CUBE_CONTAINED;
}
