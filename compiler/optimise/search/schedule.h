// A schedule says how seeds are made, and which passes then run on them, in order.
#ifndef OPTIMISE_SEARCH_SCHEDULE_H
#define OPTIMISE_SEARCH_SCHEDULE_H

#include "optimise/search/pass.h"
#include "optimise/seed/seeds.h"

// Passes that run in place of a schedule's own if the circuit has few enough leaves for whole truth
// tables, is not written as a large network of XORs, and has a smallest seed of from `least_gates`
// to `most_gates`.
typedef struct {
    const SearchPass *passes;
    size_t pass_count;
    uint32_t least_gates;
    uint32_t most_gates;
} TablePasses;

typedef struct Schedule {
    OptimiseGoal goal;
    const SeedOptions *seeds;
    // Each candidate goes through a whole run of `on_each` passes before the next one starts.
    const SearchPass *passes;
    size_t pass_count;
    const TablePasses *for_tables; // may be NULL
    bool keeps_depth;              // the result has no more levels than the source
} Schedule;

extern const Schedule area_schedule;
extern const Schedule area_within_depth_schedule;
extern const Schedule depth_schedule;

// The best circuit that the passes reach from the seeds, which they change. `cares` says where each
// output matters.
Xag run_schedule(const Schedule *schedule, Seeds *seeds, const Xag *cares, PassContext *context);

#endif
