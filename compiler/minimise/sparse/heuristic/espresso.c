// Reduce shrinks each term to the smallest cube around what it alone covers. Expand then grows each
// over as many of the others as it can, and those are removed.
#include "minimise/sparse/heuristic/espresso.h"

enum { MOST_IRREDUNDANT_ROUNDS = 3 };

typedef struct {
    ImplicantOracle *oracle;
    RequiredCubes *required;
    Cover *cover;
    Random *random;
    uint32_t *order;
    uint64_t *supercube; // these three are cubes
    uint64_t *trial;
    uint64_t *scratch;
    Indices absorbed; // the places of the terms that the latest expansion took in
} Espresso;

// Widens the supercube over what `others` leave uncovered of `part`, for `output`. False if there
// is nothing.
static bool enclose_uncovered(Espresso *self, const uint64_t *part, TermList others,
                              uint32_t output) {
    const Shape shape = self->cover->shape;
    cube_copy_inputs(shape, self->trial, part);
    if (required_check(self->required, others, output, NO_INPUT, self->trial) == CUBE_CONTAINED) {
        return false;
    }
    for (uint32_t word = 0; word < shape.input_words; word++) {
        self->supercube[word] |= self->trial[word];
    }
    for (uint32_t input = 0; input < shape.inputs; input++) {
        const Literal literal = cube_input(self->supercube, input);
        if ((cube_input(part, input) & ~literal) == 0) {
            continue;
        }
        cube_copy_inputs(shape, self->trial, part);
        cube_set_input(self->trial, input, literal_opposite(literal));
        const CubeContainment containment =
            required_check(self->required, others, output, NO_INPUT, self->trial);
        for (uint32_t word = 0; containment != CUBE_CONTAINED && word < shape.input_words; word++) {
            self->supercube[word] |= self->trial[word];
        }
    }
    return true;
}

// The same for the ones in the skipped term. Beside an OFF-set the don't cares are not listed, so
// the term is taken a required cube at a time.
static bool enclose_unique_part(Espresso *self, TermList others, uint32_t output) {
    const Shape shape = self->cover->shape;
    const uint64_t *term = cover_cube(self->cover, others.skipped);
    if (!self->oracle->has_off_set) {
        return enclose_uncovered(self, term, others, output);
    }
    bool is_needed = false;
    const Indices *places = required_intersecting(self->required, 0, term);
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *requirement = cover_cube(&self->required->cubes, places->items[i]);
        cube_copy_inputs(shape, self->scratch, term);
        cube_intersect_inputs(shape, self->scratch, requirement);
        if (cube_output(shape, requirement, output) &&
            !(is_needed && cube_inputs_contain(shape, self->supercube, self->scratch))) {
            is_needed |= enclose_uncovered(self, self->scratch, others, output);
        }
    }
    return is_needed;
}

// Writes the reduced form of the term at `place` to `reduced`, which may be that term. `places` is
// kept up to date if so.
static void reduce_term(Espresso *self, Indices *places, uint32_t place, uint64_t *reduced) {
    const Shape shape = self->cover->shape;
    const uint64_t *term = cover_cube(self->cover, place);
    memset(self->supercube, 0, shape.input_words * sizeof(uint64_t));
    FOR_OUTPUTS(output, shape, term) {
        const TermList others = {self->cover, &places[output], place};
        if (!enclose_unique_part(self, others, output)) {
            cube_clear_output(shape, reduced, output);
            if (reduced == term) {
                places_remove(&places[output], place);
            }
        }
    }
    if (cube_has_outputs(shape, reduced)) {
        cube_copy_inputs(shape, reduced, self->supercube);
    }
}

// Reduces the terms in turn into `reduced`, which is the cover or a copy of it.
static void reduce(Espresso *self, Cover *reduced) {
    Indices *places = places_by_output(self->cover);
    for (size_t i = 0; i < self->cover->count && !budget_is_spent(self->oracle->budget); i++) {
        reduce_term(self, places, self->order[i], cover_cube(reduced, self->order[i]));
    }
    places_free(places, self->cover->shape.outputs);
}

static bool is_implicant(Espresso *self, const uint64_t *term) {
    return oracle_check_term(self->oracle, term, self->scratch) == CUBE_CONTAINED;
}

// Expands a term of `terms` over each other one that it can, which then loses its outputs and is
// listed in `absorbed`. Only those within its overexpanded cube can qualify; that cube is left in
// `supercube`.
static void expand_over_others(Espresso *self, const Cover *terms, uint64_t *term) {
    const Shape shape = terms->shape;
    self->absorbed.count = 0;
    oracle_overexpand(self->oracle, term, self->supercube);
    budget_spend(self->oracle->budget, 3 * terms->count);
    for (size_t i = 0; i < terms->count && !budget_is_spent(self->oracle->budget); i++) {
        uint64_t *other = cover_cube(terms, self->order[i]);
        if (!cube_inputs_contain(shape, self->supercube, other) || other == term ||
            !cube_has_outputs(shape, other)) {
            continue;
        }
        for (uint32_t word = 0; word < shape.words; word++) {
            self->trial[word] = term[word] | other[word];
        }
        if (is_implicant(self, self->trial)) {
            memcpy(term, self->trial, shape.words * sizeof *term);
            cube_clear_outputs(shape, other);
            VECTOR_PUSH(&self->absorbed, self->order[i]);
        }
    }
}

// Raises literals and outputs, from a random place on, wherever the term stays an implicant.
static void expand_at_random(Espresso *self, uint64_t *term) {
    const Shape shape = self->cover->shape;
    const uint32_t parts = shape.inputs + shape.outputs;
    const uint32_t first = random_below(self->random, parts);
    for (uint32_t i = 0; i < parts; i++) {
        const uint32_t part = (first + i) % parts;
        memcpy(self->trial, term, shape.words * sizeof *term);
        if (part >= shape.inputs) {
            cube_set_output(shape, self->trial, part - shape.inputs);
        } else if (cube_input(self->supercube, part) == LITERAL_FREE) {
            cube_set_input(self->trial, part, LITERAL_FREE);
        }
        if (!words_contain(term, self->trial, shape.words) && is_implicant(self, self->trial)) {
            memcpy(term, self->trial, shape.words * sizeof *term);
        }
    }
}

static void reduce_and_expand(Espresso *self) {
    Cover *cover = self->cover;
    reduce(self, cover);
    for (size_t i = cover->count; i-- > 0 && !budget_is_spent(self->oracle->budget);) {
        uint64_t *term = cover_cube(cover, self->order[i]);
        if (cube_has_outputs(cover->shape, term)) {
            expand_over_others(self, cover, term);
            expand_at_random(self, term);
        }
    }
}

static bool is_needed(RequiredCubes *required, TermList others, uint32_t output,
                      uint64_t *scratch) {
    return required_check_term(required, others, output, scratch) != CUBE_CONTAINED;
}

// Takes the term at `place` off all its outputs, if none needs it.
static bool remove_if_redundant(Espresso *self, Indices *places, uint32_t place) {
    const Shape shape = self->cover->shape;
    uint64_t *term = cover_cube(self->cover, place);
    if (!cube_has_outputs(shape, term)) {
        return false;
    }
    FOR_OUTPUTS(output, shape, term) {
        const TermList others = {self->cover, &places[output], place};
        if (is_needed(self->required, others, output, self->scratch)) {
            return false;
        }
    }
    FOR_OUTPUTS(output, shape, term) { places_remove(&places[output], place); }
    cube_clear_outputs(shape, term);
    return true;
}

// Adds `term` to the cover if some of the absorbed terms can then go.
static void exchange(Espresso *self, Indices *places, const uint64_t *term) {
    const Shape shape = self->cover->shape;
    const uint32_t place = (uint32_t)self->cover->count;
    cover_add_copy(self->cover, term);
    FOR_OUTPUTS(output, shape, term) { VECTOR_PUSH(&places[output], place); }
    bool has_removed = false;
    for (size_t i = 0; i < self->absorbed.count; i++) {
        has_removed |= remove_if_redundant(self, places, self->absorbed.items[i]);
    }
    if (!has_removed) {
        FOR_OUTPUTS(output, shape, term) { places_remove(&places[output], place); }
        self->cover->count--;
    }
}

// Reduces each term as if it were the only one to be, and tries the primes that hold two or more of
// the results.
static void last_gasp(Espresso *self) {
    Cover reduced = cover_copy(self->cover);
    reduce(self, &reduced);
    Indices *places = places_by_output(self->cover);
    for (size_t i = reduced.count; i-- > 0 && !budget_is_spent(self->oracle->budget);) {
        uint64_t *term = cover_cube(&reduced, self->order[i]);
        if (!cube_has_outputs(reduced.shape, term)) {
            remove_if_redundant(self, places, self->order[i]);
            continue;
        }
        expand_over_others(self, &reduced, term);
        if (self->absorbed.count > 0) {
            VECTOR_PUSH(&self->absorbed, self->order[i]);
            expand_at_random(self, term);
            exchange(self, places, term);
            cube_clear_outputs(reduced.shape, term);
        }
    }
    places_free(places, reduced.shape.outputs);
    cover_free(&reduced);
}

void espresso_loop(RequiredCubes *required, uint64_t enough, uint64_t patience, Random *random,
                   Cover *cover) {
    assert(!required->has_transitions);
    const uint32_t words = cover->shape.words;
    uint64_t *cubes = NEW_ARRAY(uint64_t, 3 * (size_t)words);
    uint32_t *order = NEW_ARRAY(uint32_t, cover->count);
    Espresso self = {required->oracle, required,          cover, random, order, cubes,
                     cubes + words,    cubes + 2 * words, {0}};
    bool is_gasp = false;
    // Rounds of tautology checks are costly, and a cover that resists the first seldom yields
    // later.
    const uint64_t first_patience = required->oracle->has_off_set ? patience : MAX(patience / 4, 2);
    for (uint64_t idle = patience - MIN(patience, first_patience);
         idle < patience && cover->count > enough && !budget_is_spent(required->oracle->budget);) {
        const size_t before = cover->count;
        budget_progress(required->oracle->budget, "%zu terms", before);
        for (uint32_t i = 0; i < before; i++) {
            order[i] = i;
        }
        random_shuffle(random, order, (uint32_t)before);
        (is_gasp ? last_gasp : reduce_and_expand)(&self);
        cover_merge_equal_inputs(cover);
        assert(cover->count <= before);
        idle = cover->count < before ? 0 : idle + 1;
        is_gasp = !is_gasp;
    }
    VECTOR_FREE(&self.absorbed);
    free(order);
    free(cubes);
}

// Removes redundant outputs, from the terms with most literals first. Marks the terms that lose
// one.
static void lower_outputs(RequiredCubes *required, Cover *cover, bool *has_changed) {
    const Shape shape = cover->shape;
    Indices *places = places_by_output(cover);
    uint64_t *scratch = NEW_ARRAY(uint64_t, shape.words);
    uint64_t *order = NEW_ARRAY(uint64_t, cover->count);
    for (size_t i = 0; i < cover->count; i++) {
        order[i] = (uint64_t)~cube_literal_count(shape, cover_cube(cover, i)) << 32 | i;
    }
    qsort(order, cover->count, sizeof *order, compare_words);
    for (size_t i = 0; i < cover->count && !budget_is_spent(required->oracle->budget); i++) {
        const uint32_t place = (uint32_t)order[i];
        FOR_OUTPUTS(output, shape, cover_cube(cover, place)) {
            const TermList others = {cover, &places[output], place};
            if (!is_needed(required, others, output, scratch)) {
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

void espresso_irredundant(RequiredCubes *required, bool expand, Cover *cover) {
    bool *has_changed = NEW_ARRAY(bool, cover->count);
    bool has_grown = true;
    for (uint32_t round = 0; has_grown && round < MOST_IRREDUNDANT_ROUNDS; round++) {
        lower_outputs(required, cover, has_changed);
        has_grown = false;
        for (size_t i = 0; expand && i < cover->count && !budget_is_spent(required->oracle->budget);
             i++) {
            uint64_t *term = cover_cube(cover, i);
            if ((has_changed[i] || round == 0) && cube_has_outputs(cover->shape, term)) {
                has_grown |= oracle_expand(required->oracle, term);
            }
            has_changed[i] = false;
        }
    }
    free(has_changed);
    cover_merge_equal_inputs(cover);
}
