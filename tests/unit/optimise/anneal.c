// Annealing of random circuits, judged on their whole truth tables.
#include "optimise/anneal/anneal.h"
#include "optimise/seed/table/decompose.h"
#include "tests/support/test.h"

enum { HOT = 30000, STEPS = 1500000 };

static const LevelLimits unlimited = {NO_REQUIRED_LEVEL, NO_REQUIRED_LEVEL};

// Each gate reads one of the latest few, so that most are needed.
static Xag random_xag(Random *random, uint32_t leaves, uint32_t gates, uint32_t outputs) {
    Xag xag = xag_new(leaves);
    for (uint32_t i = 0; i < gates; i++) {
        const uint32_t edges = 2 * graph_size(&xag.graph);
        const Edge recent = edges - 1 - random_below(random, 6);
        const Edge any = 2 + random_below(random, edges - 2);
        graph_gate(&xag.graph, random_below(random, 3) == 0 ? GRAPH_XOR : GRAPH_AND, recent, any);
    }
    for (uint32_t i = 0; i < outputs; i++) {
        VECTOR_PUSH(&xag.outputs, 2 * graph_size(&xag.graph) - 1 - random_below(random, 8));
    }
    xag_cleanup(&xag);
    return xag;
}

// Returns the gates of the result. `cares` may be NULL.
static uint32_t check_annealing(const Xag *start, const Xag *cares, LevelLimits limits,
                                Random *random) {
    Patterns patterns = patterns_exhaustive(xag_leaf_count(start), cares, random);
    RowTables rows = rows_of_patterns(&patterns, start);
    Annealer *annealer = annealer_new(&rows, start, limits, random_word(random));
    annealer_walk(annealer, HOT, STEPS);
    annealer_walk(annealer, 0, STEPS);
    Xag best = annealer_best(annealer);
    assert_true(xag_is_valid(&best, start));
    const uint32_t gates = xag_gate_count(&best);
    assert_in_range(gates, 0, xag_gate_count(start));
    assert_in_range(xag_cost(&best).depth, 0, limits.hard);
    TruthTable before = table_of_xag(start, cares);
    TruthTable after = table_of_xag(&best, cares);
    assert_memory_equal(before.on, after.on, before.words * before.outputs * sizeof *before.on);
    truth_table_free(&before);
    truth_table_free(&after);
    xag_free(&best);
    annealer_free(annealer);
    signals_free(&rows.tables);
    patterns_free(&patterns);
    return gates;
}

// From 12 leaves on, a walk sees only a sample of the rows.
TEST(a_walk_keeps_the_function_wherever_it_matters) {
    Random random = {1};
    for (uint32_t round = 0; round < 36; round++) {
        const uint32_t leaves = 4 + round / 3;
        const uint32_t outputs = 1 + random_below(&random, 4);
        Xag start = random_xag(&random, leaves, 120, outputs);
        Xag cares = random_xag(&random, leaves, 6, outputs);
        const uint32_t depth = xag_cost(&start).depth;
        const LevelLimits limits = round % 2 == 0 ? (LevelLimits){depth / 2, depth} : unlimited;
        check_annealing(&start, round % 3 == 0 ? &cares : NULL, limits, &random);
        xag_free(&start);
        xag_free(&cares);
    }
}

// A sample of random rows is unlikely to hold the only one in which the output is 1.
TEST(a_row_that_the_sample_lacks_is_not_lost) {
    Random random = {2};
    Xag product = xag_new(15);
    Edge all = EDGE_TRUE;
    for (uint32_t leaf = 0; leaf < 15; leaf++) {
        all = graph_and(&product.graph, all, xag_leaf(leaf));
    }
    VECTOR_PUSH(&product.outputs, all);
    assert_int_equal(check_annealing(&product, NULL, unlimited, &random), 14);
    xag_free(&product);
}

// The ANDs of the first 2, 3, ... 8 leaves take 7 gates only as a chain. In 3 levels they take 12
// as a prefix tree.
TEST(a_hard_limit_forgoes_the_gates_that_would_cost_levels) {
    Random random = {4};
    Xag prefixes = xag_new(8);
    for (uint32_t count = 2; count <= 8; count++) {
        Edge leaves[8];
        for (uint32_t leaf = 0; leaf < count; leaf++) {
            leaves[leaf] = xag_leaf(leaf);
        }
        VECTOR_PUSH(&prefixes.outputs, graph_fold(&prefixes.graph, GRAPH_AND, leaves, count));
    }
    assert_int_equal(check_annealing(&prefixes, NULL, (LevelLimits){3, NO_REQUIRED_LEVEL}, &random),
                     7);
    assert_in_range(check_annealing(&prefixes, NULL, (LevelLimits){3, 3}, &random), 8, 12);
    xag_free(&prefixes);
}

TEST(a_full_adder_comes_down_to_five_gates) {
    Random random = {3};
    Xag adder = xag_new(3);
    Edge outputs[2] = {EDGE_FALSE, EDGE_FALSE};
    for (uint32_t row = 0; row < 8; row++) {
        Edge minterm = EDGE_TRUE;
        for (uint32_t leaf = 0; leaf < 3; leaf++) {
            minterm =
                graph_and(&adder.graph, minterm, edge_not_if(xag_leaf(leaf), !(row >> leaf & 1)));
        }
        for (uint32_t i = 0; i < 2; i++) {
            outputs[i] = graph_or(&adder.graph, outputs[i],
                                  word_count_ones(row) >> i & 1 ? minterm : EDGE_FALSE);
        }
    }
    VECTOR_PUSH(&adder.outputs, outputs[0]);
    VECTOR_PUSH(&adder.outputs, outputs[1]);
    xag_cleanup(&adder);
    assert_int_equal(check_annealing(&adder, NULL, unlimited, &random), 5);
    xag_free(&adder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_keeps_the_function_wherever_it_matters),
        cmocka_unit_test(a_row_that_the_sample_lacks_is_not_lost),
        cmocka_unit_test(a_hard_limit_forgoes_the_gates_that_would_cost_levels),
        cmocka_unit_test(a_full_adder_comes_down_to_five_gates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
