#include "optimise/core/pass_context.h"

uint64_t steps_at_effort(const PassContext *context, uint64_t usual) {
    return context->effort < USUAL_OPTIMISE_EFFORT
               ? usual >> (USUAL_OPTIMISE_EFFORT - context->effort)
               : usual << 2 * (context->effort - USUAL_OPTIMISE_EFFORT);
}

void context_show_progress(const PassContext *context, uint64_t spent, uint64_t all, uint32_t size,
                           const char *unit) {
    static const char bar[] = "####################";
    const int percent = (int)(100 * MIN(spent, all) / MAX(all, 1));
    const int width = (int)strlen(bar);
    budget_progress(&context->budget, "optimising [%-*.*s] %d%%: %u %s", width,
                    width * percent / 100, bar, percent, (unsigned)size, unit);
}

enum { PROOF_STEPS = 2000000000, STEPS_PER_PROOF = 2000, STEPS_PER_PROVEN_NODE = 60 };

void context_note_verdict(PassContext *context, Verdict verdict) {
    assert(context->pass_name != NULL);
    if (verdict == VERDICT_DIFFERENT && context->refuted_in == NULL) {
        context->refuted_in = context->pass_name;
    }
}

void report_if_refuted(const char *stage, Diagnostics *diagnostics) {
    if (stage != NULL) {
        report_warning(diagnostics, NOWHERE,
                       "the prover found a wrong change in %s; this is a bug in minterm", stage);
        report_hint(diagnostics, "the change was undone, so the circuit is still correct");
    }
    ASSERT_IN_TESTS(stage == NULL && "the prover refuted a change");
}

bool context_proves_edges(PassContext *context, const Graph *graph, const Edge *before,
                          const Edge *after, size_t count) {
    Budget budget = budget_of(PROOF_STEPS, context->budget.monitor);
    const Verdict verdict = prove_edges(graph, before, after, count, &budget);
    const bool is_proven = verdict == VERDICT_EQUAL;
    context_note_verdict(context, verdict);
    context->unproven_changes += verdict == VERDICT_UNKNOWN;
    budget_spend(&context->budget,
                 is_proven ? STEPS_PER_PROOF + (uint64_t)STEPS_PER_PROVEN_NODE * graph_size(graph)
                           : PROOF_STEPS - budget.remaining);
    return is_proven;
}

bool context_proves_xags(PassContext *context, const Xag *before, const Xag *after) {
    assert(before->outputs.count == after->outputs.count);
    Xag both = xag_new(xag_leaf_count(before));
    Indices left = xag_add_outputs(before, &both.graph);
    Indices right = xag_add_outputs(after, &both.graph);
    const bool is_proven =
        context_proves_edges(context, &both.graph, left.items, right.items, left.count);
    VECTOR_FREE(&left);
    VECTOR_FREE(&right);
    xag_free(&both);
    return is_proven;
}
