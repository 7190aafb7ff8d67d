// Row weighting local search (Gao, Yao, Weise and Li, "An efficient local search heuristic with row
// weighting for the unicost set covering problem", 2015). The search holds one column fewer than
// the best solution. A move drops the column of least loss, the weight of the rows that it alone
// covers, and adds the best column of a random uncovered row. Then one uncovered row gains weight,
// which drives the search out of local minima, and ever more gently as the weights grow.
#include "minimise/covering/local_search.h"

#include "base/bits.h"

enum { MOST_CONTENDERS = 32, MOVES_PER_REPORT = 1 << 15 };

// Rows start with weights that follow their Lagrange multipliers, which saves learning those.
enum { WEIGHT_PER_MULTIPLIER = 60 };

// A move jumps about in the matrix, so its steps cost more as that outgrows the processor's caches.
enum { CACHED_ENTRIES = 250000, LEAST_STEP_COST = 2, MOST_STEP_COST = 11 };

#define NO_KEY UINT64_MAX

// Each held column has a seat, which is a leaf of a tournament tree. Its key there is its loss, and
// then the move that added it. Keys change several times a move, and the tree, unlike a heap,
// follows a change with no branch for the processor to guess.
typedef struct {
    uint64_t *keys; // node n has the lesser of nodes 2n and 2n + 1
    uint32_t leaves;
    uint32_t *columns; // by seat
} Seats;

typedef struct {
    uint32_t count;  // of the held columns that have it
    uint32_t owners; // their seats, XORed: with a count of 1, that seat
    uint32_t weight;
    uint32_t place; // in `uncovered`
} RowState;

typedef struct {
    bool is_held;
    bool is_changed; // since the best solution
} ColumnState;

typedef struct {
    Matrix *matrix;
    RowState *rows;
    ColumnState *columns;
    uint32_t *gains; // by column: the weight of its uncovered rows
    uint32_t *moved; // by column: the move that last added or dropped it
    Seats seats;
    uint64_t *reliefs; // by seat: the look ahead that last relieved it, and then by how much
    uint64_t looks;
    uint32_t contenders[MOST_CONTENDERS + 1];
    uint32_t held;
    uint32_t *uncovered;
    uint32_t uncovered_count;
    uint32_t *flipped; // the rows that a move covers or uncovers
    uint32_t *shared;  // those that it takes between one held column and two
    Indices changed;
    uint32_t move;
    uint64_t steps;
} WeightingSearch;

static inline void set_key(Seats *seats, uint32_t seat, uint64_t key) {
    uint64_t *keys = seats->keys;
    size_t node = (size_t)seats->leaves + seat;
    for (; node > 1; node /= 2) {
        keys[node] = key;
        key = MIN(key, keys[node ^ 1]);
    }
    keys[1] = key;
}

// The change is modulo 2^32.
static inline void change_loss(Seats *seats, uint32_t seat, uint32_t change) {
    set_key(seats, seat, seats->keys[seats->leaves + seat] + ((uint64_t)change << 32));
}

static uint32_t seat_of_least_loss(const Seats *seats) {
    ASSERT_IN_TESTS(seats->keys[1] != NO_KEY);
    size_t node = 1;
    while (node < seats->leaves) {
        node = 2 * node + (seats->keys[2 * node + 1] < seats->keys[2 * node]);
    }
    return (uint32_t)node - seats->leaves;
}

// The change is modulo 2^32.
static inline void change_gains(WeightingSearch *search, uint32_t row, uint32_t change) {
    uint32_t *gains = search->gains;
    FOR_LIST(column, &search->matrix->rows, row) { gains[*column] += change; }
    search->steps += 8 + list_length(&search->matrix->rows, row) / 2;
}

typedef struct {
    uint32_t flipped;
    uint32_t shared;
} RowChanges;

// Adds or drops the column at a seat, and lists the rows to which that matters.
static inline RowChanges move_column(WeightingSearch *search, uint32_t seat, bool is_held) {
    const uint32_t column = search->seats.columns[seat];
    ColumnState *state = &search->columns[column];
    ASSERT_IN_TESTS(state->is_held != is_held);
    state->is_held = is_held;
    search->moved[column] = search->move;
    if (!state->is_changed) {
        state->is_changed = true;
        VECTOR_PUSH(&search->changed, column);
    }
    RowChanges changes = {0};
    FOR_LIST(item, &search->matrix->columns, column) {
        const uint32_t row = *item;
        const uint32_t others = search->rows[row].count - !is_held;
        search->rows[row].count = others + is_held;
        search->rows[row].owners ^= seat;
        search->flipped[changes.flipped] = search->shared[changes.shared] = row;
        changes.flipped += others == 0;
        changes.shared += others == 1;
    }
    search->held = is_held ? search->held + 1 : search->held - 1;
    search->steps += 20 + 2 * list_length(&search->matrix->columns, column) + 6 * changes.shared;
    return changes;
}

// Returns the column's key. It cannot be dropped until the caller sets that.
static uint64_t add_column(WeightingSearch *search, uint32_t seat, uint32_t column) {
    const uint64_t loss = search->gains[column];
    search->seats.columns[seat] = column;
    const RowChanges changes = move_column(search, seat, true);
    for (uint32_t i = 0; i < changes.shared; i++) {
        const RowState *state = &search->rows[search->shared[i]];
        change_loss(&search->seats, state->owners ^ seat, 0 - state->weight);
    }
    for (uint32_t i = 0; i < changes.flipped; i++) {
        const RowState *state = &search->rows[search->flipped[i]];
        const uint32_t last = search->uncovered[--search->uncovered_count];
        search->uncovered[state->place] = last;
        search->rows[last].place = state->place;
        change_gains(search, search->flipped[i], 0 - state->weight);
    }
    return loss << 32 | search->move;
}

static void drop_column(WeightingSearch *search, uint32_t seat) {
    set_key(&search->seats, seat, NO_KEY);
    const RowChanges changes = move_column(search, seat, false);
    for (uint32_t i = 0; i < changes.shared; i++) {
        const RowState *state = &search->rows[search->shared[i]];
        change_loss(&search->seats, state->owners, state->weight);
    }
    for (uint32_t i = 0; i < changes.flipped; i++) {
        RowState *state = &search->rows[search->flipped[i]];
        state->place = search->uncovered_count;
        search->uncovered[search->uncovered_count++] = search->flipped[i];
        change_gains(search, search->flipped[i], state->weight);
    }
}

// The least loss of any column once `column` is added, which relieves those that share its rows.
// Rows with no sole owner count towards the last seat, which is always empty.
static uint32_t least_loss_with(WeightingSearch *search, uint32_t column) {
    const uint64_t *keys = search->seats.keys + search->seats.leaves;
    const uint32_t empty = search->seats.leaves - 1;
    const uint64_t stamp = ++search->looks << 32;
    const RowState *rows = search->rows;
    uint64_t *reliefs = search->reliefs;
    uint32_t least = (uint32_t)(search->seats.keys[1] >> 32);
    FOR_LIST(row, &search->matrix->columns, column) {
        const RowState state = rows[*row];
        const uint32_t seat = (state.owners | -(uint32_t)(state.count != 1)) & empty;
        const uint64_t relief = MAX(reliefs[seat], stamp) + state.weight;
        reliefs[seat] = relief;
        least = MIN(least, (uint32_t)(keys[seat] >> 32) - (uint32_t)relief);
    }
    search->steps += 10 + 2 * list_length(&search->matrix->columns, column);
    return least;
}

// Lists the columns of the row whose gain is near the best, but for one that was just dropped.
static uint32_t list_contenders(WeightingSearch *search, uint32_t row) {
    const Lists *rows = &search->matrix->rows;
    const uint32_t *gains = search->gains;
    uint32_t best_gain = 0;
    FOR_LIST(column, rows, row) {
        best_gain = MAX(best_gain, gains[*column] * (search->moved[*column] != search->move));
    }
    const uint32_t least_gain = best_gain - best_gain / 4;
    uint32_t count = 0;
    FOR_LIST(column, rows, row) {
        search->contenders[count] = *column;
        count += (uint32_t)(gains[*column] >= least_gain) &
                 (uint32_t)(search->moved[*column] != search->move) &
                 (uint32_t)(count < MOST_CONTENDERS);
    }
    search->steps += 10 + 2 * list_length(rows, row);
    return count;
}

// Looks a move ahead: the greatest gain less most of the loss that would follow, and then the
// longest unmoved.
static uint32_t column_to_add(WeightingSearch *search, uint32_t row) {
    const uint32_t count = list_contenders(search, row);
    uint32_t best = search->contenders[0];
    int64_t best_score = INT64_MIN;
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        const uint32_t column = search->contenders[i];
        const int64_t score =
            4 * (int64_t)search->gains[column] - 3 * (int64_t)least_loss_with(search, column);
        if (score > best_score ||
            (score == best_score && search->moved[column] < search->moved[best])) {
            best = column;
            best_score = score;
        }
    }
    return best;
}

static void weigh(WeightingSearch *search, uint32_t row) {
    search->rows[row].weight++;
    change_gains(search, row, 1);
}

static void record_best(WeightingSearch *search) {
    while (search->changed.count > 0) {
        const uint32_t column = VECTOR_POP(&search->changed);
        search->matrix->column[column].is_chosen = search->columns[column].is_held;
        search->columns[column].is_changed = false;
    }
}

static WeightingSearch search_of(Matrix *matrix) {
    const uint32_t rows = matrix->rows.count;
    const uint32_t leaves = 1U << word_width(matrix_chosen_count(matrix));
    WeightingSearch search = {
        .matrix = matrix,
        .rows = NEW_ARRAY(RowState, rows),
        .columns = NEW_ARRAY(ColumnState, matrix->columns.count),
        .gains = NEW_ARRAY(uint32_t, matrix->columns.count),
        .moved = NEW_ARRAY(uint32_t, matrix->columns.count),
        .seats = {NEW_ARRAY(uint64_t, 2 * (size_t)leaves), leaves, NEW_ARRAY(uint32_t, leaves)},
        .reliefs = NEW_ARRAY(uint64_t, leaves),
        .uncovered = NEW_ARRAY(uint32_t, rows),
        .uncovered_count = rows,
        .flipped = NEW_ARRAY(uint32_t, rows),
        .shared = NEW_ARRAY(uint32_t, rows),
    };
    memset(search.seats.keys, 0xFF, 2 * (size_t)leaves * sizeof(uint64_t));
    for (uint32_t row = 0; row < rows; row++) {
        const float multiplier = matrix->row[row].multiplier[MEASURE_TERMS];
        const uint32_t weight = 1 + (uint32_t)(WEIGHT_PER_MULTIPLIER * multiplier);
        search.rows[row] = (RowState){.weight = weight, .place = row};
        search.uncovered[row] = row;
        change_gains(&search, row, weight);
    }
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (matrix->column[column].is_chosen) {
            const uint32_t seat = search.held;
            set_key(&search.seats, seat, add_column(&search, seat, column));
        }
    }
    return search;
}

static void search_free(WeightingSearch *search) {
    free(search->rows);
    free(search->columns);
    free(search->gains);
    free(search->moved);
    free(search->reliefs);
    free(search->seats.keys);
    free(search->seats.columns);
    free(search->uncovered);
    free(search->flipped);
    free(search->shared);
    VECTOR_FREE(&search->changed);
}

static uint32_t any_uncovered(const WeightingSearch *search, Random *random) {
    return search->uncovered[random_below(random, search->uncovered_count)];
}

// Swaps the column at `seat` for another. Returns the seat to empty next, which is a different one
// if there is any.
static uint32_t swap_column(WeightingSearch *search, uint32_t seat, Random *random) {
    drop_column(search, seat);
    const uint32_t column = column_to_add(search, any_uncovered(search, random));
    const uint64_t key = add_column(search, seat, column);
    const uint32_t next = search->held > 1 ? seat_of_least_loss(&search->seats) : seat;
    set_key(&search->seats, seat, key);
    if (search->uncovered_count > 0) {
        weigh(search, any_uncovered(search, random));
    }
    return next;
}

void local_search(Matrix *matrix, uint32_t enough, uint64_t patience, Random *random,
                  Budget *budget) {
    WeightingSearch search = search_of(matrix);
    assert(search.uncovered_count == 0);
    const uint32_t step_cost =
        MIN(LEAST_STEP_COST + matrix_entries(matrix) / CACHED_ENTRIES, MOST_STEP_COST);
    uint32_t seat = 0;
    uint32_t last_gain = 0;
    while (++search.move < UINT32_MAX) {
        if (search.uncovered_count == 0) {
            record_best(&search);
            if (search.held <= MAX(enough, 1)) {
                break;
            }
            last_gain = search.move;
            drop_column(&search, seat_of_least_loss(&search.seats));
            seat = seat_of_least_loss(&search.seats);
            continue;
        }
        if (search.move - last_gain > patience || !budget_spend(budget, step_cost * search.steps)) {
            break;
        }
        if (search.move % MOVES_PER_REPORT == 0) {
            budget_progress(budget, "searching: %u terms besides the settled ones",
                            (unsigned)search.held + 1);
        }
        search.steps = 0;
        seat = swap_column(&search, seat, random);
    }
    search_free(&search);
}
