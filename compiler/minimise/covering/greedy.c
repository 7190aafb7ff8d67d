#include "minimise/covering/greedy.h"

static void set_chosen(Matrix *matrix, uint32_t *counts, uint32_t column, bool is_chosen) {
    matrix->column[column].is_chosen = is_chosen;
    FOR_LIST(row, &matrix->columns, column) {
        counts[*row] = is_chosen ? counts[*row] + 1 : counts[*row] - 1;
    }
}

static uint32_t rows_with_count(const Matrix *matrix, const uint32_t *counts, uint32_t column,
                                uint32_t count) {
    uint32_t found = 0;
    FOR_LIST(row, &matrix->columns, column) { found += counts[*row] == count; }
    return found;
}

// The column of `row` that covers most, where an uncovered row counts for more the fewer columns it
// has.
static uint32_t most_useful(const Matrix *matrix, const float *needs, uint32_t row) {
    uint32_t best = *list_begin(&matrix->rows, row);
    float best_gain = 0;
    FOR_LIST(column, &matrix->rows, row) {
        float gain = 0;
        FOR_LIST(other, &matrix->columns, *column) { gain += needs[*other]; }
        if (gain > best_gain) {
            best_gain = gain;
            best = *column;
        }
    }
    return best;
}

// Rows with few columns come first, since they have the least choice.
void greedy_complete(Matrix *matrix) {
    uint32_t *counts = matrix_count_cover(matrix);
    uint32_t *order = lists_by_length(&matrix->rows);
    float *needs = NEW_ARRAY(float, matrix->rows.count);
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        needs[row] = counts[row] > 0 ? 0 : 0.05F + 1 / (float)list_length(&matrix->rows, row);
    }
    for (uint32_t i = 0; i < matrix->rows.count; i++) {
        if (counts[order[i]] == 0) {
            const uint32_t column = most_useful(matrix, needs, order[i]);
            set_chosen(matrix, counts, column, true);
            FOR_LIST(row, &matrix->columns, column) { needs[*row] = 0; }
        }
    }
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (matrix->column[column].is_chosen && rows_with_count(matrix, counts, column, 1) == 0) {
            set_chosen(matrix, counts, column, false);
        }
    }
    free(needs);
    free(order);
    free(counts);
}

// The cheapest column that has all the uncovered rows of `removed`, or NO_COLUMN if there are none.
// With `sideways`, another of the same cost is preferred to `removed` itself.
static uint32_t cheapest_substitute(const Matrix *matrix, const uint32_t *counts, uint32_t removed,
                                    bool sideways, uint64_t *steps) {
    uint32_t needed = 0;
    uint32_t rarest = 0;
    FOR_LIST(row, &matrix->columns, removed) {
        if (counts[*row] == 0 && (needed++ == 0 || list_length(&matrix->rows, *row) <
                                                       list_length(&matrix->rows, rarest))) {
            rarest = *row;
        }
    }
    if (needed == 0) {
        return NO_COLUMN;
    }
    uint32_t best = removed;
    FOR_LIST(column, &matrix->rows, rarest) {
        if (*column != removed && matrix->column[*column].cost <
                                      matrix->column[best].cost + (sideways && best == removed)) {
            *steps += list_length(&matrix->columns, *column);
            best = rows_with_count(matrix, counts, *column, 0) == needed ? *column : best;
        }
    }
    return best;
}

// One swap for each chosen column. True if the cost fell.
static bool cheapen_once(Matrix *matrix, uint32_t *counts, bool sideways, Budget *budget) {
    uint64_t steps = matrix->columns.count;
    bool has_gained = false;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (!matrix->column[column].is_chosen) {
            continue;
        }
        set_chosen(matrix, counts, column, false);
        const uint32_t substitute = cheapest_substitute(matrix, counts, column, sideways, &steps);
        if (substitute != NO_COLUMN) {
            set_chosen(matrix, counts, substitute, true);
        }
        has_gained |= substitute == NO_COLUMN ||
                      matrix->column[substitute].cost < matrix->column[column].cost;
    }
    budget_spend(budget, steps);
    return has_gained;
}

void greedy_cheapen(Matrix *matrix, uint32_t patience, Budget *budget) {
    uint32_t *counts = matrix_count_cover(matrix);
    uint32_t idle = 0;
    do {
        idle = cheapen_once(matrix, counts, patience > 0, budget) ? 0 : idle + 1;
    } while (idle <= patience && !budget_is_spent(budget));
    free(counts);
}
