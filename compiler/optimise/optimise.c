// A circuit of few leaves is searched freely, and the result is proven on every row. In a wider one
// each change is proven before it is made, so a final proof that runs out of steps loses nothing;
// it is tried all the same, as a check on the bookkeeping.
#include "optimise/optimise.h"

#include "ir/flatten.h"
#include "ir/order.h"
#include "optimise/rows.h"
#include "optimise/strategy.h"
#include "prove/prove.h"

#include <inttypes.h>

enum { RECHECKING_STEPS = 300000000 };

static Netlist optimise_netlist(const Netlist *netlist, const Indices *order,
                                const TwoLevel *function, Work *work) {
    Frame frame = frame_open(netlist, order);
    work->proves_steps = logic_leaf_count(&frame.written) > MOST_ROW_LEAVES;
    Starts starts = find_starts(&frame, function, work);
    Logic best = improve_starts(&starts, &frame.cares, work);
    Netlist result = {0};
    frame_close(&frame, &best, work->goal == OPTIMISE_AREA, &work->budget, &result);
    logic_free(&best);
    starts_free(&starts);
    frame_free(&frame);
    return result;
}

static bool has_loop(const Netlist *netlist) {
    Indices order = {0};
    const bool is_ordered = netlist_order(netlist, ORDER_ALL, &order);
    VECTOR_FREE(&order);
    return !is_ordered;
}

static bool is_proven(const Design *source, const Design *result, const Work *work) {
    Budget budget =
        budget_of(work->proves_steps ? RECHECKING_STEPS : USUAL_PROOF_STEPS, work->budget.monitor);
    const Verdict verdict = prove_implements(source, result, &budget);
    return verdict == VERDICT_EQUAL ||
           (verdict == VERDICT_UNKNOWN && work->proves_steps && !has_loop(&result->netlist));
}

// `result` arrives as the flattened source, and stays so if nothing better is proven.
static void improve(const Design *source, const Indices *order, Work *work, Design *result,
                    Diagnostics *diagnostics) {
    Design improved = design_like(result);
    const TwoLevel *function = source->form == BODY_TWO_LEVEL ? &source->two_level : NULL;
    improved.netlist = optimise_netlist(&result->netlist, order, function, work);
    const bool is_kept = !work->budget.interrupted && is_proven(source, &improved, work);
    budget_poll(&work->budget);
    design_free(is_kept ? result : &improved);
    if (is_kept) {
        *result = improved;
    }
    if (work->budget.interrupted) {
        return;
    }
    if (!is_kept) {
        report_note(diagnostics, NOWHERE,
                    "the circuit is left as written: its optimised form could not be proven");
    } else if (work->unproven_steps > 0) {
        report_note(diagnostics, NOWHERE,
                    "the optimiser left out %" PRIu64 " change%s that it could not prove",
                    work->unproven_steps, plural(work->unproven_steps));
    }
}

Status optimise_design(const Design *source, OptimiseGoal goal, Monitor monitor, Design *result,
                       Diagnostics *diagnostics) {
    if (goal == OPTIMISE_NONE) {
        *result = design_copy(source);
        return STATUS_OK;
    }
    TRY(design_flatten(source, result, diagnostics));
    Work work = {.goal = goal, .budget = budget_of(UNLIMITED_STEPS, monitor)};
    Indices order = {0};
    if (netlist_order(&result->netlist, ORDER_ALL, &order)) {
        improve(source, &order, &work, result, diagnostics);
    } else {
        report_note(diagnostics, NOWHERE,
                    "the circuit is left as written: it has a combinational loop");
    }
    VECTOR_FREE(&order);
    for (size_t i = 0; i < result->netlist.outputs.count; i++) {
        result->netlist.outputs.items[i].care = NO_NODE;
    }
    return work.budget.interrupted ? STATUS_INTERRUPTED : STATUS_OK;
}
