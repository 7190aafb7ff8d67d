// Mapping random circuits to look-up tables, judged by the plain evaluator.
#include "ir/luts/instances.h"
#include "optimise/optimise.h"
#include "tests/support/test.h"

enum { QUICK_EFFORT = 1 };

// A change that cannot be proven leaves a note, so any note fails the test. Frees the source.
static uint32_t count_luts(Design source, OptimiseGoal goal, uint32_t effort) {
    Diagnostics diagnostics = {0};
    Design result;
    OptimiseOptions options = optimise_options(goal);
    options.effort = effort;
    assert_ok(optimise_design(&source, &options, &result, &diagnostics), &diagnostics);
    assert_int_equal(diagnostics.list.count, 0);
    assert_null(design_validate(&result));
    assert_true(design_implements(&source, &result));
    for (NodeId node = 0; node < netlist_size(&result.netlist); node++) {
        const Node *gate = netlist_node(&result.netlist, node);
        assert_false(gate->kind >= GATE_BUFFER && gate->kind <= GATE_MUX);
        assert_in_range(gate->operand_count, 0, goal_lut_size(goal));
    }
    const uint32_t count = design_measure_luts(&result).count;
    design_free(&result);
    design_free(&source);
    return count;
}

static OptimiseGoal goal_of_round(uint32_t round) {
    return round % 2 == 0 ? OPTIMISE_LUT4 : OPTIMISE_LUT6;
}

// Past 16 inputs and registers a circuit is annealed in windows.
TEST(netlists_keep_their_function_and_have_only_luts) {
    Random random = {1};
    for (uint32_t round = 0; round < 24; round++) {
        const RandomSize size = {1 + round, 1 + round % 7, 20 + 4 * round, round % 3};
        count_luts(random_netlist(&random, size), goal_of_round(round), QUICK_EFFORT);
    }
}

TEST(tables_with_dont_cares_keep_their_function) {
    Random random = {2};
    for (uint32_t round = 0; round < 20; round++) {
        const RandomSize size = {3 + round / 2, 1 + round % 4, 16, 0};
        count_luts(random_two_level(&random, size), goal_of_round(round), QUICK_EFFORT);
    }
}

static uint32_t count_in_text(const char *text, OptimiseGoal goal) {
    return count_luts(design_from_text(text), goal, USUAL_OPTIMISE_EFFORT);
}

// Each LUT of k inputs brings k - 1 more signals together, so these are minima.
TEST(a_function_of_n_inputs_takes_no_more_than_a_tree) {
    const char *parity = "circuit c; input a[16]; output y = parity(a); end";
    assert_int_equal(count_in_text(parity, OPTIMISE_LUT4), 5);
    assert_int_equal(count_in_text(parity, OPTIMISE_LUT6), 3);
    const char *multiplexer = "circuit c; input s[2], d[4]; output y = d[s]; end";
    assert_int_equal(count_in_text(multiplexer, OPTIMISE_LUT4), 2);
    assert_int_equal(count_in_text(multiplexer, OPTIMISE_LUT6), 1);
}

TEST(wires_and_constants_are_free_but_an_inverted_output_is_not) {
    assert_int_equal(count_in_text("F = A\nG = 1\nH = A'A", OPTIMISE_LUT4), 0);
    assert_int_equal(count_in_text("F = A'", OPTIMISE_LUT4), 1);
    assert_int_equal(count_in_text("F = (AB)'\nG = A' + B'", OPTIMISE_LUT4), 1);
    assert_int_equal(count_in_text("F = AB\nG = (AB)'", OPTIMISE_LUT4), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(netlists_keep_their_function_and_have_only_luts),
        cmocka_unit_test(tables_with_dont_cares_keep_their_function),
        cmocka_unit_test(a_function_of_n_inputs_takes_no_more_than_a_tree),
        cmocka_unit_test(wires_and_constants_are_free_but_an_inverted_output_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
