// What every pass shares during one run of the optimiser, and the proof of each change.
#ifndef OPTIMISE_CORE_PASS_CONTEXT_H
#define OPTIMISE_CORE_PASS_CONTEXT_H

#include "base/random.h"
#include "optimise/core/xag.h"
#include "prove/prove.h"

typedef struct {
    OptimiseGoal goal;
    Budget budget; // a step is roughly a nanosecond
    Random random;
    uint32_t effort;
    uint32_t jobs;
    uint32_t effort_divisor; // of the steps that searches get; 1 but for the parts of a hierarchy
    // Set unless the circuit has few enough leaves for the final proof to try every combination.
    bool proves_each_change;
    uint64_t unproven_changes; // left out because their proofs ran out of steps
    const char *pass_name;     // of the pass that is running
    const char *refuted_in;    // the first pass in which a proof found a difference, or NULL
} PassContext;

// The steps for a search that gets `usual` at the usual effort. Each level above that gives four
// times as many, and each below it half.
uint64_t steps_at_effort(const PassContext *context, uint64_t usual);

// A bar for `spent` of `all` steps, and the size of the best circuit so far, in some unit.
void context_show_progress(const PassContext *context, uint64_t spent, uint64_t all, uint32_t size,
                           const char *unit);

// Whether one change may be made: that `before[i]` equals `after[i]` in `graph`, for every i.
bool context_proves_edges(PassContext *context, const Graph *graph, const Edge *before,
                          const Edge *after, size_t count);

// The same for two versions of a part of the circuit.
bool context_proves_xags(PassContext *context, const Xag *before, const Xag *after);

// Records a difference, which is a bug in the pass that is running.
void context_note_verdict(PassContext *context, Verdict verdict);

// Unless `stage` is NULL, warns that a wrong change was caught there, and aborts a test build. The
// caller has already undone the change.
void report_if_refuted(const char *stage, Diagnostics *diagnostics);

#endif
