// The minimiser against brute force. The reference finds primes by trying every cube, and covers by
// a plain search; it shares nothing with the engines.
#include "minimise/minimise.h"

#include "minimise/dense/dense.h"
#include "minimise/outputs.h"
#include "minimise/sparse/bound/packing.h"
#include "minimise/sparse/sparse.h"
#include "tests/support/test.h"

enum { MOST_NEEDS = 320, NEED_WORDS = MOST_NEEDS / WORD_BITS };

// Rows of one output that a single term must hold: a one, or two adjacent ones.
typedef struct {
    uint32_t output;
    uint32_t rows[2];
} ReferenceRow;

typedef struct {
    uint64_t bits[NEED_WORDS];
} ReferenceRows;

typedef struct {
    RowSet rows;
    uint32_t outputs;
    ReferenceRows needs;
    uint32_t literals;
    bool is_barred;
} ReferencePrime;

typedef struct {
    VECTOR(ReferenceRow) needs;
    VECTOR(ReferencePrime) primes;
    uint64_t terms;
    uint64_t literals;
    uint64_t solutions;
} BruteForce;

static bool holds_row(RowSet rows, uint32_t row) { return (row & rows.fixed) == rows.value; }

static uint32_t outputs_allowing(const TruthTable *table, RowSet rows) {
    uint32_t outputs = (1U << table->outputs) - 1;
    const uint64_t free_bits = ~rows.fixed & (truth_table_rows(table) - 1);
    uint64_t offset = 0;
    do {
        for (uint32_t output = 0; output < table->outputs; output++) {
            const Value value = truth_table_value(table, output, (uint32_t)(rows.value | offset));
            outputs &= ~((uint32_t)(value == VALUE_OFF) << output);
        }
        offset = (offset - free_bits) & free_bits;
    } while (offset != 0 && outputs != 0);
    return outputs;
}

static void list_needs(BruteForce *reference, const TruthTable *table, bool hazard_free) {
    for (uint32_t output = 0; output < table->outputs; output++) {
        for (uint32_t row = 0; row < truth_table_rows(table); row++) {
            for (uint32_t bit = 0; bit <= (hazard_free ? table->inputs : 0); bit++) {
                const uint32_t other = row | (1U << bit) >> 1;
                if ((other != row || bit == 0) &&
                    truth_table_value(table, output, row) == VALUE_ON &&
                    truth_table_value(table, output, other) == VALUE_ON) {
                    VECTOR_PUSH(&reference->needs, (ReferenceRow){output, {row, other}});
                }
            }
        }
    }
    assert_true(reference->needs.count <= MOST_NEEDS);
}

static void add_if_prime(BruteForce *reference, const TruthTable *table, RowSet rows) {
    const uint32_t outputs = outputs_allowing(table, rows);
    for (uint32_t bit = 0; bit < table->inputs && outputs != 0; bit++) {
        const RowSet larger = {rows.fixed & ~word_bit(bit), rows.value & ~word_bit(bit)};
        if (larger.fixed != rows.fixed && outputs_allowing(table, larger) == outputs) {
            return;
        }
    }
    ReferencePrime prime = {
        .rows = rows, .outputs = outputs, .literals = word_count_ones(rows.fixed)};
    for (size_t i = 0; i < reference->needs.count && outputs != 0; i++) {
        const ReferenceRow need = reference->needs.items[i];
        if ((outputs >> need.output & 1) && holds_row(rows, need.rows[0]) &&
            holds_row(rows, need.rows[1])) {
            bits_set(prime.needs.bits, i);
        }
    }
    if (bits_any(prime.needs.bits, NEED_WORDS)) {
        VECTOR_PUSH(&reference->primes, prime);
    }
}

// The open need with the fewest primes left.
static size_t hardest_need(const BruteForce *reference, const ReferenceRows *open) {
    size_t hardest = MOST_NEEDS;
    size_t fewest = SIZE_MAX;
    for (size_t need = bits_next(open->bits, NEED_WORDS, 0); need < MOST_NEEDS && fewest > 1;
         need = bits_next(open->bits, NEED_WORDS, need + 1)) {
        size_t count = 0;
        for (size_t i = 0; i < reference->primes.count; i++) {
            const ReferencePrime *prime = &reference->primes.items[i];
            count += !prime->is_barred && bits_get(prime->needs.bits, need);
        }
        hardest = count < fewest ? need : hardest;
        fewest = MIN(fewest, count);
    }
    return hardest;
}

// A prime that has been tried is barred from the later branches, so each cover is met once.
static void search(BruteForce *reference, ReferenceRows open, uint64_t terms, uint64_t literals) {
    const size_t need = hardest_need(reference, &open);
    if (need == MOST_NEEDS && (terms < reference->terms || literals < reference->literals)) {
        reference->terms = terms;
        reference->literals = literals;
        reference->solutions = 0;
    }
    reference->solutions += need == MOST_NEEDS && literals == reference->literals;
    Indices tried = {0};
    for (uint32_t i = 0; need < MOST_NEEDS && i < reference->primes.count; i++) {
        ReferencePrime *prime = &reference->primes.items[i];
        if (terms < reference->terms && !prime->is_barred && bits_get(prime->needs.bits, need)) {
            ReferenceRows rest = open;
            for (size_t word = 0; word < NEED_WORDS; word++) {
                rest.bits[word] &= ~prime->needs.bits[word];
            }
            search(reference, rest, terms + 1, literals + prime->literals);
            prime->is_barred = true;
            VECTOR_PUSH(&tried, i);
        }
    }
    while (tried.count > 0) {
        reference->primes.items[VECTOR_POP(&tried)].is_barred = false;
    }
    VECTOR_FREE(&tried);
}

static void list_primes(BruteForce *reference, const TruthTable *table) {
    for (uint64_t fixed = 0; fixed < truth_table_rows(table); fixed++) {
        uint64_t value = 0;
        do {
            add_if_prime(reference, table, (RowSet){fixed, value});
            value = (value - fixed) & fixed;
        } while (value != 0);
    }
}

static BruteForce reference_of(const TruthTable *table, bool hazard_free) {
    BruteForce reference = {.terms = UINT64_MAX};
    list_needs(&reference, table, hazard_free);
    list_primes(&reference, table);
    ReferenceRows open = {{0}};
    for (size_t i = 0; i < reference.needs.count; i++) {
        bits_set(open.bits, i);
    }
    search(&reference, open, 0, 0);
    return reference;
}

static void reference_free(BruteForce *reference) {
    VECTOR_FREE(&reference->needs);
    VECTOR_FREE(&reference->primes);
}

static void assert_is_cover(const TruthTable *table, const BruteForce *reference,
                            const Cover *cover) {
    ReferenceRows met = {{0}};
    for (size_t i = 0; i < cover->count; i++) {
        const uint64_t *cube = cover_cube(cover, i);
        const RowSet rows = cube_rows(cover->shape, cube);
        const uint64_t outputs = cube[cover->shape.input_words];
        assert_int_equal(outputs & ~(uint64_t)outputs_allowing(table, rows), 0);
        for (size_t k = 0; k < reference->needs.count; k++) {
            const ReferenceRow need = reference->needs.items[k];
            if ((outputs >> need.output & 1) && holds_row(rows, need.rows[0]) &&
                holds_row(rows, need.rows[1])) {
                bits_set(met.bits, k);
            }
        }
    }
    assert_int_equal(bits_count_ones(met.bits, NEED_WORDS), reference->needs.count);
}

static uint64_t literals_of(const Cover *cover) {
    uint64_t literals = 0;
    for (size_t i = 0; i < cover->count; i++) {
        literals += cube_literal_count(cover->shape, cover_cube(cover, i));
    }
    return literals;
}

// Frees the minimum.
static void assert_is_minimal(const TruthTable *table, const BruteForce *reference, bool is_all,
                              Minimum *minimum) {
    const size_t listed = is_all ? MIN(reference->solutions, USUAL_MOST_SOLUTIONS) : 1;
    assert_int_equal(minimum->lower_bound, reference->terms);
    assert_true(minimum->literals_proven);
    assert_int_equal(minimum->solutions.count, listed);
    assert_true(!is_all || minimum->complete == (listed == reference->solutions));
    for (size_t i = 0; i < listed; i++) {
        const Cover *cover = &minimum->solutions.items[i];
        assert_int_equal(cover->count, reference->terms);
        assert_int_equal(literals_of(cover), reference->literals);
        assert_is_cover(table, reference, cover);
    }
    minimum_free(minimum);
}

// The same function with its zeros listed instead of its don't cares.
static TwoLevel with_zeros(const TruthTable *table) {
    TwoLevel function = truth_table_to_two_level(table);
    cover_free(&function.dont_care);
    function.rest = VALUE_DONT_CARE;
    for (uint32_t cell = 0; cell < truth_table_rows(table) * table->outputs; cell++) {
        if (truth_table_value(table, cell % table->outputs, cell / table->outputs) == VALUE_OFF) {
            uint64_t *cube = cover_add(&function.off);
            cube_set_rows(function.off.shape, cube, (RowSet){ALL_ONES, cell / table->outputs});
            cube_set_output(function.off.shape, cube, cell % table->outputs);
        }
    }
    return function;
}

static bool by_all_primes(const TruthTable *table, const MinimisePlan *plan, Budget *budget,
                          Minimum *minimum) {
    Primes primes;
    const bool is_done = dense_primes(table, budget, &primes) &&
                         dense_minimise(table, &primes, plan, UNLIMITED_STEPS, budget, minimum);
    VECTOR_FREE(&primes);
    return is_done;
}

static Cover all_primes_of(const TruthTable *table) {
    Budget budget = budget_of(UNLIMITED_STEPS, (Monitor){0});
    Primes primes;
    assert_true(dense_primes(table, &budget, &primes));
    Cover cover = cover_empty(shape_of(table->inputs, table->outputs));
    for (size_t i = 0; i < primes.count; i++) {
        cover_add_prime(&cover, primes.items[i]);
    }
    VECTOR_FREE(&primes);
    return cover;
}

// Through the public entry, and through the sparse engine from ones and from zeros, with its
// own primes and with those of the dense engine.
static void check_function(const TwoLevel *function, MinimiseOptions options) {
    TruthTable table = truth_table_of_two_level(function);
    BruteForce reference = reference_of(&table, options.hazard_free);
    Budget budget = budget_of(UNLIMITED_STEPS, (Monitor){0});
    const MinimisePlan plan = plan_of(&options);
    Minimum minimum;
    assert_true(minimise_function(function, &options, &budget, &minimum));
    assert_true(minimum.proven);
    assert_is_minimal(&table, &reference, options.all, &minimum);
    TwoLevel forms[2] = {with_zeros(&table)};
    assert_true(function_list_ones(function, &budget, &forms[1]));
    Cover primes = all_primes_of(&table);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_true(sparse_minimise(&forms[i], NULL, &plan, &budget, &minimum));
        assert_is_minimal(&table, &reference, options.all, &minimum);
        if (!options.hazard_free && table.inputs > 3) {
            assert_true(sparse_minimise(&forms[i], &primes, &plan, &budget, &minimum));
            assert_is_minimal(&table, &reference, options.all, &minimum);
        }
        two_level_free(&forms[i]);
    }
    cover_free(&primes);
    reference_free(&reference);
    truth_table_free(&table);
}

static void check_table(TruthTable *table, MinimiseOptions options) {
    TwoLevel function = truth_table_to_two_level(table);
    check_function(&function, options);
    two_level_free(&function);
    truth_table_free(table);
}

// The shares of ones and of don't cares are in sixteenths.
static TruthTable random_table(Random *random, uint32_t inputs, uint32_t outputs, uint32_t ones,
                               uint32_t dont_cares) {
    TruthTable table = truth_table_new(inputs, outputs);
    for (uint32_t cell = 0; cell < outputs << inputs; cell++) {
        const uint32_t draw = random_below(random, 16);
        const Value other = draw < ones + dont_cares ? VALUE_DONT_CARE : VALUE_OFF;
        truth_table_set(&table, cell % outputs, cell / outputs, draw < ones ? VALUE_ON : other);
    }
    return table;
}

TEST(every_function_of_three_inputs_has_its_minimal_covers) {
    for (uint32_t number = 0; number < 6561; number++) {
        TruthTable table = truth_table_new(3, 1);
        for (uint32_t row = 0, digits = number; row < 8; row++, digits /= 3) {
            truth_table_set(&table, 0, row, (Value)(digits % 3));
        }
        check_table(&table, (MinimiseOptions){.all = true});
    }
}

TEST(random_functions_of_four_to_eight_inputs_are_minimal) {
    static const uint32_t most_ones[] = {[4] = 12, [5] = 11, [6] = 8, [7] = 4, [8] = 3};
    Random random = {1};
    for (uint32_t i = 0; i < 300; i++) {
        const uint32_t inputs = 4 + i % 5;
        const uint32_t ones = 1 + random_below(&random, most_ones[inputs]);
        TruthTable table = random_table(&random, inputs, 1, ones,
                                        i % 3 * (inputs < 7 ? 2 : 1) / (inputs < 8 ? 1 : 2));
        check_table(&table, (MinimiseOptions){.all = i % 2 == 0});
    }
}

TEST(shared_terms_are_minimal) {
    Random random = {2};
    for (uint32_t i = 0; i < 300; i++) {
        TruthTable table = random_table(&random, 2 + i % 3, 2 + i % 2, 6, i % 5);
        check_table(&table, (MinimiseOptions){.all = i % 4 < 2});
    }
}

TEST(functions_given_as_cubes_are_minimal) {
    Random random = {3};
    for (uint32_t i = 0; i < 400; i++) {
        Design design = random_two_level(&random, (RandomSize){1 + i % 5, 1 + i % 3, 8, 0});
        check_function(&design.two_level,
                       (MinimiseOptions){.all = i % 2, .hazard_free = i % 7 < 2});
        design_free(&design);
    }
}

TEST(hazard_free_covers_are_the_cheapest_that_join_adjacent_ones) {
    Random random = {4};
    for (uint32_t i = 0; i < 300; i++) {
        TruthTable table = random_table(&random, 2 + i % 4, 1 + i % 7 / 5, 8, i % 3 * 2);
        check_table(&table, (MinimiseOptions){.all = i % 5 < 3, .hazard_free = true});
    }
}

// Whenever work stops, and however few primes may be listed, the cover is right and the bound true.
TEST(a_short_budget_costs_only_quality) {
    Random random = {5};
    for (uint32_t i = 0; i < 1500; i++) {
        TruthTable table = random_table(&random, 3 + i % 2, 1 + i % 3, 7, i % 5);
        const MinimiseOptions options = {.all = i % 11 == 0};
        BruteForce reference = reference_of(&table, false);
        TwoLevel function = i % 7 < 4 ? truth_table_to_two_level(&table) : with_zeros(&table);
        MinimisePlan plan = plan_of(&options);
        plan.most_primes = 1 + random_below(&random, 4);
        plan.covering.patience = 3;
        Budget budget = budget_of(random_below(&random, 1U << (8 + i % 13)), (Monitor){0});
        Minimum minimum = {0};
        const bool is_dense = (i % 4 == 0 && by_all_primes(&table, &plan, &budget, &minimum)) ||
                              (i % 8 < 3 && dense_approximate(&table, &plan, &budget, &minimum));
        if (!is_dense) {
            assert_true(sparse_minimise(&function, NULL, &plan, &budget, &minimum));
        }
        const Cover *cover = &minimum.solutions.items[0];
        assert_is_cover(&table, &reference, cover);
        assert_true(minimum.lower_bound <= reference.terms);
        assert_true(!minimum.literals_proven ||
                    (cover->count == reference.terms && literals_of(cover) == reference.literals));
        assert_true(!minimum.complete || minimum.solutions.count == reference.solutions);
        minimum_free(&minimum);
        two_level_free(&function);
        reference_free(&reference);
        truth_table_free(&table);
    }
}

TEST(the_primes_are_those_of_the_definition) {
    Random random = {6};
    Budget budget = budget_of(UNLIMITED_STEPS, (Monitor){0});
    for (uint32_t i = 0; i < 80; i++) {
        TruthTable table = random_table(&random, i % 8, 1, i % 8 < 6 ? 8 : 3, 2);
        BruteForce reference = reference_of(&table, false);
        Cover primes;
        assert_true(minimise_primes(&table, 0, FORM_SOP, &budget, &primes));
        assert_int_equal(primes.count, reference.primes.count);
        assert_is_cover(&table, &reference, &primes);
        uint64_t literals = 0;
        for (size_t k = 0; k < reference.primes.count; k++) {
            literals += reference.primes.items[k].literals;
        }
        assert_int_equal(literals_of(&primes), literals);
        cover_free(&primes);
        reference_free(&reference);
        truth_table_free(&table);
    }
}

// Those that lie in no larger prime for the outputs where they hold a one.
static size_t count_useful_primes(const BruteForce *reference) {
    size_t count = 0;
    for (size_t i = 0; i < reference->primes.count; i++) {
        const ReferencePrime *prime = &reference->primes.items[i];
        uint32_t outputs = 0;
        for (size_t k = 0; k < reference->needs.count; k++) {
            outputs |= (uint32_t)bits_get(prime->needs.bits, k) << reference->needs.items[k].output;
        }
        bool is_useful = true;
        for (size_t k = 0; k < reference->primes.count; k++) {
            const ReferencePrime *other = &reference->primes.items[k];
            is_useful &= k == i || (other->rows.fixed & ~prime->rows.fixed) != 0 ||
                         !holds_row(other->rows, (uint32_t)prime->rows.value) ||
                         (outputs & ~other->outputs) != 0;
        }
        count += is_useful;
    }
    return count;
}

TEST(the_shared_primes_are_those_of_the_definition) {
    Random random = {8};
    for (uint32_t i = 0; i < 60; i++) {
        TruthTable table = random_table(&random, 3 + i % 4, 2 + i % 7, 1, 4 + i % 9);
        BruteForce reference = {0};
        list_needs(&reference, &table, false);
        list_primes(&reference, &table);
        Cover primes = all_primes_of(&table);
        assert_int_equal(primes.count, count_useful_primes(&reference));
        assert_is_cover(&table, &reference, &primes);
        cover_free(&primes);
        reference_free(&reference);
        truth_table_free(&table);
    }
}

// With no row generation: Espresso's loop from either set, sequential covering and the packing.
TEST(the_heuristics_alone_give_covers_and_true_bounds) {
    Random random = {9};
    for (uint32_t i = 0; i < 600; i++) {
        Design design = random_two_level(&random, (RandomSize){3 + i % 3, 1 + i % 5 / 2, 12, 0});
        TruthTable table = truth_table_of_two_level(&design.two_level);
        BruteForce reference = reference_of(&table, false);
        Budget budget = budget_of(UNLIMITED_STEPS, (Monitor){0});
        TwoLevel function;
        assert_true(function_list_ones(&design.two_level, &budget, &function));
        MinimisePlan plan = plan_of(&(MinimiseOptions){.effort = 1});
        plan.row_steps = 0;
        budget.remaining = i % 4 == 0 ? random_below(&random, 20000) : UNLIMITED_STEPS;
        Minimum minimum = {0};
        assert_true(sparse_minimise(&function, NULL, &plan, &budget, &minimum));
        assert_is_cover(&table, &reference, &minimum.solutions.items[0]);
        assert_true(minimum.lower_bound <= reference.terms);
        minimum_free(&minimum);
        two_level_free(&function);
        reference_free(&reference);
        truth_table_free(&table);
        design_free(&design);
    }
}

// Each input stands `copies` times. That widens the table, and leaves its fewest terms as they are.
static Cover with_copied_inputs(const Cover *cover, uint32_t copies) {
    Cover wide = cover_empty(shape_of(cover->shape.inputs * copies, 1));
    for (size_t i = 0; i < cover->count; i++) {
        uint64_t *cube = cover_add(&wide);
        cube_set_output(wide.shape, cube, 0);
        for (uint32_t input = 0; input < wide.shape.inputs; input++) {
            cube_set_input(cube, input, cube_input(cover_cube(cover, i), input / copies));
        }
    }
    return wide;
}

static uint64_t packing_bound_of(const TruthTable *table, uint32_t copies, uint64_t steps) {
    TwoLevel narrow = with_zeros(table);
    TwoLevel wide = two_level_empty(shape_of(table->inputs * copies, 1), VALUE_DONT_CARE);
    wide.on = with_copied_inputs(&narrow.on, copies);
    wide.off = with_copied_inputs(&narrow.off, copies);
    Budget budget = budget_of(steps, (Monitor){0});
    ImplicantOracle oracle = oracle_of(&wide, &budget);
    RequiredCubes required;
    assert_true(required_cubes_of(&wide, false, &oracle, &required));
    const uint64_t bound = bound_by_packing(&required, 0, UINT64_MAX);
    required_cubes_free(&required);
    oracle_free(&oracle);
    two_level_free(&wide);
    two_level_free(&narrow);
    return bound;
}

// On the whole it must also come within a third of the truth.
TEST(a_packing_never_passes_the_fewest_terms) {
    Random random = {10};
    uint64_t bounds = 0;
    uint64_t terms = 0;
    for (uint32_t i = 0; i < 300; i++) {
        const uint32_t ones = 1 + random_below(&random, 3);
        TruthTable table = random_table(&random, 4 + i % 3, 1, ones, 15 - ones - i % 4);
        BruteForce reference = reference_of(&table, false);
        const uint64_t bound = packing_bound_of(&table, 1 + i % 14, UNLIMITED_STEPS);
        assert_true(bound <= reference.terms);
        assert_true(packing_bound_of(&table, 1, random_below(&random, 2000)) <= reference.terms);
        bounds += bound;
        terms += reference.terms;
        reference_free(&reference);
        truth_table_free(&table);
    }
    assert_true(3 * bounds >= 2 * terms);
}

// No implicant of parity holds two ones, so the packing must keep every one of the 128.
TEST(a_packing_of_parity_is_exact) {
    TruthTable table = truth_table_new(8, 1);
    for (uint32_t row = 0; row < truth_table_rows(&table); row++) {
        truth_table_set(&table, 0, row, word_count_ones(row) % 2 == 1 ? VALUE_ON : VALUE_OFF);
    }
    assert_int_equal(packing_bound_of(&table, 5, UNLIMITED_STEPS), 128);
    truth_table_free(&table);
}

// Past the reach of brute force, the two engines check each other's claims.
TEST(the_engines_agree_on_larger_functions) {
    Random random = {7};
    const MinimisePlan plan = plan_of(&(MinimiseOptions){.exact = true});
    for (uint32_t i = 0; i < 40; i++) {
        TruthTable table = random_table(&random, 6 + i % 3, i % 3 == 0 ? 3 : 1, 7, i % 4);
        TwoLevel function = truth_table_to_two_level(&table);
        Budget budget = budget_of(UNLIMITED_STEPS, (Monitor){0});
        Minimum dense = {0};
        Minimum sparse = {0};
        assert_true(by_all_primes(&table, &plan, &budget, &dense));
        assert_true(sparse_minimise(&function, NULL, &plan, &budget, &sparse));
        assert_int_equal(dense.lower_bound, sparse.solutions.items[0].count);
        assert_int_equal(sparse.lower_bound, dense.solutions.items[0].count);
        assert_true(dense.literals_proven && sparse.literals_proven);
        assert_int_equal(literals_of(dense.solutions.items), literals_of(sparse.solutions.items));
        minimum_free(&dense);
        minimum_free(&sparse);
        two_level_free(&function);
        truth_table_free(&table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_of_three_inputs_has_its_minimal_covers),
        cmocka_unit_test(random_functions_of_four_to_eight_inputs_are_minimal),
        cmocka_unit_test(shared_terms_are_minimal),
        cmocka_unit_test(functions_given_as_cubes_are_minimal),
        cmocka_unit_test(hazard_free_covers_are_the_cheapest_that_join_adjacent_ones),
        cmocka_unit_test(a_short_budget_costs_only_quality),
        cmocka_unit_test(the_primes_are_those_of_the_definition),
        cmocka_unit_test(the_shared_primes_are_those_of_the_definition),
        cmocka_unit_test(the_heuristics_alone_give_covers_and_true_bounds),
        cmocka_unit_test(a_packing_never_passes_the_fewest_terms),
        cmocka_unit_test(a_packing_of_parity_is_exact),
        cmocka_unit_test(the_engines_agree_on_larger_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
