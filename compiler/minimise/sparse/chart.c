// Multi-output primes are intersections of single-output primes. Where those are too many, an
// output joins a term only if the term then covers one of that output's witnesses. That loses
// nothing: any set of witnesses in one prime is found when the last of them is added.
#include "minimise/sparse/chart.h"

enum { LOST_FRACTION = 8 };

SparseChart chart_new(ImplicantOracle *oracle, const Cover *all_primes, uint32_t most_primes) {
    const Shape shape = oracle->shape;
    SparseChart chart = {.oracle = oracle,
                         .most_primes = most_primes,
                         .all_primes = all_primes,
                         .witnesses = cover_empty(shape),
                         .terms = cover_empty(shape),
                         .outputs = NEW_ARRAY(ChartOutput, shape.outputs)};
    for (uint32_t output = 0; output < shape.outputs; output++) {
        chart.outputs[output].primes = cover_empty(shape_of(shape.inputs, 0));
    }
    return chart;
}

void chart_free(SparseChart *chart) {
    for (uint32_t i = 0; i < chart->terms.shape.outputs; i++) {
        ChartOutput *output = &chart->outputs[i];
        VECTOR_FREE(&output->rows);
        VECTOR_FREE(&output->open_rows);
        VECTOR_FREE(&output->terms);
        VECTOR_FREE(&output->nonprime_terms);
        cover_free(&output->primes);
    }
    for (size_t i = 0; i < chart->rows.count; i++) {
        VECTOR_FREE(&chart->rows.items[i].terms);
    }
    free(chart->outputs);
    VECTOR_FREE(&chart->rows);
    VECTOR_FREE(&chart->costs);
    cover_free(&chart->witnesses);
    cover_free(&chart->terms);
    hash_table_free(&chart->term_index);
    neighbours_free(&chart->prime_index);
}

// Returns the term's column, entering a new one in the rows that it covers. A new prime need not be
// tried against rows whose primes were all listed.
static uint32_t add_term(SparseChart *chart, const uint64_t *term, bool is_prime) {
    const Shape shape = chart->terms.shape;
    const uint32_t column = cover_intern(&chart->terms, &chart->term_index, term, shape.words);
    if (column < chart->costs.count) {
        return column;
    }
    VECTOR_PUSH(&chart->costs, cube_literal_count(shape, term));
    FOR_OUTPUTS(index, shape, term) {
        ChartOutput *output = &chart->outputs[index];
        VECTOR_PUSH(&output->terms, column);
        if (!is_prime) {
            VECTOR_PUSH(&output->nonprime_terms, column);
        }
        const Indices *rows = is_prime ? &output->open_rows : &output->rows;
        for (size_t i = 0; i < rows->count; i++) {
            if (cube_inputs_contain(shape, term, cover_cube(&chart->witnesses, rows->items[i]))) {
                VECTOR_PUSH(&chart->rows.items[rows->items[i]].terms, column);
                chart->entries++;
            }
        }
        budget_spend(chart->oracle->budget, 20 + 2 * rows->count);
    }
    return column;
}

// Lists the points that lie within the term. False if none does.
static bool list_held(Shape shape, const uint64_t *term, const CubeList *points, CubeList *held) {
    held->count = 0;
    for (size_t i = 0; i < points->count; i++) {
        if (cube_inputs_contain(shape, term, points->items[i])) {
            VECTOR_PUSH(held, points->items[i]);
        }
    }
    return held->count > 0;
}

static bool holds_any(Shape shape, const uint64_t *term, const CubeList *points) {
    for (size_t i = 0; i < points->count; i++) {
        if (cube_inputs_contain(shape, term, points->items[i])) {
            return true;
        }
    }
    return false;
}

// Moves the terms that can feed `output` as they are into a cover of their own, with that output.
static Cover take_implying(Cover *terms, const Cover *primes, uint32_t output) {
    Cover implying = cover_empty(terms->shape);
    const size_t count = terms->count;
    terms->count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *term = cover_cube(terms, i);
        if (cover_holds_inputs(primes, term)) {
            cube_set_output(terms->shape, cover_add_copy(&implying, term), output);
        } else {
            memmove(cover_cube(terms, terms->count++), term, terms->shape.words * sizeof *term);
        }
    }
    return implying;
}

// Listing every prime serves the proof of literals. Once a row has lost that, it is worth less.
static uint32_t most_joined(const SparseChart *chart, bool is_for_all) {
    const bool is_lost = chart->row_counts[LISTING_FULL] < chart->rows.count;
    return is_for_all && is_lost ? chart->most_primes / LOST_FRACTION : chart->most_primes;
}

// Adds the terms that feed `output` as well: all, or those that hold one of `wanted`. False if that
// makes too many.
static bool join_output(SparseChart *chart, Cover *terms, uint32_t output, const CubeList *wanted) {
    const Shape shape = terms->shape;
    const Cover *primes = &chart->outputs[output].primes;
    Cover joined = take_implying(terms, primes, output);
    uint64_t *cube = NEW_ARRAY(uint64_t, shape.words);
    CubeList held = {0};
    const uint32_t most = most_joined(chart, wanted == NULL);
    size_t done = 0;
    for (; done < terms->count && terms->count + joined.count <= most; done++) {
        const uint64_t *term = cover_cube(terms, done);
        if (wanted != NULL && !list_held(shape, term, wanted, &held)) {
            continue;
        }
        for (size_t k = 0; k < primes->count; k++) {
            memcpy(cube, term, shape.words * sizeof *cube);
            cube_set_output(shape, cube, output);
            cube_intersect_inputs(shape, cube, cover_cube(primes, k));
            if (wanted == NULL || holds_any(shape, cube, &held)) {
                cover_absorb(&joined, cube);
            }
        }
        budget_spend(chart->oracle->budget, primes->count * (20 + 2 * joined.count));
    }
    const bool is_whole = done == terms->count;
    cover_append(terms, &joined);
    cover_free(&joined);
    VECTOR_FREE(&held);
    free(cube);
    return is_whole;
}

static void list_witnesses_in(const SparseChart *chart, uint32_t output, const uint64_t *region,
                              CubeList *points) {
    const Indices *rows = &chart->outputs[output].rows;
    points->count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const uint64_t *point = cover_cube(&chart->witnesses, rows->items[i]);
        if (cube_inputs_contain(chart->terms.shape, region, point)) {
            VECTOR_PUSH(points, point);
        }
    }
}

// Makes the terms through the witness from the primes of each output. False if some are missing.
static bool join_outputs(SparseChart *chart, Witness witness, bool only_at_witnesses,
                         Cover *terms) {
    const Shape shape = terms->shape;
    const uint32_t own = cube_next_output(shape, witness.point, 0);
    const Cover *primes = &chart->outputs[own].primes;
    terms->count = 0;
    for (size_t i = 0; i < primes->count; i++) {
        cube_set_output(shape, cover_add_inputs(terms, cover_cube(primes, i)), own);
    }
    CubeList wanted = {0};
    bool is_whole = true;
    for (uint32_t output = 0; output < shape.outputs && (is_whole || only_at_witnesses); output++) {
        if (output == own || chart->outputs[output].primes.count == 0) {
            continue;
        }
        if (only_at_witnesses) {
            list_witnesses_in(chart, output, witness.region, &wanted);
        }
        if (!only_at_witnesses || wanted.count > 0) {
            is_whole &= join_output(chart, terms, output, only_at_witnesses ? &wanted : NULL);
        }
    }
    VECTOR_FREE(&wanted);
    return is_whole;
}

static void add_implied_outputs(const SparseChart *chart, Cover *terms) {
    for (uint32_t output = 0; output < terms->shape.outputs; output++) {
        const Cover *primes = &chart->outputs[output].primes;
        for (size_t i = 0; primes->count > 0 && i < terms->count; i++) {
            if (cover_holds_inputs(primes, cover_cube(terms, i))) {
                cube_set_output(terms->shape, cover_cube(terms, i), output);
            }
        }
    }
}

static PrimeListing look_up_terms(SparseChart *chart, const uint64_t *point, Cover *terms) {
    const Indices *places = &chart->prime_index.intersecting;
    neighbours_search(&chart->prime_index, chart->all_primes, 0, point, false,
                      chart->oracle->budget);
    for (size_t i = 0; i < places->count; i++) {
        const uint64_t *prime = cover_cube(chart->all_primes, places->items[i]);
        if (cube_outputs_meet(terms->shape, prime, point)) {
            cover_add_copy(terms, prime);
        }
    }
    return LISTING_FULL;
}

static PrimeListing list_terms(SparseChart *chart, Witness witness, Cover *terms) {
    ImplicantOracle *oracle = chart->oracle;
    bool is_whole = true;
    for (uint32_t output = 0; output < oracle->shape.outputs; output++) {
        Cover *primes = &chart->outputs[output].primes;
        primes->count = 0;
        if (cube_output(oracle->shape, oracle->feasible_outputs, output)) {
            is_whole &= local_primes(oracle, witness, output, chart->most_primes, primes);
        }
        for (size_t i = 0; i < primes->count; i++) {
            oracle_learn(oracle, cover_cube(primes, i), output);
        }
    }
    if (join_outputs(chart, witness, false, terms)) {
        return is_whole ? LISTING_FULL : LISTING_PARTIAL;
    }
    is_whole &= join_outputs(chart, witness, true, terms);
    add_implied_outputs(chart, terms);
    return is_whole ? LISTING_ENOUGH : LISTING_PARTIAL;
}

static void sort_uniquely(Indices *indices) {
    assert(indices->count > 0);
    qsort(indices->items, indices->count, sizeof(uint32_t), compare_indices);
    size_t kept = 1;
    for (size_t i = 1; i < indices->count; i++) {
        if (indices->items[i] != indices->items[kept - 1]) {
            indices->items[kept++] = indices->items[i];
        }
    }
    indices->count = kept;
}

static void add_row(SparseChart *chart, const uint64_t *point, const Cover *terms,
                    PrimeListing listing) {
    const Shape shape = terms->shape;
    ChartOutput *output = &chart->outputs[cube_next_output(shape, point, 0)];
    ChartRow row = {.listing = listing};
    for (size_t i = 0; i < terms->count; i++) {
        VECTOR_PUSH(&row.terms, add_term(chart, cover_cube(terms, i), listing == LISTING_FULL));
    }
    const Indices *others = listing == LISTING_FULL ? &output->nonprime_terms : &output->terms;
    for (size_t i = 0; i < others->count; i++) {
        if (cube_inputs_contain(shape, cover_cube(&chart->terms, others->items[i]), point)) {
            VECTOR_PUSH(&row.terms, others->items[i]);
        }
    }
    budget_spend(chart->oracle->budget, 3 * others->count + 100 * row.terms.count);
    sort_uniquely(&row.terms);
    VECTOR_PUSH(&output->rows, (uint32_t)chart->rows.count);
    if (listing != LISTING_FULL) {
        VECTOR_PUSH(&output->open_rows, (uint32_t)chart->rows.count);
    }
    cover_add_copy(&chart->witnesses, point);
    VECTOR_PUSH(&chart->rows, row);
    chart->row_counts[listing]++;
    chart->entries += row.terms.count;
}

void chart_add_witness(SparseChart *chart, uint64_t *uncovered, uint32_t transition,
                       const uint64_t *fallback) {
    uint64_t *region = NEW_ARRAY(uint64_t, chart->terms.shape.words);
    Cover terms = cover_empty(chart->terms.shape);
    oracle_pick_witness(chart->oracle, uncovered, transition, region);
    const PrimeListing listing =
        chart->all_primes != NULL
            ? look_up_terms(chart, uncovered, &terms)
            : list_terms(chart, (Witness){uncovered, region, transition}, &terms);
    if (listing == LISTING_PARTIAL) {
        oracle_expand(chart->oracle, cover_add_copy(&terms, fallback));
    }
    add_row(chart, uncovered, &terms, listing);
    cover_free(&terms);
    free(region);
}

Matrix chart_matrix(const SparseChart *chart, bool for_bound) {
    Lists rows = {0, NEW_ARRAY(uint32_t, chart->rows.count + 1),
                  NEW_ARRAY(uint32_t, chart->entries)};
    for (size_t i = 0; i < chart->rows.count; i++) {
        const ChartRow *row = &chart->rows.items[i];
        if (!for_bound || row->listing != LISTING_PARTIAL) {
            const uint32_t start = rows.starts[rows.count];
            memcpy(rows.items + start, row->terms.items, row->terms.count * sizeof(uint32_t));
            rows.starts[++rows.count] = start + (uint32_t)row->terms.count;
        }
    }
    assert(for_bound || rows.starts[rows.count] == chart->entries);
    Matrix matrix = matrix_of_rows(rows, (uint32_t)chart->terms.count);
    for (size_t i = 0; i < chart->costs.count; i++) {
        matrix.column[i].cost = chart->costs.items[i];
    }
    budget_spend(chart->oracle->budget, 8 * chart->entries);
    return matrix;
}
