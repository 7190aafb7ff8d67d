#include "minimise/covering/reduce.h"

#include "base/bits.h"

// Past this size, a pass that removes little is not worth repeating.
enum { LARGE_ENTRIES = 50000, WORTHWHILE_FRACTION = 32 };

// Comparing the columns of long rows is quadratic, so a pass over the columns may stop early.
enum { MOST_STEPS_PER_ENTRY = 16 };

void take_column(const Matrix *matrix, uint32_t column, PartialSolution *taken, bool *dead_rows) {
    VECTOR_PUSH(&taken->ids, matrix->column[column].id);
    taken->cost += matrix->column[column].cost;
    FOR_LIST(row, &matrix->columns, column) { dead_rows[*row] = true; }
}

// Two hashes of a list, in which a subset has a subset of the bits. One scatters the items, and
// tells short lists apart. The other keeps neighbours together, so that long lists seldom fill it.
typedef struct {
    uint64_t scattered;
    uint64_t ranges;
} ListSignature;

// The items are less than `limit`.
static ListSignature *signatures_of(const Lists *lists, uint32_t limit) {
    ListSignature *signatures = NEW_ARRAY(ListSignature, lists->count);
    const uint64_t scale = ((uint64_t)WORD_BITS << 32) / MAX(limit, 1);
    for (uint32_t i = 0; i < lists->count; i++) {
        ListSignature signature = {0};
        FOR_LIST(item, lists, i) {
            signature.scattered |= word_bit(*item * 0x9E3779B1U >> 26);
            signature.ranges |= word_bit((uint32_t)(*item * scale >> 32));
        }
        signatures[i] = signature;
    }
    return signatures;
}

static inline bool may_be_subset(ListSignature part, ListSignature whole) {
    return ((part.scattered & ~whole.scattered) | (part.ranges & ~whole.ranges)) == 0;
}

static bool is_subset(const Lists *lists, uint32_t part, uint32_t whole, uint64_t *steps) {
    const uint32_t *wanted = list_begin(lists, part);
    const uint32_t *end = list_end(lists, part);
    const uint32_t *next = list_begin(lists, whole);
    const uint32_t *whole_end = list_end(lists, whole);
    for (; wanted < end && end - wanted <= whole_end - next && *next <= *wanted; next++) {
        wanted += *next == *wanted;
    }
    *steps += 4 + (uint64_t)(next - list_begin(lists, whole));
    return wanted == end;
}

// The item of a list whose own list in `crossing` is shortest: every superset lies on it.
static uint32_t rarest_item(const Lists *lists, uint32_t index, const Lists *crossing) {
    uint32_t rarest = *list_begin(lists, index);
    uint32_t least = UINT32_MAX;
    FOR_LIST(item, lists, index) {
        const uint32_t length = list_length(crossing, *item);
        rarest = length < least ? *item : rarest;
        least = MIN(least, length);
    }
    return rarest;
}

// Takes essential columns, and removes each row that has all the columns of another, since it is
// covered whenever that one is. True if the matrix shrank.
static bool reduce_rows(Matrix *matrix, PartialSolution *taken, Budget *budget) {
    bool *dead = NEW_ARRAY(bool, matrix->rows.count);
    const Lists *rows = &matrix->rows;
    uint32_t *order = lists_by_length(rows);
    ListSignature *signatures = signatures_of(rows, matrix->columns.count);
    bool has_marked = false;
    for (uint32_t i = 0; i < rows->count; i++) {
        const uint32_t row = order[i];
        if (dead[row]) {
            continue;
        }
        if (list_length(rows, row) == 1) {
            take_column(matrix, *list_begin(rows, row), taken, dead);
            has_marked = true;
            continue;
        }
        const uint32_t column = rarest_item(rows, row, &matrix->columns);
        const ListSignature signature = signatures[row];
        uint64_t steps = list_length(&matrix->columns, column);
        FOR_LIST(other, &matrix->columns, column) {
            if (may_be_subset(signature, signatures[*other]) && *other != row && !dead[*other] &&
                is_subset(rows, row, *other, &steps)) {
                dead[*other] = has_marked = true;
            }
        }
        if (!budget_spend(budget, steps)) {
            break;
        }
    }
    free(signatures);
    free(order);
    const bool has_shrunk = has_marked && matrix_remove(matrix, dead, NULL);
    assert(has_shrunk == has_marked);
    free(dead);
    return has_shrunk;
}

// Whether `other`, if it has all the rows of `column`, may take its place. Between equals the
// chosen one stays, so that a solution changes no more than it must.
static bool may_dominate(const Matrix *matrix, CoveringGoal goal, uint32_t column, uint32_t other) {
    const MatrixColumn *old = &matrix->column[column];
    const MatrixColumn *new = &matrix->column[other];
    if (goal != GOAL_TERMS && old->cost != new->cost) {
        return new->cost < old->cost;
    }
    if (goal == GOAL_ALL) {
        return false;
    }
    if (list_length(&matrix->columns, other) != list_length(&matrix->columns, column)) {
        return true;
    }
    return old->is_chosen != new->is_chosen ? new->is_chosen : new->cost <= old->cost;
}

// Marks the empty and dominated columns, and hands their state on to those that dominate them. True
// if there is any.
static bool mark_dominated_columns(Matrix *matrix, CoveringGoal goal, bool *dead, Budget *budget) {
    const Lists *columns = &matrix->columns;
    ListSignature *signatures = signatures_of(columns, matrix->rows.count);
    bool has_marked = false;
    Budget share = budget_lend(budget, (uint64_t)MOST_STEPS_PER_ENTRY *
                                           (matrix_entries(matrix) + LARGE_ENTRIES));
    for (uint32_t column = 0; column < columns->count; column++) {
        if (list_length(columns, column) == 0) {
            dead[column] = has_marked = true;
            continue;
        }
        const uint32_t row = rarest_item(columns, column, &matrix->rows);
        const ListSignature signature = signatures[column];
        uint64_t steps = list_length(&matrix->rows, row);
        FOR_LIST(other, &matrix->rows, row) {
            if (may_be_subset(signature, signatures[*other]) && *other != column && !dead[*other] &&
                may_dominate(matrix, goal, column, *other) &&
                is_subset(columns, column, *other, &steps)) {
                dead[column] = has_marked = true;
                matrix->column[*other].is_chosen |= matrix->column[column].is_chosen;
                for (uint32_t measure = 0; measure < MEASURE_COUNT; measure++) {
                    matrix->column[*other].fraction[measure] +=
                        matrix->column[column].fraction[measure];
                }
                break;
            }
        }
        if (!budget_spend(&share, steps)) {
            break;
        }
    }
    budget_return(budget, &share);
    free(signatures);
    return has_marked;
}

// True if the matrix shrank.
static bool reduce_columns(Matrix *matrix, CoveringGoal goal, Budget *budget) {
    bool *dead = NEW_ARRAY(bool, matrix->columns.count);
    const bool has_marked = mark_dominated_columns(matrix, goal, dead, budget);
    const bool has_shrunk = has_marked && matrix_remove(matrix, NULL, dead);
    assert(has_shrunk == has_marked);
    free(dead);
    return has_shrunk;
}

// Pays for a pass over a matrix that had `before` entries.
static bool is_worth_going_on(const Matrix *matrix, uint32_t before, Budget *budget) {
    const uint32_t after = matrix_entries(matrix);
    return budget_spend(budget, 150 + 6 * (uint64_t)before) &&
           (after <= LARGE_ENTRIES || before - after >= before / WORTHWHILE_FRACTION);
}

void matrix_reduce(Matrix *matrix, CoveringGoal goal, PartialSolution *taken, Budget *budget) {
    for (bool is_first = true;; is_first = false) {
        uint32_t before = matrix_entries(matrix);
        const bool has_fewer_rows = reduce_rows(matrix, taken, budget);
        if (!is_worth_going_on(matrix, before, budget) || (!has_fewer_rows && !is_first)) {
            return;
        }
        before = matrix_entries(matrix);
        const bool has_fewer_columns = reduce_columns(matrix, goal, budget);
        if (!is_worth_going_on(matrix, before, budget) || !has_fewer_columns) {
            return;
        }
    }
}

// Dominated columns are most of a new chart, and are never copied.
Matrix matrix_cyclic_core(const Matrix *matrix, CoveringGoal goal, PartialSolution *taken,
                          Budget *budget) {
    Matrix view = *matrix;
    view.column = memory_duplicate(matrix->column, matrix->columns.count, sizeof(MatrixColumn));
    bool *dead = NEW_ARRAY(bool, matrix->columns.count);
    mark_dominated_columns(&view, goal, dead, budget);
    Matrix core;
    const bool is_feasible = matrix_without(&view, NULL, dead, &core);
    assert(is_feasible);
    free(dead);
    free(view.column);
    budget_spend(budget, 6 * (uint64_t)matrix_entries(matrix));
    matrix_reduce(&core, goal, taken, budget);
    return core;
}
