// Lagrangian relaxation. Any multipliers of at least 0 on the rows give a true bound: their sum,
// plus every negative reduced cost. A column's reduced cost is its weight less the multipliers of
// its rows. Good multipliers come from the primal-dual method on the linear relaxation (Pock and
// Chambolle, "Diagonal preconditioning for first order primal-dual algorithms in convex
// optimization", 2011). It runs in floats, since only the final sum has to be accurate.
//
// Most columns have a high reduced cost throughout. So the iterations run on a core of the others,
// and all columns are priced only now and then (Caprara, Fischetti and Toth, "A heuristic method
// for the set covering problem", 1999).
#include "minimise/covering/bound.h"

#include <float.h>
#include <math.h>

enum { ITERATIONS_BETWEEN_PRICINGS = 12 };

// A column is in the core while its reduced cost is under a margin, as a part of its weight. The
// margin starts wide, and narrows as the multipliers settle.
#define FIRST_MARGIN 0.3F
#define LAST_MARGIN 0.1F
#define MARGIN_DECAY 0.6F

// The sizes of the two kinds of step. Rows share a column's weight, so multipliers are small.
#define MULTIPLIER_STEP 0.15F
#define FRACTION_STEP 8.7F

uint32_t bound_by_independent_rows(const Matrix *matrix) {
    uint32_t *order = lists_by_length(&matrix->rows);
    bool *is_used = NEW_ARRAY(bool, matrix->columns.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < matrix->rows.count; i++) {
        const uint32_t *column = list_begin(&matrix->rows, order[i]);
        const uint32_t *end = list_end(&matrix->rows, order[i]);
        while (column < end && !is_used[*column]) {
            column++;
        }
        if (column == end) {
            count++;
            FOR_LIST(used, &matrix->rows, order[i]) { is_used[*used] = true; }
        }
    }
    free(is_used);
    free(order);
    return count;
}

uint64_t bound_round_up(double value) { return value <= 0 ? 0 : (uint64_t)(value + 0.99999); }

typedef struct {
    uint32_t column;
    float extrapolated; // its fraction, carried on as far again as it has just moved
} ColumnMove;

typedef struct {
    const Matrix *matrix;
    uint32_t *order;   // of the columns, by length, so that the processor foresees where each ends
    uint32_t *core;    // in that order
    ColumnMove *moves; // of the columns whose fractions are not 0
    uint32_t core_count;
    uint64_t core_entries;
    float scale; // the mean weight
    float margin;
    float *weights; // these three are by column
    float *fractions;
    float *fraction_steps;
    float *multipliers; // these five are by row
    float *best_multipliers;
    float *multiplier_steps;
    float *coverage;
    float *ceilings;
    double best_value;
} Relaxation;

// With no branch, since the sign is hard to foresee.
static inline float positive_part(float value) { return (value + fabsf(value)) / 2; }

// Gives each row the least weight per row of any of its columns, so no reduced cost is negative.
static void start_multipliers(Relaxation *self) {
    const Matrix *matrix = self->matrix;
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        self->multipliers[row] = FLT_MAX;
    }
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        const float share = self->weights[column] / (float)list_length(&matrix->columns, column);
        FOR_LIST(row, &matrix->columns, column) {
            self->multipliers[*row] = MIN(self->multipliers[*row], share);
        }
    }
}

static Relaxation relaxation_of(const Matrix *matrix, BoundRequest request) {
    const uint32_t rows = matrix->rows.count;
    const uint32_t columns = matrix->columns.count;
    assert(rows > 0 && columns > 0);
    Relaxation self = {.matrix = matrix,
                       .order = lists_by_length(&matrix->columns),
                       .core = NEW_ARRAY(uint32_t, columns),
                       .moves = NEW_ARRAY(ColumnMove, columns),
                       .best_value = -1};
    self.weights = NEW_ARRAY(float, 3 * (size_t)columns + 5 * (size_t)rows);
    self.fractions = self.weights + columns;
    self.fraction_steps = self.fractions + columns;
    self.multipliers = self.fraction_steps + columns;
    self.best_multipliers = self.multipliers + rows;
    self.multiplier_steps = self.best_multipliers + rows;
    self.coverage = self.multiplier_steps + rows;
    self.ceilings = self.coverage + rows;
    double total = 0;
    for (uint32_t i = 0; i < columns; i++) {
        const uint32_t cost = request.measure == MEASURE_LITERALS ? matrix->column[i].cost : 0;
        self.weights[i] = (float)(request.base + cost);
        self.fractions[i] = MIN(matrix->column[i].fraction[request.measure], 1.0F);
        total += self.weights[i];
    }
    self.scale = (float)(total / columns);
    for (uint32_t i = 0; i < columns; i++) {
        self.fraction_steps[i] =
            FRACTION_STEP / (self.scale * (float)list_length(&matrix->columns, i));
    }
    bool has_multipliers = false;
    for (uint32_t i = 0; i < rows; i++) {
        self.multipliers[i] = matrix->row[i].multiplier[request.measure];
        has_multipliers |= self.multipliers[i] > 0;
    }
    self.margin = has_multipliers ? FIRST_MARGIN * MARGIN_DECAY : FIRST_MARGIN;
    if (!has_multipliers) {
        start_multipliers(&self);
    }
    return self;
}

static void relaxation_free(Relaxation *self) {
    free(self->order);
    free(self->core);
    free(self->moves);
    free(self->weights);
}

static inline float reduced_cost_of(const Relaxation *self, uint32_t column) {
    float reduced_cost = self->weights[column];
    FOR_LIST(row, &self->matrix->columns, column) { reduced_cost -= self->multipliers[*row]; }
    return reduced_cost;
}

// A row's step is the larger the fewer of its columns are in the core. Its ceiling keeps it from
// running away before the columns outside are priced again.
static void set_multiplier_steps(Relaxation *self) {
    const Matrix *matrix = self->matrix;
    float *steps = memset(self->multiplier_steps, 0, matrix->rows.count * sizeof(float));
    self->core_entries = 0;
    for (uint32_t i = 0; i < self->core_count; i++) {
        FOR_LIST(row, &matrix->columns, self->core[i]) { steps[*row]++; }
        self->core_entries += list_length(&matrix->columns, self->core[i]);
    }
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        self->ceilings[row] = self->multipliers[row] + self->margin * self->scale / 2;
        steps[row] = MULTIPLIER_STEP * self->scale / (steps[row] + 1);
    }
}

// Notes the bound that the multipliers give, and picks the core.
static void price(Relaxation *self) {
    const Matrix *matrix = self->matrix;
    double value = 0;
    const float margin = self->margin;
    self->margin = MAX(margin * MARGIN_DECAY, LAST_MARGIN);
    self->core_count = 0;
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        const uint32_t column = self->order[i];
        const float reduced_cost = reduced_cost_of(self, column);
        value -= positive_part(-reduced_cost);
        self->core[self->core_count] = column;
        self->core_count += (uint32_t)(reduced_cost < margin * self->weights[column]) |
                            (uint32_t)(self->fractions[column] > 0);
    }
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        value += self->multipliers[row];
    }
    if (value > self->best_value) {
        self->best_value = value;
        memcpy(self->best_multipliers, self->multipliers, matrix->rows.count * sizeof(float));
    }
}

// Moves the fractional solution, and then the multipliers.
static void iterate(Relaxation *self) {
    const Matrix *matrix = self->matrix;
    float *coverage = memset(self->coverage, 0, matrix->rows.count * sizeof(float));
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->core_count; i++) {
        const uint32_t column = self->core[i];
        const float old = self->fractions[column];
        const float fraction =
            positive_part(old - self->fraction_steps[column] * reduced_cost_of(self, column));
        self->fractions[column] = fraction;
        self->moves[count] = (ColumnMove){column, 2 * fraction - old};
        count += fraction + old > 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const ColumnMove move = self->moves[i];
        FOR_LIST(row, &matrix->columns, move.column) { coverage[*row] += move.extrapolated; }
    }
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        const float moved =
            self->multipliers[row] + self->multiplier_steps[row] * (1 - coverage[row]);
        self->multipliers[row] = MIN(positive_part(moved), self->ceilings[row]);
    }
}

// Estimates the relaxation's optimum, which no bound passes: the weight of the fractional solution,
// plus that of topping up each row that it covers less than once.
static double estimate_optimum(const Relaxation *self) {
    const Matrix *matrix = self->matrix;
    double total = 0;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        total += self->weights[column] * self->fractions[column];
    }
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        const float shortfall = MAX(1 - self->coverage[row], 0.0F);
        total += shortfall * self->weights[*list_begin(&matrix->rows, row)];
    }
    return total;
}

static Bound exact_bound(const Relaxation *self) {
    const Matrix *matrix = self->matrix;
    Bound bound = {0, NEW_ARRAY(double, matrix->columns.count)};
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        bound.value += self->best_multipliers[row];
    }
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        double reduced_cost = self->weights[column];
        FOR_LIST(row, &matrix->columns, column) { reduced_cost -= self->best_multipliers[*row]; }
        bound.reduced_cost[column] = reduced_cost;
        bound.value += MIN(reduced_cost, 0.0);
    }
    return bound;
}

static bool is_settled(const Relaxation *self, BoundRequest request) {
    const double optimum = estimate_optimum(self);
    if (request.may_give_up) {
        return optimum < (double)request.most;
    }
    return bound_round_up(self->best_value) >= bound_round_up(optimum) &&
           optimum - self->best_value < 0.3;
}

Bound bound_lagrangian(Matrix *matrix, BoundRequest request, Budget *budget) {
    Relaxation self = relaxation_of(matrix, request);
    const uint64_t pricing_steps = (uint64_t)matrix_entries(matrix) + 4 * matrix->columns.count;
    price(&self);
    for (uint32_t done = 0; done < request.iterations && !budget_is_spent(budget) &&
                            self.best_value <= (double)request.most + 0.01 &&
                            (done == 0 || !is_settled(&self, request));
         done += ITERATIONS_BETWEEN_PRICINGS) {
        set_multiplier_steps(&self);
        for (uint32_t i = 0; i < ITERATIONS_BETWEEN_PRICINGS; i++) {
            iterate(&self);
        }
        const uint64_t steps = self.core_entries + 2 * (self.core_count + matrix->rows.count);
        budget_spend(budget, pricing_steps + ITERATIONS_BETWEEN_PRICINGS * steps);
        price(&self);
    }
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        matrix->column[i].fraction[request.measure] = self.fractions[i];
    }
    for (uint32_t i = 0; i < matrix->rows.count; i++) {
        matrix->row[i].multiplier[request.measure] = self.multipliers[i];
    }
    const Bound bound = exact_bound(&self);
    relaxation_free(&self);
    return bound;
}
