// The matrix of a unate covering problem, stored sparsely both by row and by column. Rows are
// minterms that must be covered, columns are terms, and a column's cost is its number of literals.
#ifndef MINIMISE_COVERING_MATRIX_H
#define MINIMISE_COVERING_MATRIX_H

#include "base/budget.h"
#include "base/vector.h"

#define NO_COLUMN UINT32_MAX

// Ascending lists of numbers, end to end.
typedef struct {
    uint32_t count;
    uint32_t *starts; // one more than `count`
    uint32_t *items;
} Lists;

static inline const uint32_t *list_begin(const Lists *lists, uint32_t index) {
    return lists->items + lists->starts[index];
}

static inline const uint32_t *list_end(const Lists *lists, uint32_t index) {
    return lists->items + lists->starts[index + 1];
}

static inline uint32_t list_length(const Lists *lists, uint32_t index) {
    return lists->starts[index + 1] - lists->starts[index];
}

// Points `item` at each number of one list in turn.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_LIST(item, lists, index)                                                               \
    for (const uint32_t *item = list_begin(lists, index), *item##_end = list_end(lists, index);    \
         item < item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

// What a bound counts.
typedef enum { MEASURE_TERMS, MEASURE_LITERALS, MEASURE_COUNT } BoundMeasure;

typedef struct {
    uint32_t id; // the caller's number for it, which parts of the matrix keep
    uint32_t cost;
    float fraction[MEASURE_COUNT]; // its value in the latest fractional solution
    bool is_chosen;                // it is in the best solution known
} MatrixColumn;

typedef struct {
    float multiplier[MEASURE_COUNT]; // its latest Lagrange multiplier
} MatrixRow;

typedef struct {
    Lists rows;    // the columns of each row; none is empty
    Lists columns; // the rows of each column
    MatrixRow *row;
    MatrixColumn *column;
} Matrix;

typedef VECTOR(Matrix) Matrices;

static inline uint32_t matrix_entries(const Matrix *matrix) {
    return matrix->columns.starts[matrix->columns.count];
}

// Both take over the lists. Ids are the columns' places; costs are left at 0.
Matrix matrix_of_columns(Lists columns, uint32_t row_count);
Matrix matrix_of_rows(Lists rows, uint32_t column_count);

// What is left without the marked rows and columns, and without the columns that this empties.
// Either array may be NULL. False, with nothing to free, if a row is left with no column.
bool matrix_without(const Matrix *matrix, const bool *dead_rows, const bool *dead_columns,
                    Matrix *rest);

// The same in place; on failure the matrix is unchanged.
bool matrix_remove(Matrix *matrix, const bool *dead_rows, const bool *dead_columns);

Matrix matrix_copy(const Matrix *matrix);

// The components, which share no row or column, smallest first. It takes over the matrix.
Matrices matrix_split(Matrix *matrix);

uint32_t matrix_chosen_count(const Matrix *matrix);
uint64_t matrix_chosen_cost(const Matrix *matrix);

// Appends the ids of the chosen columns.
void matrix_list_chosen(const Matrix *matrix, Indices *ids);

// Chooses the columns with these ids, and no others.
void matrix_choose(Matrix *matrix, const Indices *ids);

// By row, how many chosen columns it has. The caller frees the array.
uint32_t *matrix_count_cover(const Matrix *matrix);

// The numbers of the lists, shortest list first. The caller frees the array.
uint32_t *lists_by_length(const Lists *lists);

void lists_free(Lists *lists);
void matrix_free(Matrix *matrix);
void matrices_free(Matrices *matrices);

#endif
