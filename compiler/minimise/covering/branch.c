// Depth-first branch and bound with reduced-cost fixing (Beasley, "An algorithm for set covering
// problem", 1987). A node reduces its matrix, bounds it, and fixes the columns that the bound
// decides. It then branches on one column: a child takes it, and the node goes on without it.
#include "minimise/covering/branch.h"

#include "minimise/covering/bound.h"

#include <inttypes.h>

enum {
    NODE_ITERATIONS = 200,
    MOST_HELD_ENTRIES = 20000000, // in all the matrices on the path
    MOST_DEPTH = 1000,
    BRANCHES_PER_REPORT = 16,
};

typedef struct {
    CoveringGoal goal;
    Budget *budget;
    PartialSolution path;
    // What a solution must meet to be of interest.
    uint32_t most_columns;
    uint64_t most_cost;
    uint32_t lower_bound;
    uint32_t column_weight; // what a column weighs besides its cost, in the bound on cost
    Solutions found;        // ever better ones, or under GOAL_ALL equal ones
    size_t most_found;
    uint64_t held_entries;
    uint32_t depth;
    uint64_t branches;
    bool is_cut_short;
} BranchSearch;

typedef enum { NODE_DEAD, NODE_SHRUNK, NODE_OPEN } NodeState;

static void explore(BranchSearch *search, Matrix *matrix);

void solutions_free(Solutions *solutions) {
    for (size_t i = 0; i < solutions->count; i++) {
        VECTOR_FREE(&solutions->items[i]);
    }
    VECTOR_FREE(solutions);
}

static void search_free(BranchSearch *search) {
    solutions_free(&search->found);
    VECTOR_FREE(&search->path.ids);
}

static bool is_path_within_limits(const BranchSearch *search) {
    return search->path.ids.count <= search->most_columns &&
           search->path.cost <= search->most_cost && search->lower_bound <= search->most_columns;
}

static void record(BranchSearch *search) {
    if (search->goal == GOAL_ALL && search->found.count == search->most_found) {
        search->is_cut_short = true;
        return;
    }
    Indices solution;
    VECTOR_COPY(&solution, &search->path.ids);
    VECTOR_PUSH(&search->found, solution);
    if (search->goal == GOAL_TERMS) {
        search->most_columns = (uint32_t)solution.count - 1;
    } else if (search->goal == GOAL_LITERALS) {
        search->lower_bound = search->path.cost == 0 ? UINT32_MAX : 0;
        search->most_cost = search->path.cost - 1;
    }
}

// Reduced-cost fixing: removes each column whose presence would take the bound past `most`, and
// takes each whose absence would.
static NodeState fix_columns(BranchSearch *search, Matrix *matrix, const Bound *bound,
                             uint64_t most) {
    bool *dead_rows = NEW_ARRAY(bool, matrix->rows.count);
    bool *dead_columns = NEW_ARRAY(bool, matrix->columns.count);
    NodeState state = NODE_OPEN;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        const double reduced_cost = bound->reduced_cost[column];
        if (bound_round_up(bound->value + MAX(reduced_cost, -reduced_cost)) > most) {
            dead_columns[column] = true;
            state = NODE_SHRUNK;
            if (reduced_cost < 0) {
                take_column(matrix, column, &search->path, dead_rows);
            }
        }
    }
    if (state == NODE_SHRUNK && !matrix_remove(matrix, dead_rows, dead_columns)) {
        state = NODE_DEAD;
    }
    free(dead_rows);
    free(dead_columns);
    return state;
}

static NodeState apply_bound(BranchSearch *search, Matrix *matrix, BoundMeasure measure) {
    assert(is_path_within_limits(search));
    const uint64_t columns_left = search->most_columns - search->path.ids.count;
    BoundRequest request = {measure, 1, columns_left, NODE_ITERATIONS, true};
    if (measure == MEASURE_LITERALS) {
        request.base = search->column_weight;
        request.most = search->most_cost - search->path.cost + columns_left * search->column_weight;
    }
    const Bound bound = bound_lagrangian(matrix, request, search->budget);
    const NodeState state = bound_round_up(bound.value) > request.most
                                ? NODE_DEAD
                                : fix_columns(search, matrix, &bound, request.most);
    free(bound.reduced_cost);
    return state;
}

// Adds a smallest solution of a component to the path. False if none is within the limit.
static bool solve_component(BranchSearch *search, Matrix *part) {
    if (!is_path_within_limits(search)) {
        return false;
    }
    BranchSearch inner = {
        .goal = GOAL_TERMS,
        .budget = search->budget,
        .most_columns = search->most_columns - (uint32_t)search->path.ids.count,
        .most_cost = UINT64_MAX,
        .lower_bound = bound_by_independent_rows(part),
        .held_entries = search->held_entries,
        .depth = search->depth,
    };
    explore(&inner, part);
    search->is_cut_short |= inner.is_cut_short;
    const bool is_settled = inner.found.count > 0;
    for (size_t i = 0; is_settled && i < VECTOR_LAST(&inner.found).count; i++) {
        VECTOR_PUSH(&search->path.ids, VECTOR_LAST(&inner.found).items[i]);
    }
    search_free(&inner);
    return is_settled;
}

// Solves every component but the largest, which becomes the matrix.
static NodeState solve_small_components(BranchSearch *search, Matrix *matrix) {
    Matrices parts = matrix_split(matrix);
    *matrix = VECTOR_POP(&parts);
    NodeState state = parts.count == 0 ? NODE_OPEN : NODE_SHRUNK;
    for (size_t i = 0; i < parts.count && state != NODE_DEAD; i++) {
        state = solve_component(search, &parts.items[i]) ? state : NODE_DEAD;
    }
    matrices_free(&parts);
    return state;
}

static NodeState examine(BranchSearch *search, Matrix *matrix) {
    matrix_reduce(matrix, search->goal, &search->path, search->budget);
    if (!is_path_within_limits(search)) {
        return NODE_DEAD;
    }
    if (matrix->rows.count == 0) {
        record(search);
        return NODE_DEAD;
    }
    if (search->path.ids.count + bound_by_independent_rows(matrix) > search->most_columns) {
        return NODE_DEAD;
    }
    const NodeState state = apply_bound(search, matrix, MEASURE_TERMS);
    if (state != NODE_OPEN) {
        return state;
    }
    return search->goal == GOAL_TERMS ? solve_small_components(search, matrix)
                                      : apply_bound(search, matrix, MEASURE_LITERALS);
}

// Prefers a column that the fractional solution leaves undecided, and whose rows have few others.
static uint32_t branching_column(const Matrix *matrix, BoundMeasure measure) {
    uint32_t best = 0;
    float best_score = -1;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        float reach = 0;
        FOR_LIST(row, &matrix->columns, column) {
            reach += 1 / (float)list_length(&matrix->rows, *row);
        }
        const float fraction = MIN(matrix->column[column].fraction[measure], 1.0F);
        const float score = reach * (0.001F + fraction * (1.02F - fraction));
        if (score > best_score) {
            best_score = score;
            best = column;
        }
    }
    return best;
}

static void explore_with(BranchSearch *search, const Matrix *matrix, uint32_t column) {
    const size_t count = search->path.ids.count;
    const uint64_t cost = search->path.cost;
    bool *dead_rows = NEW_ARRAY(bool, matrix->rows.count);
    take_column(matrix, column, &search->path, dead_rows);
    Matrix child;
    if (matrix_without(matrix, dead_rows, NULL, &child)) {
        search->held_entries += matrix_entries(matrix);
        explore(search, &child);
        search->held_entries -= matrix_entries(matrix);
    }
    free(dead_rows);
    search->path.ids.count = count;
    search->path.cost = cost;
}

static bool leave_out(Matrix *matrix, uint32_t column) {
    bool *dead_columns = NEW_ARRAY(bool, matrix->columns.count);
    dead_columns[column] = true;
    const bool is_feasible = matrix_remove(matrix, NULL, dead_columns);
    free(dead_columns);
    return is_feasible;
}

// Takes over the matrix, and leaves on the path what it took.
static void explore(BranchSearch *search, Matrix *matrix) {
    const BoundMeasure measure = search->goal == GOAL_TERMS ? MEASURE_TERMS : MEASURE_LITERALS;
    search->depth++;
    for (NodeState state = NODE_OPEN; state != NODE_DEAD && is_path_within_limits(search);) {
        search->is_cut_short |= search->held_entries > MOST_HELD_ENTRIES ||
                                search->depth > MOST_DEPTH ||
                                !budget_spend(search->budget, 1000 + 10 * matrix_entries(matrix));
        state = search->is_cut_short ? NODE_DEAD : examine(search, matrix);
        if (state == NODE_OPEN) {
            if (++search->branches % BRANCHES_PER_REPORT == 0) {
                budget_progress(search->budget, "proving: %" PRIu64 " branches", search->branches);
            }
            const uint32_t column = branching_column(matrix, measure);
            explore_with(search, matrix, column);
            state = leave_out(matrix, column) ? NODE_OPEN : NODE_DEAD;
        }
    }
    search->depth--;
    matrix_free(matrix);
}

static BranchSearch search_of(const Matrix *matrix, CoveringGoal goal, Budget *budget) {
    const uint32_t count = matrix_chosen_count(matrix);
    const uint64_t cost = matrix_chosen_cost(matrix);
    return (BranchSearch){
        .goal = goal,
        .budget = budget,
        .most_columns = count - (goal == GOAL_TERMS),
        .most_cost = goal == GOAL_TERMS ? UINT64_MAX : cost - (goal == GOAL_LITERALS),
        .column_weight = 1 + (uint32_t)(2 * cost / MAX(count, 1)),
    };
}

static bool improve(BranchSearch *search, Matrix *matrix) {
    Matrix root = matrix_copy(matrix);
    explore(search, &root);
    if (search->found.count > 0) {
        matrix_choose(matrix, &VECTOR_LAST(&search->found));
    }
    search_free(search);
    return !search->is_cut_short;
}

bool branch_for_terms(Matrix *matrix, uint32_t lower_bound, Budget *budget) {
    BranchSearch search = search_of(matrix, GOAL_TERMS, budget);
    search.lower_bound = lower_bound;
    return improve(&search, matrix);
}

static uint32_t least_cost(const Matrix *matrix) {
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        least = MIN(least, matrix->column[i].cost);
    }
    return least;
}

bool branch_for_literals(Matrix *matrix, Budget *budget) {
    BranchSearch search = search_of(matrix, GOAL_LITERALS, budget);
    return matrix_chosen_cost(matrix) ==
               (uint64_t)matrix_chosen_count(matrix) * least_cost(matrix) ||
           improve(&search, matrix);
}

bool branch_for_all(const Matrix *matrix, size_t most, Solutions *solutions, Budget *budget) {
    BranchSearch search = search_of(matrix, GOAL_ALL, budget);
    search.most_found = most;
    Matrix root = matrix_copy(matrix);
    explore(&search, &root);
    *solutions = search.found;
    VECTOR_FREE(&search.path.ids);
    return !search.is_cut_short;
}
