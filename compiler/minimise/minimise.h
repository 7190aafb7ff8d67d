// Two-level minimisation. Minimal means fewest terms, then fewest literals.
//
// A solution is a Cover. Its cubes are product terms, or for a complemented output groups of zeros,
// in a fixed order: by their literals, first input first, a plain one before its complement.
#ifndef MINIMISE_MINIMISE_H
#define MINIMISE_MINIMISE_H

#include "base/budget.h"
#include "ir/truth_table.h"

// In the order of --form.
typedef enum { FORM_SOP, FORM_POS } Form;

enum {
    EFFORT_FASTEST = 1,
    EFFORT_USUAL = 5,
    EFFORT_HIGHEST = 9,
    USUAL_MOST_SOLUTIONS = 1000,
};

// A zeroed MinimiseOptions asks for one sum of products at the usual effort, which proves both
// terms and literals for functions of the size that fits a Karnaugh map.
typedef struct {
    Form form;
    uint32_t effort;         // 0 for EFFORT_USUAL
    bool exact;              // go on until the result is proven, within a much larger budget
    bool all;                // list every minimal solution
    uint32_t most_solutions; // where that list is cut short; 0 for USUAL_MOST_SOLUTIONS
    bool hazard_free;        // any two adjacent ones (zeros, for FORM_POS) share a term
} MinimiseOptions;

typedef VECTOR(Cover) Covers;

typedef struct {
    Covers solutions;     // at least one; all have the same numbers of terms and literals
    uint64_t terms;       // of one solution, counting a term once however many outputs it feeds
    uint64_t literals;    // likewise
    uint64_t lower_bound; // no solution has fewer terms
    bool proven;          // `terms` is minimal
    bool literals_proven; // and so is `literals`, for that many terms
    bool complete;        // with `all`: no minimal solution is missing
} Minimum;

// Minimises all the outputs of `function` together, sharing terms. The work is set by the options;
// `budget` caps it and brings interruptions, after which the best solution so far is returned.
// False if the two-level form is too large to find any. The result is not checked here: see
// prove_cover. The caller frees `minimum` either way.
bool minimise_function(const TwoLevel *function, const MinimiseOptions *options, Budget *budget,
                       Minimum *minimum);

// The same for one output of a table. The solutions have one output.
bool minimise_table_output(const TruthTable *table, uint32_t output, const MinimiseOptions *options,
                           Budget *budget, Minimum *minimum);

// Every prime of one output that holds a one (a zero, for FORM_POS), in the order of a solution.
// False if the budget runs out. The caller frees `primes` either way.
bool minimise_primes(const TruthTable *table, uint32_t output, Form form, Budget *budget,
                     Cover *primes);

void minimum_free(Minimum *minimum);

#endif
