// Karatsuba's seed and the flip graph, on bilinear circuits that are written term by term. Two such
// circuits are equal if they agree whenever one bit of each factor is set; random values are tried
// too, in case a result is not bilinear.
#include "base/bits.h"
#include "optimise/seed/karatsuba.h"
#include "optimise/xor/bilinear/flip_graph.h"
#include "optimise/xor/bilinear/shape.h"
#include "tests/support/test.h"

enum { STEPS = 500000 };

// The outputs, one to a bit, that the AND of bits i and j enters.
typedef uint64_t TermRule(uint32_t i, uint32_t j, Random *random);

static uint64_t polynomial(uint32_t i, uint32_t j, Random *random) {
    (void)random;
    return word_bit(i + j);
}

// Modulo x^8 + x^4 + x^3 + x + 1, as in AES.
static uint64_t in_field(uint32_t i, uint32_t j, Random *random) {
    (void)random;
    uint64_t power = 1;
    for (uint32_t turn = 0; turn < i + j; turn++) {
        power = power << 1 ^ (power >> 7) * 0x11B;
    }
    return power;
}

static uint64_t at_random(uint32_t i, uint32_t j, Random *random) {
    return random_word(random) & (i + j == 0 ? UINT64_MAX : random_word(random));
}

static Xag schoolbook(uint32_t left, uint32_t right, uint32_t outputs, TermRule *rule,
                      Random *random) {
    Xag xag = xag_new(left + right);
    VECTOR_RESIZE(&xag.outputs, outputs);
    for (uint32_t pair = 0; pair < left * right; pair++) {
        const Edge term =
            graph_and(&xag.graph, xag_leaf(pair / right), xag_leaf(left + pair % right));
        const uint64_t entered = rule(pair / right, pair % right, random);
        for (uint32_t i = 0; i < outputs; i++) {
            xag.outputs.items[i] =
                graph_xor(&xag.graph, xag.outputs.items[i], entered >> i & 1 ? term : EDGE_FALSE);
        }
    }
    xag_cleanup(&xag);
    return xag;
}

// Round r has leaf r set in all lanes and leaf n in lane n. The last round is random.
static void assert_same(const Xag *source, const Xag *result, Random *random) {
    assert_true(xag_is_valid(result, source));
    const uint32_t leaves = xag_leaf_count(source);
    uint64_t *before = NEW_ARRAY(uint64_t, graph_size(&source->graph));
    uint64_t *after = NEW_ARRAY(uint64_t, graph_size(&result->graph));
    for (uint32_t round = 0; round <= leaves; round++) {
        for (uint32_t leaf = 0; leaf < leaves; leaf++) {
            before[leaf + 1] = after[leaf + 1] = round == leaves ? random_word(random)
                                                 : leaf == round ? UINT64_MAX
                                                                 : word_bit(leaf);
        }
        graph_evaluate(&source->graph, before);
        graph_evaluate(&result->graph, after);
        for (size_t i = 0; i < source->outputs.count; i++) {
            assert_int_equal(edge_value(before, source->outputs.items[i]),
                             edge_value(after, result->outputs.items[i]));
        }
    }
    free(before);
    free(after);
}

static PassContext context_for(OptimiseGoal goal) {
    return (PassContext){.goal = goal, .budget = budget_of(UNLIMITED_STEPS, (Monitor){0})};
}

// Frees `source`, and returns the ANDs of its seed, or 0 if there is none.
static uint32_t seed_ands(Xag source, OptimiseGoal goal) {
    PassContext context = context_for(goal);
    Xag seed = {0};
    uint32_t ands = 0;
    if (xag_by_karatsuba(&source, &context, &seed)) {
        assert_same(&source, &seed, &context.random);
        ands = xag_gate_count(&seed) - xag_cost(&seed).xors;
        xag_free(&seed);
    }
    xag_free(&source);
    return ands;
}

TEST(karatsuba_takes_three_products_for_four_at_each_level) {
    assert_int_equal(seed_ands(schoolbook(16, 16, 31, polynomial, NULL), OPTIMISE_AREA), 81);
    assert_int_equal(seed_ands(schoolbook(8, 8, 8, in_field, NULL), OPTIMISE_AREA), 27);
}

TEST(factors_may_have_any_widths) {
    for (uint32_t left = 4; left <= 13; left++) {
        for (uint32_t right = 5; right <= 13; right += 4) {
            const Xag source = schoolbook(left, right, left + right - 1, polynomial, NULL);
            assert_in_range(seed_ands(source, OPTIMISE_DEPTH), left * right != 81, 81);
        }
    }
}

TEST(other_circuits_get_no_seed) {
    Random random = {1};
    assert_int_equal(seed_ands(schoolbook(8, 8, 8, at_random, &random), OPTIMISE_AREA), 0);
    for (uint32_t fault = 0; fault < 4; fault++) {
        Xag xag = schoolbook(8, 8, 15, polynomial, NULL);
        Edge *last = &VECTOR_LAST(&xag.outputs);
        const Edge extras[] = {EDGE_TRUE, xag_leaf(0),
                               graph_and(&xag.graph, xag_leaf(0), xag_leaf(1)),
                               graph_and(&xag.graph, xag_leaf(0), *last)};
        *last = graph_xor(&xag.graph, *last, extras[fault]);
        xag_cleanup(&xag);
        assert_int_equal(bilinear_boundary(&xag), 0);
        assert_int_equal(seed_ands(xag, OPTIMISE_AREA), 0);
    }
}

TEST(flips_keep_the_function_and_add_neither_gates_nor_levels) {
    PassContext context = context_for(OPTIMISE_AREA);
    Random *random = &context.random;
    uint32_t improved = 0;
    for (uint32_t round = 0; round < 60; round++) {
        Xag source = schoolbook(1 + round % 5, 1 + round / 5 % 4, 1 + round % 7, at_random, random);
        Xag result = walk_flip_graph(&source, STEPS, &context);
        assert_same(&source, &result, random);
        assert_in_range(xag_gate_count(&result), 0, xag_gate_count(&source));
        assert_in_range(xag_cost(&result).depth, 0, xag_cost(&source).depth);
        improved += xag_gate_count(&result) < xag_gate_count(&source);
        xag_free(&source);
        xag_free(&result);
    }
    assert_in_range(improved, 20, 60);
}

// The sum of all a[i] b[j] is (the sum of the a[i]) AND (the sum of the b[j]).
TEST(flips_factor_a_full_sum_of_products) {
    PassContext context = context_for(OPTIMISE_AREA);
    Xag source = xag_new(6);
    Edge sum = EDGE_FALSE;
    for (uint32_t pair = 0; pair < 9; pair++) {
        sum = graph_xor(&source.graph, sum,
                        graph_and(&source.graph, xag_leaf(pair / 3), xag_leaf(3 + pair % 3)));
    }
    VECTOR_PUSH(&source.outputs, sum);
    Xag result = walk_flip_graph(&source, STEPS, &context);
    assert_same(&source, &result, &context.random);
    assert_int_equal(xag_gate_count(&result), 5);
    xag_free(&source);
    xag_free(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(karatsuba_takes_three_products_for_four_at_each_level),
        cmocka_unit_test(factors_may_have_any_widths),
        cmocka_unit_test(other_circuits_get_no_seed),
        cmocka_unit_test(flips_keep_the_function_and_add_neither_gates_nor_levels),
        cmocka_unit_test(flips_factor_a_full_sum_of_products),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
