// To add a kind of seed, write a function that calls add_seed and list it in seed_makers.
#include "optimise/seed/seeds.h"

#include "minimise/collapse/collapse.h"
#include "minimise/outputs.h"
#include "optimise/seed/arithmetic/arithmetic.h"
#include "optimise/seed/from_bdd.h"
#include "optimise/seed/karatsuba.h"
#include "optimise/seed/two_level.h"

enum {
    MOST_TABLE_LEAVES = 20,
    MOST_TABLE_WORDS = 1 << 17,
    MOST_TABLE_STEPS = 1000000000,
    MOST_COLLAPSED_LEAVES = 512,
    FEW_CUBES = 1024,
};

typedef struct {
    const NetlistFrame *frame;
    const TwoLevel *function; // the source's two-level form, or NULL
    const SeedOptions *options;
    PassContext *context;
    Seeds seeds;
    Xags unproven;
    uint32_t fewest_gates;
    bool is_structured; // a detector did far better than splitting on inputs, as no cover will
} SeedFinder;

// Each output ANDed with its care, so that a seed may differ from the source in don't cares.
static Xag masked(const Xag *xag, const Xag *cares) {
    Xag result = xag_copy(cares);
    Indices values = xag_add_outputs(xag, &result.graph);
    for (size_t i = 0; i < result.outputs.count; i++) {
        result.outputs.items[i] =
            graph_and(&result.graph, result.outputs.items[i], values.items[i]);
    }
    VECTOR_FREE(&values);
    return result;
}

static bool is_proven(const SeedFinder *finder, const Xag *seed) {
    if (!finder->context->proves_each_change) {
        return true;
    }
    Xag before = masked(&finder->frame->written, &finder->frame->cares);
    Xag after = masked(seed, &finder->frame->cares);
    const bool is_equal = context_proves_xags(finder->context, &before, &after);
    xag_free(&before);
    xag_free(&after);
    return is_equal;
}

static void add_seed(SeedFinder *finder, Xag seed) {
    ASSERT_IN_TESTS(xag_is_valid(&seed, &finder->frame->written));
    finder->fewest_gates = MIN(finder->fewest_gates, xag_gate_count(&seed));
    VECTOR_PUSH(&finder->unproven, seed);
}

// The smallest come first, so that no proof is spent on a seed far larger than the best.
static void admit_seeds(SeedFinder *finder) {
    Xags *unproven = &finder->unproven;
    const bool is_strict =
        finder->context->proves_each_change && finder->context->goal == OPTIMISE_AREA;
    uint64_t fewest = xag_gate_count(&finder->frame->written);
    xags_sort(unproven, OPTIMISE_AREA);
    for (size_t i = 0; i < unproven->count; i++) {
        const uint32_t gates = xag_gate_count(&unproven->items[i]);
        if (gates <= (is_strict ? fewest + fewest / 2 : 4 * fewest) &&
            is_proven(finder, &unproven->items[i])) {
            fewest = MIN(fewest, gates);
            VECTOR_PUSH(&finder->seeds.all, unproven->items[i]);
        } else {
            xag_free(&unproven->items[i]);
        }
    }
    VECTOR_FREE(unproven);
}

static void add_equations(SeedFinder *finder, const Cover *cover) {
    Xag equations = xag_of_cover(cover, FORM_SOP, NULL);
    if (xag_gate_count(&equations) <= finder->options->most_equation_gates &&
        is_proven(finder, &equations)) {
        finder->seeds.has_equations = true;
        finder->seeds.equations = xag_copy(&equations);
    }
    add_seed(finder, equations);
}

static void add_cover(SeedFinder *finder, const TwoLevel *function, Form form, bool shares) {
    const bool is_small = finder->fewest_gates <= 2 * finder->options->most_equation_gates &&
                          function->on.shape.inputs <= 8;
    const MinimiseOptions options = {.form = form,
                                     .effort = is_small ? EFFORT_USUAL : EFFORT_FASTEST};
    Budget budget = budget_lend(&finder->context->budget, finder->options->minimising_steps);
    Cover cover;
    const bool is_found = shares ? cover_all_outputs(function, &options, &budget, &cover)
                                 : cover_each_output(function, &options, &budget, &cover);
    budget_return(&finder->context->budget, &budget);
    if (is_found && cover.count / 8 <= finder->fewest_gates) {
        budget = budget_lend(&finder->context->budget, finder->options->factoring_steps);
        const Xag factored = xag_of_cover(&cover, form, &budget);
        budget_return(&finder->context->budget, &budget);
        add_seed(finder, factored);
        if (!shares &&
            (form == FORM_SOP && (is_small || finder->context->goal == OPTIMISE_DEPTH))) {
            add_equations(finder, &cover);
        }
    }
    cover_free(&cover);
}

static void add_covers(SeedFinder *finder, const TwoLevel *function) {
    if (finder->is_structured && finder->fewest_gates > finder->options->most_equation_gates) {
        return;
    }
    add_cover(finder, function, FORM_SOP, false);
    if (function->on.shape.outputs > 1) {
        add_cover(finder, function, FORM_SOP, true);
    }
    add_cover(finder, function, FORM_POS, false);
}

static Budget collapsing_budget(const SeedFinder *finder) {
    const uint64_t steps =
        finder->options->collapsing_steps_per_gate * graph_size(&finder->frame->whole.graph);
    return budget_of(MIN(steps, finder->options->most_collapsing_steps),
                     finder->context->budget.monitor);
}

// A netlist whose two-level form is far larger than itself was not written as one.
static size_t most_collapsed_cubes(const SeedFinder *finder) {
    return (size_t)finder->options->most_cubes_per_gate * (finder->fewest_gates + 8);
}

static void add_collapsed(SeedFinder *finder, const TwoLevel *function) {
    if (function->on.count <= most_collapsed_cubes(finder)) {
        add_covers(finder, function);
    }
}

static bool collapse_output(const NetlistFrame *frame, uint32_t output, Budget *budget,
                            TwoLevel *whole) {
    TwoLevel part = {.rest = VALUE_OFF};
    const bool is_collapsed =
        collapse_edge(&frame->written.graph, frame->written.outputs.items[output], budget,
                      &part.on) &&
        collapse_edge(&frame->cares.graph, edge_not(frame->cares.outputs.items[output]), budget,
                      &part.dont_care) &&
        cover_fits(whole->on.shape,
                   whole->on.count + part.on.count + whole->dont_care.count + part.dont_care.count);
    if (is_collapsed) {
        function_set_output(whole, output, &part);
    }
    two_level_free(&part);
    return is_collapsed;
}

static bool has_table(const SeedFinder *finder) {
    const NetlistFrame *frame = finder->frame;
    const uint32_t leaves = xag_leaf_count(&frame->written);
    if (leaves > MOST_TABLE_LEAVES) {
        return false;
    }
    const uint64_t words = bits_words(1U << leaves);
    return words * frame->written.outputs.count <= MOST_TABLE_WORDS &&
           (finder->function != NULL ||
            words * graph_size(&frame->whole.graph) <= MOST_TABLE_STEPS);
}

static bool collapses_from_gates(const SeedFinder *finder) {
    return !has_table(finder) && xag_leaf_count(&finder->frame->written) <= MOST_COLLAPSED_LEAVES;
}

static void seed_from_structure(SeedFinder *finder, const TruthTable *table, uint64_t steps) {
    static StructureDetector *const detectors[] = {find_arithmetic, find_bound_sets,
                                                   find_linear_layers};
    Xags found = {0};
    const StructureSearch search = {.table = table,
                                    .steps = steps,
                                    .context = finder->context,
                                    .in_parts = find_arithmetic,
                                    .found = &found};
    detect_structure(search, detectors, COUNT_OF(detectors));
    const uint32_t unstructured = finder->fewest_gates;
    for (size_t i = 0; i < found.count; i++) {
        add_seed(finder, found.items[i]);
    }
    finder->is_structured = finder->fewest_gates < unstructured / 3 * 2;
    VECTOR_FREE(&found);
}

static void seed_from_table(SeedFinder *finder) {
    if (!has_table(finder)) {
        return;
    }
    const NetlistFrame *frame = finder->frame;
    const uint64_t steps = steps_at_effort(finder->context, finder->options->decomposing_steps);
    TruthTable table = finder->function != NULL ? truth_table_of_two_level(finder->function)
                                                : table_of_xag(&frame->written, &frame->cares);
    add_seed(finder, decompose_table(&table, EXPAND_SHANNON, steps, finder->context));
    add_seed(finder, decompose_table(&table, EXPAND_POSITIVE_DAVIO, steps, finder->context));
    if (finder->context->goal == OPTIMISE_AREA &&
        finder->fewest_gates >= finder->options->least_structured_gates) {
        seed_from_structure(finder, &table, steps);
    }
    if (finder->function == NULL) {
        Budget budget = collapsing_budget(finder);
        TwoLevel collapsed;
        if (collapse_table(&table, &budget, &collapsed)) {
            add_collapsed(finder, &collapsed);
        }
        two_level_free(&collapsed);
    }
    truth_table_free(&table);
}

static void seed_from_collapsed_gates(SeedFinder *finder) {
    if (finder->function != NULL || !collapses_from_gates(finder)) {
        return;
    }
    const Xag *written = &finder->frame->written;
    const Shape shape = shape_of(xag_leaf_count(written), (uint32_t)written->outputs.count);
    TwoLevel function = two_level_empty(shape, VALUE_OFF);
    Budget budget = collapsing_budget(finder);
    uint32_t output = 0;
    while (output < shape.outputs && function.on.count <= most_collapsed_cubes(finder) &&
           collapse_output(finder->frame, output, &budget, &function)) {
        output++;
    }
    if (output == shape.outputs) {
        add_collapsed(finder, &function);
    }
    two_level_free(&function);
}

static void seed_from_bdds(SeedFinder *finder) {
    static const LeafOrder orders[] = {FIRST_LEAF_ON_TOP, LAST_LEAF_ON_TOP};
    for (size_t i = 0; i < COUNT_OF(orders) && collapses_from_gates(finder); i++) {
        Budget budget = collapsing_budget(finder);
        Xag seed;
        if (xag_from_bdd(&finder->frame->written, orders[i], &budget, &seed)) {
            add_seed(finder, seed);
        }
    }
}

// A circuit of fewer gates than leaves has little to gain from a long list of cubes.
static void seed_from_two_level(SeedFinder *finder) {
    const TwoLevel *function = finder->function;
    if (function != NULL && (finder->fewest_gates >= function->on.shape.inputs ||
                             function->on.count + function->off.count <= FEW_CUBES)) {
        add_covers(finder, function);
    }
}

static void seed_from_product(SeedFinder *finder) {
    Xag seed;
    if (xag_by_karatsuba(&finder->frame->written, finder->context, &seed)) {
        add_seed(finder, seed);
    }
}

// The order matters: the smallest seed so far limits the work of the later ones.
static void (*const seed_makers[])(SeedFinder *finder) = {seed_from_product, seed_from_table,
                                                          seed_from_collapsed_gates, seed_from_bdds,
                                                          seed_from_two_level};

Seeds find_seeds(const NetlistFrame *frame, const TwoLevel *function, const SeedOptions *options,
                 PassContext *context) {
    const uint32_t gates = xag_gate_count(&frame->written);
    SeedFinder finder = {frame, function, options, context, .fewest_gates = gates};
    context->pass_name = "seeding";
    VECTOR_PUSH(&finder.seeds.all, xag_copy(&frame->written));
    for (size_t i = 0; i < COUNT_OF(seed_makers) && gates > 0; i++) {
        seed_makers[i](&finder);
    }
    admit_seeds(&finder);
    return finder.seeds;
}

void seeds_free(Seeds *seeds) {
    xags_free(&seeds->all);
    xag_free(&seeds->equations);
}
