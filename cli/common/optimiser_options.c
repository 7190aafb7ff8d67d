#include "cli/common/optimiser_options.h"

#include "base/threads.h"

const Option option_optimiser_effort = {.name = "effort",
                                        .value_name = "1..9",
                                        .is_number = true,
                                        .least = LEAST_OPTIMISE_EFFORT,
                                        .most = MOST_OPTIMISE_EFFORT,
                                        .help = "how long the optimiser searches (default 5)"};
const Option option_optimiser_jobs = {.name = "jobs",
                                      .letter = 'j',
                                      .value_name = "N",
                                      .is_number = true,
                                      .least = 1,
                                      .most = LIMIT_JOBS,
                                      .help = "threads for the optimiser; the result is the same"};

void warn_of_idle_search_options(Invocation *invocation) {
    const Option *const options[] = {&option_optimiser_effort, &option_seed,
                                     &option_optimiser_jobs};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (option_is_given(invocation, options[i])) {
            report_warning(invocation->diagnostics, NOWHERE,
                           "--%s has no effect without --optimise area, depth, lut4 or lut6",
                           options[i]->name);
        }
    }
}

Status run_optimiser(Invocation *invocation, DesignOptimiser *optimise, OptimiseGoal goal,
                     const Design *source, Design *result) {
    OptimiseOptions options = optimise_options(goal);
    if (goal == OPTIMISE_NONE) {
        warn_of_idle_search_options(invocation);
        return optimise(source, &options, result, invocation->diagnostics);
    }
    options.effort = (uint32_t)option_number(invocation, &option_optimiser_effort, options.effort);
    options.seed = option_number(invocation, &option_seed, options.seed);
    options.jobs = (uint32_t)option_number(invocation, &option_optimiser_jobs, options.jobs);
    options.monitor = host_monitor(invocation->host);
    host_defer_interrupt(invocation->host, true);
    const Status status = optimise(source, &options, result, invocation->diagnostics);
    if (host_defer_interrupt(invocation->host, false)) {
        invocation->was_interrupted = true;
        report_note(invocation->diagnostics, NOWHERE,
                    "interrupted: this is the best circuit so far");
    }
    return status;
}
