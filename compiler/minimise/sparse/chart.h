// A prime implicant chart that grows a row at a time. Its rows are the witnesses: some of the
// minterms that must be covered. Its columns are the terms that cover them.
#ifndef MINIMISE_SPARSE_CHART_H
#define MINIMISE_SPARSE_CHART_H

#include "minimise/covering/matrix.h"
#include "minimise/sparse/implicant/local_primes.h"

// How many of the terms that cover a witness are listed.
typedef enum {
    LISTING_FULL,    // every prime
    LISTING_ENOUGH,  // each prime's set of witnesses so far lies in some listed term
    LISTING_PARTIAL, // some terms; such a witness has no part in a lower bound
    LISTING_COUNT,
} PrimeListing;

typedef struct {
    Indices terms; // ascending
    PrimeListing listing;
} ChartRow;

// The rows and columns that belong to one output.
typedef struct {
    Indices rows;
    Indices open_rows; // those that are not LISTING_FULL
    Indices terms;
    Indices nonprime_terms; // those that may not be prime
    Cover primes;           // through the latest witness
} ChartOutput;

typedef struct {
    ImplicantOracle *oracle;
    uint32_t most_primes;
    const Cover *all_primes; // or NULL
    NeighbourIndex prime_index;
    Cover witnesses; // by row
    VECTOR(ChartRow) rows;
    size_t row_counts[LISTING_COUNT];
    size_t entries;
    Cover terms; // by column
    HashTable term_index;
    Indices costs;
    ChartOutput *outputs;
} SparseChart;

// The primes of a witness are picked from `all_primes` if that is not NULL, and otherwise
// generated, up to `most_primes`.
SparseChart chart_new(ImplicantOracle *oracle, const Cover *all_primes, uint32_t most_primes);
void chart_free(SparseChart *chart);

// Narrows `uncovered`, a cube of one output, to a witness, and adds its row and the terms that
// cover it. `fallback` is an implicant that contains the cube, for when not all primes can be
// listed.
void chart_add_witness(SparseChart *chart, uint64_t *uncovered, uint32_t transition,
                       const uint64_t *fallback);

// With every row, or with those that count towards a lower bound.
Matrix chart_matrix(const SparseChart *chart, bool for_bound);

#endif
