// With few leaves the search proves nothing as it goes, and its result is proven on every input
// combination. In a wider circuit each change is proven before it is made, so a final proof that
// runs out of steps loses nothing. It is tried all the same, to check that the changes were put
// together correctly.
#include "optimise/optimise.h"

#include "ir/flatten.h"
#include "ir/measure.h"
#include "ir/order.h"
#include "optimise/lut/search.h"
#include "optimise/search/schedule.h"

#include <inttypes.h>

enum {
    RECHECKING_STEPS = 300000000,
    LEAST_GATES_IN_PARTS = 6000,
    PART_EFFORT_DIVISOR = 4,
    MOST_PART_STEPS = 2000000000,
    STEPS_PER_FLATTENED_NODE = 200,
};

typedef struct {
    const Schedule *schedule;
    PassContext context;
    uint32_t lut_size; // 0 while gates are what is wanted
} Optimiser;

static void rebuild_from_gates(const NetlistFrame *frame, Seeds *seeds, Optimiser *optimiser,
                               Netlist *result) {
    PassContext *context = &optimiser->context;
    Xag best = run_schedule(optimiser->schedule, seeds, &frame->cares, context);
    frame_close(frame, &best, context->goal == OPTIMISE_AREA, &context->budget, result);
    xag_free(&best);
}

// The seeds are mapped as well as the smallest circuit, since one that is plain and large may pack
// into fewer LUTs.
static void rebuild_from_luts(const NetlistFrame *frame, Seeds *seeds, Optimiser *optimiser,
                              Design *result) {
    PassContext *context = &optimiser->context;
    Xags circuits = {0};
    for (size_t i = 0; i < seeds->all.count; i++) {
        VECTOR_PUSH(&circuits, xag_copy(&seeds->all.items[i]));
    }
    VECTOR_PUSH(&circuits, run_schedule(optimiser->schedule, seeds, &frame->cares, context));
    LutNetwork best = search_luts(&circuits, &frame->cares, optimiser->lut_size, context);
    frame_close_with_luts(frame, &best, &context->budget, result);
    lut_network_free(&best);
    xags_free(&circuits);
}

// `flat` has no loop. `function` is its two-level form, or NULL.
static Design rebuild(const Design *flat, const TwoLevel *function, Optimiser *optimiser) {
    PassContext *context = &optimiser->context;
    Indices order = {0};
    const bool is_ordered = netlist_order(&flat->netlist, ORDER_ALL, &order);
    assert(is_ordered);
    NetlistFrame frame = frame_open(&flat->netlist, &order);
    VECTOR_FREE(&order);
    context->proves_each_change = xag_leaf_count(&frame.written) > MOST_EXHAUSTIVE_LEAVES;
    Seeds seeds = find_seeds(&frame, function, optimiser->schedule->seeds, context);
    Design result = design_like(flat);
    if (optimiser->lut_size > 0) {
        rebuild_from_luts(&frame, &seeds, optimiser, &result);
    } else {
        rebuild_from_gates(&frame, &seeds, optimiser, &result.netlist);
    }
    seeds_free(&seeds);
    frame_free(&frame);
    design_assert_valid(&result);
    return result;
}

static bool has_loop(const Netlist *netlist) {
    Indices order = {0};
    const bool is_ordered = netlist_order(netlist, ORDER_ALL, &order);
    VECTOR_FREE(&order);
    return !is_ordered;
}

// A result whose changes were each proven counts as equal unless this finds otherwise. The proof
// does not heed an interruption, since it is what lets the best circuit so far be kept.
static Verdict prove_result(const Design *source, const Design *result, PassContext *context) {
    Budget budget =
        budget_of(context->proves_each_change ? RECHECKING_STEPS : USUAL_PROOF_STEPS, (Monitor){0});
    const Verdict verdict = prove_implements(source, result, &budget);
    context->pass_name = "the final check";
    context_note_verdict(context, verdict);
    const bool is_trusted =
        verdict == VERDICT_UNKNOWN && context->proves_each_change && !has_loop(&result->netlist);
    return is_trusted ? VERDICT_EQUAL : verdict;
}

// `result` arrives as the flattened source, and stays so unless the verdict is VERDICT_EQUAL.
static Verdict improve(const Design *source, Optimiser *optimiser, Design *result) {
    const TwoLevel *function = source->form == BODY_TWO_LEVEL ? &source->two_level : NULL;
    Design improved = rebuild(result, function, optimiser);
    const Verdict verdict = prove_result(source, &improved, &optimiser->context);
    design_free(verdict == VERDICT_EQUAL ? result : &improved);
    if (verdict == VERDICT_EQUAL) {
        *result = improved;
    }
    return verdict;
}

// Innermost first, so that each has its own instances improved already. A definition with over half
// of all the gates is left to the search of the whole circuit.
static void improve_definitions(Design *design, uint32_t whole_gates, Optimiser *optimiser) {
    PassContext *context = &optimiser->context;
    const uint32_t lut_size = optimiser->lut_size;
    optimiser->lut_size = 0;
    context->effort_divisor = PART_EFFORT_DIVISOR;
    const uint64_t mark = context->budget.remaining;
    for (size_t i = 0;
         i < design->definitions.count && mark - context->budget.remaining < MOST_PART_STEPS; i++) {
        Design *definition = &design->definitions.items[i];
        Design view = *definition;
        view.definitions = design->definitions;
        Design part;
        Diagnostics ignored = {0};
        const bool is_flat = design_flatten(&view, &part, &ignored) == STATUS_OK;
        const uint64_t gates = is_flat ? netlist_measure(&part.netlist).gates : UINT64_MAX;
        budget_spend(&context->budget,
                     (uint64_t)STEPS_PER_FLATTENED_NODE * netlist_size(&part.netlist));
        if (gates <= whole_gates / 2 && !has_loop(&part.netlist)) {
            improve(&view, optimiser, &part);
            design_free(definition);
            *definition = part;
        } else {
            design_free(&part);
        }
        diagnostics_free(&ignored);
    }
    context->effort_divisor = 1;
    optimiser->lut_size = lut_size;
}

// A large circuit gets little search for each gate, so its repeated parts are improved once first.
static Status flatten_improved(const Design *source, Optimiser *optimiser, Design *flat,
                               Diagnostics *diagnostics) {
    TRY(design_flatten(source, flat, diagnostics));
    if (source->definitions.count == 0 || optimiser->context.goal != OPTIMISE_AREA) {
        return STATUS_OK;
    }
    const Measure measure = netlist_measure(&flat->netlist);
    if (measure.gates < LEAST_GATES_IN_PARTS || measure.has_loop) {
        return STATUS_OK;
    }
    Design copy = design_copy(source);
    improve_definitions(&copy, (uint32_t)measure.gates, optimiser);
    design_free(flat);
    const Status status = design_flatten(&copy, flat, diagnostics);
    design_free(&copy);
    return status;
}

static Status improve_whole(const Design *source, Optimiser *optimiser, Design *result,
                            Diagnostics *diagnostics) {
    TRY(flatten_improved(source, optimiser, result, diagnostics));
    if (has_loop(&result->netlist)) {
        report_note(diagnostics, NOWHERE,
                    "the circuit is left as written: it has a combinational loop");
        return STATUS_OK;
    }
    const Verdict verdict = improve(source, optimiser, result);
    const uint64_t unproven = optimiser->context.unproven_changes;
    if (verdict == VERDICT_DIFFERENT) {
        // The fault may lie in a definition that was improved first, so those are undone too.
        design_free(result);
        return design_flatten(source, result, diagnostics);
    }
    if (verdict == VERDICT_UNKNOWN) {
        report_note(diagnostics, NOWHERE,
                    "the circuit is left as written: its optimised form could not be proven");
    } else if (unproven > 0 && !optimiser->context.budget.interrupted) {
        report_note(diagnostics, NOWHERE,
                    "the optimiser left out %" PRIu64 " change%s that it could not prove", unproven,
                    plural(unproven));
    }
    return STATUS_OK;
}

Status optimise_by_schedule(const Design *source, const Schedule *schedule,
                            const OptimiseOptions *options, Design *result,
                            Diagnostics *diagnostics) {
    Optimiser optimiser = {schedule,
                           {.goal = schedule->goal,
                            .budget = budget_of(UNLIMITED_STEPS, options->monitor),
                            .random = {options->seed - 1},
                            .effort = options->effort,
                            .jobs = options->jobs,
                            .effort_divisor = 1},
                           goal_lut_size(options->goal)};
    TRY(improve_whole(source, &optimiser, result, diagnostics));
    for (size_t i = 0; i < result->netlist.outputs.count; i++) {
        result->netlist.outputs.items[i].care = NO_NODE;
    }
    design_assert_valid(result);
    report_if_refuted(optimiser.context.refuted_in, diagnostics);
    return STATUS_OK;
}

Status optimise_design(const Design *source, const OptimiseOptions *options, Design *result,
                       Diagnostics *diagnostics) {
    if (options->goal == OPTIMISE_NONE) {
        *result = design_copy(source);
        return STATUS_OK;
    }
    const Schedule *schedule = options->goal == OPTIMISE_DEPTH ? &depth_schedule : &area_schedule;
    return optimise_by_schedule(source, schedule, options, result, diagnostics);
}
