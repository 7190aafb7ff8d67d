// Passes with planted bugs. Each must be caught by a proof, reported as a bug, and undone, and a
// test build such as this one must then abort.
#include "optimise/map/universal.h"
#include "optimise/optimise.h"
#include "optimise/search/schedule.h"
#include "optimise/seed/two_level.h"
#include "tests/support/test.h"

#include <signal.h>

static bool breaks_cover;
static bool breaks_mapping;

static bool faulty_cover(const TwoLevel *function, const MinimiseOptions *options, Budget *budget,
                         Cover *cover) {
    const bool is_found = cover_each_output(function, options, budget, cover);
    cover->count -= breaks_cover;
    return is_found;
}

static Netlist faulty_mapping(const Netlist *netlist, GateKind kind) {
    Netlist mapped = netlist_to_universal(netlist, kind);
    if (breaks_mapping) {
        mapped.outputs.items[0].value = mapped.inputs.items[0];
    }
    return mapped;
}

// NOLINTBEGIN(readability-identifier-naming,bugprone-suspicious-include)
#define cover_each_output faulty_cover
#define netlist_to_universal faulty_mapping
#include "optimise/map/map.c"
// NOLINTEND(readability-identifier-naming,bugprone-suspicious-include)

static sigjmp_buf after_abort;

static void leave_abort(int number) { siglongjmp(after_abort, number); }

// Static, so that they keep their values across the jump.
static Design outcome;
static Diagnostics messages;

// Optimises by `schedule`, or with none maps to NANDs. The abort is the last thing that either
// does.
static bool aborts(const Design *source, const Schedule *schedule) {
    const OptimiseOptions options = optimise_options(OPTIMISE_AREA);
    struct sigaction usual;
    (void)sigaction(SIGABRT, &(struct sigaction){.sa_handler = leave_abort}, &usual);
    volatile bool has_returned = false;
    if (sigsetjmp(after_abort, 1) == 0) {
        (void)(schedule != NULL
                   ? optimise_by_schedule(source, schedule, &options, &outcome, &messages)
                   : map_to_gates(source, GATE_NAND, (Monitor){0}, &outcome, &messages));
        has_returned = true;
    }
    (void)sigaction(SIGABRT, &usual, NULL);
    return !has_returned;
}

static void check_caught(const char *text, PassOnEach *fault, const char *stage) {
    Design source = design_from_text(text);
    const SearchPass pass = {"the planted pass", .on_each = fault};
    const Schedule schedule = {OPTIMISE_AREA, area_schedule.seeds, &pass, 1, .for_tables = NULL};
    assert_true(aborts(&source, fault == NULL ? NULL : &schedule));
    assert_int_equal(messages.list.count, 1);
    assert_int_equal(messages.list.items[0].severity, SEVERITY_WARNING);
    assert_non_null(strstr(messages.list.items[0].message, "this is a bug in minterm"));
    assert_non_null(strstr(messages.list.items[0].message, stage));
    assert_true(design_implements(&source, &outcome));
    diagnostics_free(&messages);
    messages = (Diagnostics){0};
    design_free(&outcome);
    design_free(&source);
}

static void ground_outputs(SearchState *search, Xag *candidate, const SearchPass *pass) {
    (void)search;
    (void)pass;
    memset(candidate->outputs.items, 0, candidate->outputs.count * sizeof(Edge));
    xag_cleanup(candidate);
}

static void ground_if_proven(SearchState *search, Xag *candidate, const SearchPass *pass) {
    Xag wrong = xag_copy(candidate);
    ground_outputs(search, &wrong, pass);
    if (context_proves_xags(search->context, candidate, &wrong)) {
        ground_outputs(search, candidate, pass);
    }
    xag_free(&wrong);
}

static void ground_parts(SearchState *search, Xag *candidate, const SearchPass *pass) {
    if (search->context->effort_divisor > 1) {
        ground_outputs(search, candidate, pass);
    }
}

static const char *const narrow = "F = AB + C";
static const char *const wide = "module m(input [23:0] a, output y); assign y = ^a; endmodule";

TEST(a_wrong_result_is_caught_by_the_final_check) {
    check_caught(narrow, ground_outputs, "the final check");
    check_caught(wide, ground_outputs, "the final check");
}

TEST(a_wrong_change_is_caught_in_its_pass) {
    check_caught(wide, ground_if_proven, "the planted pass");
}

TEST(a_wrong_part_of_a_large_hierarchy_is_caught) {
    check_caught("circuit top\n input a[1000]\n output y[900]\n"
                 " for i in 0..899\n  y[i] = part(a[i+7:i])\n end\nend\n"
                 "circuit part\n input a[8]\n output y\n"
                 " y = a[0] ^ a[1] ^ a[2] ^ a[3] ^ a[4] ^ a[5] ^ a[6] ^ a[7]\nend\n",
                 ground_parts, "the final check");
}

TEST(a_wrong_cover_or_mapping_is_caught) {
    const char *const majority = ".i 3\n.o 1\n11- 1\n1-1 1\n-11 1\n.e\n";
    breaks_cover = true;
    check_caught(majority, NULL, "two-level minimisation");
    breaks_cover = false;
    breaks_mapping = true;
    check_caught(majority, NULL, "the mapping");
    breaks_mapping = false;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_result_is_caught_by_the_final_check),
        cmocka_unit_test(a_wrong_change_is_caught_in_its_pass),
        cmocka_unit_test(a_wrong_part_of_a_large_hierarchy_is_caught),
        cmocka_unit_test(a_wrong_cover_or_mapping_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
