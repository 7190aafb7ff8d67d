// Every start is first reduced greedily. The better ones then share a random walk, the worse half
// dropping out after each round. For depth, each is then hastened, and walks again under the depth
// that it reached.
#include "optimise/strategy.h"

#include "base/bits.h"
#include "optimise/blocks.h"
#include "optimise/equals.h"
#include "optimise/hasten.h"
#include "optimise/rewrite.h"

enum {
    REDUCING_CUT = 8,
    MOST_WHOLE_WORDS = 16000, // of all the tables of a window that is the whole circuit
    MOST_WHOLE_GATES = 3000,
    MOST_WHOLE_STEPS = 1500000000,
    MOST_WALKING_STEPS = 1200000000,
    MOST_SEARCHING_STEPS = 1500000000,
    MOST_REDUCING_STEPS = 1500000000,
    SWEEPS_PER_CYCLE = 8,
    SIDEWAYS_CHANCE = 220,
    UPHILL_CHANCE = 40,
    PATIENCE_IN_GATES = 20000, // visited without a gain, before a walk that has had none ends
    MERGING_STEPS_PER_GATE = 50000,
    MOST_MERGING_STEPS = 300000000,
    LEAST_REGULAR_XORS = 200,
    MOST_GROWTH = 3, // times the gates, and FREE_GROWTH more, for the sake of depth
    FREE_GROWTH = 200,
    HASTENING_STEPS_PER_GATE = 2000000,
    MOST_IDLE_HURRIES = 12,
};

typedef struct {
    Work *work;
    Rewriter *rewriter;
    Rows rows;     // with no words if there are too many leaves
    Logic regular; // the best that no walk has touched
} Plan;

static uint64_t steps_since(const Plan *plan, uint64_t mark) {
    return mark - plan->work->budget.remaining;
}

static bool has_time(const Plan *plan, uint64_t mark, uint64_t steps) {
    return steps_since(plan, mark) < steps && !budget_is_spent(&plan->work->budget);
}

static bool fits_whole(const Plan *plan, const Logic *logic) {
    return plan->rows.words > 0 &&
           (uint64_t)(plan->rows.words + 30) * logic_gate_count(logic) <= MOST_WHOLE_WORDS;
}

static void sweep(Plan *plan, Logic *logic, RewriteOptions options) {
    rewrite_logic(plan->rewriter, logic, &options);
}

static void share(Plan *plan, Logic *logic, BlockOptions options) {
    Logic shared = logic_copy(logic);
    rebuild_blocks(&shared, &options, plan->work);
    if (logic_gate_count(&shared) <= logic_gate_count(logic) &&
        logic_cost(&shared).depth <= options.deadline) {
        logic_free(logic);
        *logic = shared;
    } else {
        logic_free(&shared);
    }
}

static void search_sums(Plan *plan, Logic *logic, uint32_t deadline) {
    const uint64_t xors = logic_cost(logic).xors;
    const uint64_t steps = MIN(xors * xors * 1000, MOST_SEARCHING_STEPS / plan->work->haste) /
                           (deadline == NO_DEADLINE ? 1 : 4);
    share(plan, logic, (BlockOptions){GRAPH_XOR, false, deadline, steps});
}

// Goes on while a round saves a gate in two hundred.
static void reduce(Plan *plan, Logic *logic, uint32_t deadline, uint64_t steps) {
    const uint64_t mark = plan->work->budget.remaining;
    uint32_t before = 0;
    uint32_t round = 0;
    do {
        before = logic_gate_count(logic);
        sweep(plan, logic,
              (RewriteOptions){deadline, round > 0 && fits_whole(plan, logic) ? &plan->rows : NULL,
                               REDUCING_CUT, round == 0 ? 0 : 128, 0, false});
        share(plan, logic, (BlockOptions){GRAPH_AND, round % 2 == 1, deadline, 0});
        share(plan, logic, (BlockOptions){GRAPH_XOR, round % 2 == 0, deadline, 0});
    } while ((++round == 1 || logic_gate_count(logic) + before / 200 < before) &&
             has_time(plan, mark, steps));
}

static uint64_t walking_steps(const Plan *plan, const Logic *logic) {
    const uint64_t gates = logic_gate_count(logic);
    return MIN(MIN(gates * gates * 60000, gates * 2000000), MOST_WALKING_STEPS) / plan->work->haste;
}

// A cycle starts with a sweep that may add gates, and the rest of it takes them away again.
static void take_turn(Plan *plan, Logic *logic, uint32_t deadline, uint32_t turn) {
    Random *random = &plan->work->random;
    const uint32_t phase = turn % SWEEPS_PER_CYCLE;
    const bool is_whole = fits_whole(plan, logic) && random_below(random, 4) > 0;
    sweep(plan, logic,
          (RewriteOptions){.deadline = deadline,
                           .rows = is_whole ? &plan->rows : NULL,
                           .cut_size = REDUCING_CUT - 2 + random_below(random, 5),
                           .sideways_chance = SIDEWAYS_CHANCE,
                           .uphill_chance = phase == 0 ? UPHILL_CHANCE : 0});
    if (phase % 4 == 2) {
        const GraphKind kind = phase == 2 ? GRAPH_AND : GRAPH_XOR;
        share(plan, logic, (BlockOptions){kind, random_below(random, 2) == 0, deadline, 0});
    }
}

// It goes back to the best when it has strayed far, and gives up when gains have long stopped.
static void walk(Plan *plan, Logic *best, uint32_t deadline, uint64_t steps) {
    const uint64_t mark = plan->work->budget.remaining;
    const uint32_t patience =
        MAX(2 * SWEEPS_PER_CYCLE, PATIENCE_IN_GATES / (logic_gate_count(best) + 1));
    Logic logic = logic_copy(best);
    uint32_t last_gain = 0;
    for (uint32_t turn = 1; turn < patience + 4 * last_gain && has_time(plan, mark, steps);
         turn++) {
        take_turn(plan, &logic, deadline, turn);
        const uint32_t fewest = logic_gate_count(best);
        last_gain = logic_gate_count(&logic) < fewest ? turn : last_gain;
        if (!logic_copy_if_better(best, &logic, plan->work->goal) &&
            (turn + 1) % SWEEPS_PER_CYCLE == 0 &&
            logic_gate_count(&logic) > fewest + 1 + fewest / 16) {
            logic_free(&logic);
            logic = logic_copy(best);
        }
    }
    logic_free(&logic);
}

static void balance(Plan *plan, Logic *logic, GraphKind kind, uint32_t deadline) {
    Logic balanced = logic_copy(logic);
    rebuild_blocks(&balanced, &(BlockOptions){kind, false, deadline, 0}, plan->work);
    logic_copy_if_better(logic, &balanced, OPTIMISE_DEPTH);
    logic_free(&balanced);
}

// Each step asks for a `stride`th less depth. After two failures it asks for every gate to be
// early, which can open the way for another step.
static void hasten_by_steps(Plan *plan, const Logic *start, uint32_t stride, uint64_t steps,
                            Logic *best) {
    const uint64_t mark = plan->work->budget.remaining;
    const uint32_t most_gates = MOST_GROWTH * logic_gate_count(start) + FREE_GROWTH;
    Logic logic = logic_copy(start);
    uint32_t depth = logic_cost(start).depth;
    for (uint32_t failures = 0; failures < 3 && has_time(plan, mark, steps);) {
        const uint32_t deadline = failures == 2 ? 0 : depth - (depth + stride - 1) / stride;
        hasten_logic(&logic, deadline, plan->work);
        rebuild_blocks(&logic, &(BlockOptions){GRAPH_AND, false, deadline, 0}, plan->work);
        rebuild_blocks(&logic, &(BlockOptions){GRAPH_XOR, false, deadline, 0}, plan->work);
        sweep(plan, &logic, (RewriteOptions){.deadline = deadline, .cut_size = REDUCING_CUT});
        if (logic_gate_count(&logic) > most_gates) {
            break;
        }
        failures = logic_cost(&logic).depth < depth ? 0 : failures + 1;
        depth = MIN(depth, logic_cost(&logic).depth);
        logic_copy_if_better(best, &logic, OPTIMISE_DEPTH);
    }
    logic_free(&logic);
}

// No one stride is best, nor is it always best to save gates first, so all are tried in the time.
static void make_shallow(Plan *plan, Logic *best, uint64_t most_steps) {
    static const uint32_t strides[] = {4, 10, 2};
    const uint64_t mark = plan->work->budget.remaining;
    const uint64_t steps =
        MIN(most_steps, (uint64_t)HASTENING_STEPS_PER_GATE * logic_gate_count(best));
    balance(plan, best, GRAPH_XOR, 0);
    balance(plan, best, GRAPH_AND, 0);
    Logic starts[] = {logic_copy(best), logic_copy(best)};
    reduce(plan, &starts[1], logic_cost(best).depth, steps / 8);
    logic_copy_if_better(best, &starts[1], OPTIMISE_DEPTH);
    for (size_t i = 0; i < 2 * COUNT_OF(strides) && (i == 0 || has_time(plan, mark, steps)); i++) {
        hasten_by_steps(plan, &starts[(i + 1) % 2], strides[i % COUNT_OF(strides)],
                        i == 0 ? most_steps : steps / 2, best);
    }
    logic_free(&starts[0]);
    logic_free(&starts[1]);
}

// The walk for area lets the depth drift; this takes back what costs no gate.
static void hurry(Plan *plan, Logic *best, uint64_t steps) {
    const uint64_t mark = plan->work->budget.remaining;
    Logic logic = logic_copy(best);
    for (uint32_t idle = 0; idle < MOST_IDLE_HURRIES && has_time(plan, mark, steps); idle++) {
        const uint32_t depth = logic_cost(&logic).depth;
        const uint32_t deadline = idle % 2 == 0 ? depth / 2 : depth - 1;
        const bool is_whole = idle % 4 >= 2 && fits_whole(plan, &logic);
        sweep(plan, &logic,
              (RewriteOptions){deadline, is_whole ? &plan->rows : NULL, REDUCING_CUT, 256, 0,
                               idle % 3 != 2});
        idle = logic_copy_if_better(best, &logic, OPTIMISE_AREA) ? 0 : idle;
    }
    logic_free(&logic);
}

static uint32_t deadline_for(const Plan *plan, const Logic *logic) {
    return plan->work->goal == OPTIMISE_DEPTH ? logic_cost(logic).depth : NO_DEADLINE;
}

// Only wide circuits need it: a narrow one has windows that see all of it.
static void merge(Plan *plan, Logic *logic) {
    if (!plan->work->proves_steps) {
        return;
    }
    const uint64_t steps = (uint64_t)MERGING_STEPS_PER_GATE * logic_gate_count(logic);
    Budget budget = budget_lend(&plan->work->budget, MIN(steps, MOST_MERGING_STEPS));
    Logic merged = logic_copy(logic);
    merge_equal_nodes(&merged, &budget);
    budget_return(&plan->work->budget, &budget);
    logic_copy_if_better(logic, &merged, plan->work->goal);
    logic_free(&merged);
}

static void prepare(Plan *plan, Logic *logic, uint64_t steps) {
    if (plan->work->goal == OPTIMISE_DEPTH) {
        make_shallow(plan, logic, steps);
    }
    search_sums(plan, logic, deadline_for(plan, logic));
    logic_copy_if_better(&plan->regular, logic, plan->work->goal);
    reduce(plan, logic, deadline_for(plan, logic), steps);
    merge(plan, logic);
}

// Sorts the best to the front, and keeps at most `most` of those that are not far behind.
static void shortlist(Logics *all, size_t most, OptimiseGoal goal, uint32_t percent) {
    logics_sort(all, goal);
    const uint64_t bound = ((uint64_t)logic_gate_count(&all->items[0]) + 4) * percent / 100;
    while (all->count > most || logic_gate_count(&VECTOR_LAST(all)) > bound) {
        logic_free(&VECTOR_POP(all));
    }
}

// One dear sweep of whole windows, for a circuit too large for the walk to take them.
static void sweep_whole(Plan *plan, Logic *logic) {
    if (plan->rows.words == 0 || fits_whole(plan, logic) ||
        logic_gate_count(logic) > MOST_WHOLE_GATES) {
        return;
    }
    Budget rest = plan->work->budget;
    plan->work->budget = budget_lend(&rest, MOST_WHOLE_STEPS);
    sweep(plan, logic,
          (RewriteOptions){.deadline = deadline_for(plan, logic),
                           .rows = &plan->rows,
                           .sideways_chance = SIDEWAYS_CHANCE});
    budget_return(&rest, &plan->work->budget);
    plan->work->budget = rest;
}

static void race(Plan *plan, Logics *all) {
    const OptimiseGoal goal = plan->work->goal;
    shortlist(all, 4, goal, 150);
    const uint64_t steps = walking_steps(plan, &all->items[0]);
    const uint32_t rounds = word_width(all->count - 1) + 1;
    for (uint32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < all->count; i++) {
            Logic *logic = &all->items[i];
            walk(plan, logic, deadline_for(plan, logic), steps / rounds / all->count);
        }
        shortlist(all, (all->count + 1) / 2, goal, 150);
        if (round + 2 == MAX(rounds, 2)) {
            sweep_whole(plan, &all->items[0]);
        }
    }
}

// Equations are easier to read than a circuit that saves a gate or two.
static bool prefers_plain(const Starts *starts, Cost written, Cost best, OptimiseGoal goal) {
    if (!starts->has_plain) {
        return false;
    }
    const Cost plain = logic_cost(&starts->plain);
    const uint32_t saving = plain.gates - MIN(plain.gates, best.gates);
    return !cost_is_lower(written, plain, goal) && saving <= MIN(2, plain.gates / 4) &&
           (goal == OPTIMISE_AREA || plain.depth <= best.depth);
}

static bool has_dont_cares(const Logic *cares) {
    for (size_t i = 0; i < cares->outputs.count; i++) {
        if (cares->outputs.items[i] != EDGE_TRUE) {
            return true;
        }
    }
    return false;
}

static const Logic *find_best(Plan *plan, Logics *all) {
    const OptimiseGoal goal = plan->work->goal;
    shortlist(all, all->count, OPTIMISE_AREA, goal == OPTIMISE_AREA ? 250 : 400);
    for (size_t i = 0; i < all->count; i++) {
        prepare(plan, &all->items[i], MOST_REDUCING_STEPS / all->count);
    }
    race(plan, all);
    Logic *winner = &all->items[0];
    if (goal == OPTIMISE_DEPTH) {
        make_shallow(plan, winner, MOST_REDUCING_STEPS / 4);
        reduce(plan, winner, deadline_for(plan, winner), MOST_REDUCING_STEPS / 4);
    }
    // A walk scrambles the repeated parts of a large network of XORs, which then packs into more
    // lookup tables. That is worth it only if it saved a gate.
    const Cost regular = logic_cost(&plan->regular);
    const Cost walked = logic_cost(winner);
    if (regular.xors >= MAX(LEAST_REGULAR_XORS, regular.gates / 3 * 2) &&
        regular.gates <= walked.gates && (goal == OPTIMISE_AREA || regular.depth <= walked.depth)) {
        return &plan->regular;
    }
    hurry(plan, winner, walking_steps(plan, winner) / 4);
    return winner;
}

// The source stays as written unless gates or levels are saved, or it gives way to its equations.
static const Logic *choose(const Starts *starts, const Logic *written, const Logic *found,
                           OptimiseGoal goal) {
    const Cost before = logic_cost(written);
    const Cost after = logic_cost(found);
    const bool saves = (after.gates != before.gates || after.depth != before.depth) &&
                       cost_is_lower(after, before, goal);
    if (prefers_plain(starts, before, saves ? after : before, goal)) {
        return &starts->plain;
    }
    return saves ? found : written;
}

Logic improve_starts(Starts *starts, const Logic *cares, Work *work) {
    Logic written = logic_copy(&starts->all.items[0]);
    Plan plan = {work, rewriter_new(work), .regular = logic_copy(&written)};
    if (!work->proves_steps) {
        plan.rows =
            rows_of(logic_leaf_count(cares), has_dont_cares(cares) ? cares : NULL, &work->random);
    }
    const Logic best =
        logic_copy(choose(starts, &written, find_best(&plan, &starts->all), work->goal));
    logic_free(&written);
    logic_free(&plan.regular);
    rows_free(&plan.rows);
    rewriter_free(plan.rewriter);
    return best;
}
