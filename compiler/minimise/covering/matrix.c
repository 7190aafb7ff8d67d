#include "minimise/covering/matrix.h"

static uint32_t *uninitialised_numbers(size_t count) {
    return memory_resize(NULL, count + 1, sizeof(uint32_t));
}

static Lists transposed(const Lists *lists, uint32_t count) {
    const uint32_t entries = lists->starts[lists->count];
    Lists result = {count, NEW_ARRAY(uint32_t, (size_t)count + 2), uninitialised_numbers(entries)};
    for (uint32_t i = 0; i < entries; i++) {
        ASSERT_IN_TESTS(lists->items[i] < count);
        result.starts[lists->items[i] + 2]++;
    }
    for (uint32_t i = 0; i < count; i++) {
        result.starts[i + 2] += result.starts[i + 1];
    }
    for (uint32_t i = 0; i < lists->count; i++) {
        FOR_LIST(item, lists, i) { result.items[result.starts[*item + 1]++] = i; }
    }
    return result;
}

static Matrix matrix_of(Lists rows, Lists columns) {
    Matrix matrix = {rows, columns, NEW_ARRAY(MatrixRow, rows.count),
                     NEW_ARRAY(MatrixColumn, columns.count)};
    for (uint32_t i = 0; i < columns.count; i++) {
        matrix.column[i].id = i;
    }
    return matrix;
}

Matrix matrix_of_columns(Lists columns, uint32_t row_count) {
    return matrix_of(transposed(&columns, row_count), columns);
}

Matrix matrix_of_rows(Lists rows, uint32_t column_count) {
    return matrix_of(rows, transposed(&rows, column_count));
}

// The listed rows, in that order, with each column renumbered by `places` or NO_COLUMN.
static Matrix extract(const Matrix *matrix, const Indices *rows, const uint32_t *places,
                      uint32_t column_count) {
    size_t most_entries = 0;
    for (size_t i = 0; i < rows->count; i++) {
        most_entries += list_length(&matrix->rows, rows->items[i]);
    }
    Lists lists = {(uint32_t)rows->count, NEW_ARRAY(uint32_t, rows->count + 1),
                   uninitialised_numbers(most_entries)};
    uint32_t entries = 0;
    for (size_t i = 0; i < rows->count; i++) {
        FOR_LIST(column, &matrix->rows, rows->items[i]) {
            lists.items[entries] = places[*column];
            entries += places[*column] != NO_COLUMN;
        }
        lists.starts[i + 1] = entries;
    }
    Matrix part = matrix_of_rows(lists, column_count);
    for (size_t i = 0; i < rows->count; i++) {
        part.row[i] = matrix->row[rows->items[i]];
    }
    return part;
}

static bool has_live_item(const Lists *lists, uint32_t index, const bool *dead) {
    FOR_LIST(item, lists, index) {
        if (dead == NULL || !dead[*item]) {
            return true;
        }
    }
    return false;
}

bool matrix_without(const Matrix *matrix, const bool *dead_rows, const bool *dead_columns,
                    Matrix *rest) {
    Indices rows = {0};
    VECTOR_RESERVE(&rows, matrix->rows.count);
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        if (dead_rows != NULL && dead_rows[row]) {
            continue;
        }
        if (!has_live_item(&matrix->rows, row, dead_columns)) {
            VECTOR_FREE(&rows);
            return false;
        }
        rows.items[rows.count++] = row;
    }
    uint32_t *places = uninitialised_numbers(matrix->columns.count);
    uint32_t kept = 0;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        const bool stays = (dead_columns == NULL || !dead_columns[column]) &&
                           has_live_item(&matrix->columns, column, dead_rows);
        places[column] = stays ? kept++ : NO_COLUMN;
    }
    *rest = extract(matrix, &rows, places, kept);
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (places[column] != NO_COLUMN) {
            rest->column[places[column]] = matrix->column[column];
        }
    }
    free(places);
    VECTOR_FREE(&rows);
    return true;
}

bool matrix_remove(Matrix *matrix, const bool *dead_rows, const bool *dead_columns) {
    Matrix rest;
    if (!matrix_without(matrix, dead_rows, dead_columns, &rest)) {
        return false;
    }
    matrix_free(matrix);
    *matrix = rest;
    return true;
}

static Lists lists_copy(const Lists *lists) {
    return (Lists){lists->count,
                   memory_duplicate(lists->starts, (size_t)lists->count + 1, sizeof(uint32_t)),
                   memory_duplicate(lists->items, lists->starts[lists->count], sizeof(uint32_t))};
}

Matrix matrix_copy(const Matrix *matrix) {
    return (Matrix){lists_copy(&matrix->rows), lists_copy(&matrix->columns),
                    memory_duplicate(matrix->row, matrix->rows.count, sizeof(MatrixRow)),
                    memory_duplicate(matrix->column, matrix->columns.count, sizeof(MatrixColumn))};
}

// Lists everything connected to the row `first`, and marks it as seen.
static void collect_component(const Matrix *matrix, uint32_t first, bool *seen_rows,
                              uint32_t *places, Indices *rows, Indices *columns) {
    rows->count = columns->count = 0;
    seen_rows[first] = true;
    VECTOR_PUSH(rows, first);
    for (size_t next = 0; next < rows->count; next++) {
        FOR_LIST(column, &matrix->rows, rows->items[next]) {
            if (places[*column] != NO_COLUMN) {
                continue;
            }
            places[*column] = 0;
            VECTOR_PUSH(columns, *column);
            FOR_LIST(row, &matrix->columns, *column) {
                if (!seen_rows[*row]) {
                    seen_rows[*row] = true;
                    VECTOR_PUSH(rows, *row);
                }
            }
        }
    }
}

static Matrix extract_part(const Matrix *matrix, Indices *rows, Indices *columns,
                           uint32_t *places) {
    qsort(rows->items, rows->count, sizeof(uint32_t), compare_indices);
    qsort(columns->items, columns->count, sizeof(uint32_t), compare_indices);
    for (uint32_t i = 0; i < columns->count; i++) {
        places[columns->items[i]] = i;
    }
    Matrix part = extract(matrix, rows, places, (uint32_t)columns->count);
    for (uint32_t i = 0; i < columns->count; i++) {
        part.column[i] = matrix->column[columns->items[i]];
    }
    return part;
}

static int compare_parts(const void *left, const void *right) {
    const Matrix *first = left;
    const Matrix *second = right;
    const uint64_t keys[] = {(uint64_t)matrix_entries(first) << 32 | first->column[0].id,
                             (uint64_t)matrix_entries(second) << 32 | second->column[0].id};
    return compare_words(&keys[0], &keys[1]);
}

Matrices matrix_split(Matrix *matrix) {
    Matrices parts = {0};
    bool *seen_rows = NEW_ARRAY(bool, matrix->rows.count);
    uint32_t *places = uninitialised_numbers(matrix->columns.count);
    memset(places, 0xFF, matrix->columns.count * sizeof *places);
    Indices rows = {0};
    Indices columns = {0};
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        if (seen_rows[row]) {
            continue;
        }
        collect_component(matrix, row, seen_rows, places, &rows, &columns);
        if (rows.count == matrix->rows.count) {
            VECTOR_PUSH(&parts, *matrix);
            *matrix = (Matrix){0};
        } else {
            VECTOR_PUSH(&parts, extract_part(matrix, &rows, &columns, places));
        }
    }
    if (parts.count > 1) {
        qsort(parts.items, parts.count, sizeof(Matrix), compare_parts);
    }
    VECTOR_FREE(&rows);
    VECTOR_FREE(&columns);
    free(places);
    free(seen_rows);
    matrix_free(matrix);
    return parts;
}

uint32_t matrix_chosen_count(const Matrix *matrix) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        count += matrix->column[i].is_chosen;
    }
    return count;
}

uint64_t matrix_chosen_cost(const Matrix *matrix) {
    uint64_t cost = 0;
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        cost += matrix->column[i].is_chosen ? matrix->column[i].cost : 0;
    }
    return cost;
}

void matrix_list_chosen(const Matrix *matrix, Indices *ids) {
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        if (matrix->column[i].is_chosen) {
            VECTOR_PUSH(ids, matrix->column[i].id);
        }
    }
}

// Ids ascend in every submatrix, and are a column's first member.
void matrix_choose(Matrix *matrix, const Indices *ids) {
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        matrix->column[i].is_chosen = false;
    }
    for (size_t i = 0; i < ids->count; i++) {
        MatrixColumn *column = bsearch(&ids->items[i], matrix->column, matrix->columns.count,
                                       sizeof(MatrixColumn), compare_indices);
        assert(column != NULL);
        column->is_chosen = true;
    }
}

uint32_t *matrix_count_cover(const Matrix *matrix) {
    uint32_t *counts = NEW_ARRAY(uint32_t, matrix->rows.count);
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (matrix->column[column].is_chosen) {
            FOR_LIST(row, &matrix->columns, column) { counts[*row]++; }
        }
    }
    return counts;
}

uint32_t *lists_by_length(const Lists *lists) {
    uint32_t longest = 0;
    for (uint32_t i = 0; i < lists->count; i++) {
        longest = MAX(longest, list_length(lists, i));
    }
    uint32_t *starts = NEW_ARRAY(uint32_t, (size_t)longest + 2);
    for (uint32_t i = 0; i < lists->count; i++) {
        starts[list_length(lists, i) + 1]++;
    }
    for (uint32_t length = 0; length < longest; length++) {
        starts[length + 1] += starts[length];
    }
    uint32_t *order = NEW_ARRAY(uint32_t, lists->count);
    for (uint32_t i = 0; i < lists->count; i++) {
        order[starts[list_length(lists, i)]++] = i;
    }
    free(starts);
    return order;
}

void lists_free(Lists *lists) {
    free(lists->starts);
    free(lists->items);
}

void matrix_free(Matrix *matrix) {
    lists_free(&matrix->rows);
    lists_free(&matrix->columns);
    free(matrix->row);
    free(matrix->column);
    *matrix = (Matrix){0};
}

void matrices_free(Matrices *matrices) {
    for (size_t i = 0; i < matrices->count; i++) {
        matrix_free(&matrices->items[i]);
    }
    VECTOR_FREE(matrices);
}
