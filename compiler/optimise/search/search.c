// Runs a schedule, and chooses between its result and the forms that are easier to read.
#include "optimise/search/schedule.h"

static uint64_t limit_by_size(uint64_t steps, uint64_t rate, uint64_t size) {
    return rate == 0 ? steps : MIN(steps, rate * size);
}

uint64_t pass_steps(const SearchState *search, const SearchPass *pass, const Xag *xag) {
    const StepLimit *limit = &pass->steps;
    const uint32_t effort_divisor = search->context->effort_divisor;
    const uint64_t gates = xag_gate_count(xag);
    const uint64_t xors = limit->per_xor_squared == 0 ? 0 : xag_cost(xag).xors;
    uint64_t steps = limit->most / (limit->divided == MOST_BY_EFFORT ? effort_divisor : 1);
    steps = limit_by_size(steps, limit->per_gate, gates);
    steps = limit_by_size(steps, limit->per_gate_squared, gates * gates);
    steps = limit_by_size(steps, limit->per_xor_squared, xors * xors);
    steps = steps_at_effort(search->context, steps);
    steps /= limit->divided == BY_EFFORT ? effort_divisor : 1;
    return limit->divided == AMONG_CANDIDATES ? steps / search->candidates->count : steps;
}

bool search_has_steps(const SearchState *search, uint64_t mark, uint64_t steps) {
    const Budget *budget = &search->context->budget;
    return mark - budget->remaining < steps && !budget_is_spent(budget);
}

void search_start_bar(SearchState *search, uint64_t steps) {
    search->bar_mark = search->context->budget.remaining;
    search->bar_steps = steps;
}

void search_show_progress(const SearchState *search, uint32_t gates) {
    const uint64_t spent = search->bar_mark - search->context->budget.remaining;
    context_show_progress(search->context, spent, search->bar_steps, gates, "gates");
}

// The bound has four gates of slack, so that a tiny circuit does not shut out all others.
void keep_shortlist(SearchState *search, const SearchPass *pass) {
    Xags *all = search->candidates;
    xags_sort(all, pass->rank_by);
    size_t most = pass->most_candidates == 0 ? all->count : pass->most_candidates;
    if (pass->most_gates > 0) {
        const uint64_t gates = steps_at_effort(search->context, pass->most_gates);
        most = (size_t)MIN(most, MAX(1, gates / (xag_gate_count(all->items) + 1)));
    }
    const uint64_t bound = ((uint64_t)xag_gate_count(all->items) + 4) * pass->within_percent / 100;
    while (all->count > most || xag_gate_count(&VECTOR_LAST(all)) > bound) {
        xag_free(&VECTOR_POP(all));
    }
    assert(all->count > 0);
}

// Runs the `on_each` passes from `first` up to the next `on_all` one, and returns where they end.
static const SearchPass *run_on_each(SearchState *search, const SearchPass *first,
                                     const SearchPass *end) {
    const SearchPass *pass = first;
    for (size_t i = 0; i < search->candidates->count; i++) {
        Xag *candidate = &search->candidates->items[i];
        for (pass = first; pass < end && pass->on_each != NULL; pass++) {
            search->context->pass_name = pass->name;
            pass->on_each(search, candidate, pass);
            ASSERT_IN_TESTS(xag_is_valid(candidate, search->written));
        }
    }
    return pass;
}

static void run_passes(SearchState *search, const SearchPass *pass, const SearchPass *end) {
    while (pass < end) {
        assert((pass->on_each == NULL) != (pass->on_all == NULL));
        if (pass->on_each != NULL) {
            pass = run_on_each(search, pass, end);
            continue;
        }
        search->context->pass_name = pass->name;
        pass->on_all(search, pass);
        for (size_t i = 0; i < search->candidates->count; i++) {
            ASSERT_IN_TESTS(xag_is_valid(&search->candidates->items[i], search->written));
        }
        pass++;
    }
}

// Equations are easier to read than a circuit that saves a gate or two.
static bool prefers_equations(Cost equations, Cost written, Cost best, OptimiseGoal goal) {
    const uint32_t saving = equations.gates - MIN(equations.gates, best.gates);
    return !cost_is_lower(written, equations, goal) && saving <= MIN(2, equations.gates / 4) &&
           (goal == OPTIMISE_AREA || equations.depth <= best.depth);
}

// The source stays as written unless gates or levels are saved, or its equations are preferred.
static const Xag *choose(const Seeds *seeds, const SearchState *search, OptimiseGoal goal) {
    const Xag *written = search->written;
    const Cost before = xag_cost(written);
    const Cost after = xag_cost(seeds->all.items);
    const bool saves = (after.gates != before.gates || after.depth != before.depth) &&
                       cost_is_lower(after, before, goal);
    if (seeds->has_equations && xag_cost(&seeds->equations).depth <= search->most_levels &&
        prefers_equations(xag_cost(&seeds->equations), before, saves ? after : before, goal)) {
        return &seeds->equations;
    }
    return saves ? seeds->all.items : written;
}

static bool suits(const TablePasses *passes, const SearchState *search) {
    if (passes == NULL || search->patterns.words == 0 ||
        is_mostly_xors(xag_cost(search->written))) {
        return false;
    }
    const Xags *seeds = search->candidates;
    uint32_t fewest = UINT32_MAX;
    for (size_t i = 0; i < seeds->count; i++) {
        fewest = MIN(fewest, xag_gate_count(&seeds->items[i]));
    }
    return fewest >= passes->least_gates && fewest <= passes->most_gates;
}

static void drop_deeper(Xags *all, uint32_t most_levels) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (xag_cost(&all->items[i]).depth <= most_levels) {
            all->items[kept++] = all->items[i];
        } else {
            xag_free(&all->items[i]);
        }
    }
    all->count = kept;
}

static Xag regular_seed(const Xags *seeds) {
    Xag best = xag_copy(seeds->items);
    for (size_t i = 1; i < seeds->count; i++) {
        if (is_mostly_xors(xag_cost(&seeds->items[i]))) {
            xag_copy_if_better(&best, &seeds->items[i], OPTIMISE_DEPTH);
        }
    }
    return best;
}

Xag run_schedule(const Schedule *schedule, Seeds *seeds, const Xag *cares, PassContext *context) {
    Xag written = xag_copy(&seeds->all.items[0]);
    SearchState search = {.context = context,
                          .rewriter = rewriter_new(context),
                          .written = &written,
                          .candidates = &seeds->all,
                          .most_levels =
                              schedule->keeps_depth ? xag_cost(&written).depth : NO_REQUIRED_LEVEL,
                          .regular = regular_seed(&seeds->all),
                          .checkpoint = xag_copy(&written)};
    drop_deeper(&seeds->all, search.most_levels);
    if (!context->proves_each_change) {
        search.patterns = patterns_exhaustive(xag_leaf_count(cares), cares, &context->random);
    }
    const TablePasses *for_tables = schedule->for_tables;
    if (suits(for_tables, &search)) {
        run_passes(&search, for_tables->passes, for_tables->passes + for_tables->pass_count);
    } else {
        run_passes(&search, schedule->passes, schedule->passes + schedule->pass_count);
    }
    xags_sort(&seeds->all, schedule->goal);
    const Xag best = xag_copy(choose(seeds, &search, schedule->goal));
    xag_free(&written);
    xag_free(&search.regular);
    xag_free(&search.checkpoint);
    patterns_free(&search.patterns);
    rewriter_free(search.rewriter);
    return best;
}
