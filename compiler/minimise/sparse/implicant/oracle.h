// Answers whether a cube is an implicant, and expands implicants. It holds either the OFF-set, or
// the ON-set with the don't cares, and never builds the complement. Start with oracle_focus, which
// gathers the few cubes near a given one; oracle_check then looks at those alone.
#ifndef MINIMISE_SPARSE_IMPLICANT_ORACLE_H
#define MINIMISE_SPARSE_IMPLICANT_ORACLE_H

#include "minimise/sparse/implicant/neighbours.h"
#include "minimise/sparse/implicant/tautology.h"

#define NO_INPUT UINT32_MAX

typedef struct {
    Shape shape;
    bool has_off_set;
    Cover cubes;                // the zeros, or else the ones and don't cares
    CubeList *near;             // by output: the cubes that the latest oracle_focus found
    uint64_t *feasible_outputs; // a cube with the outputs that may be 1 at the latest witness
    NeighbourIndex index;
    Cover learnt; // to join `cubes` before the next oracle_focus
    TautologyChecker checker;
    Budget *budget;
} ImplicantOracle;

// The function's `rest` is 0, or it is don't care and its OFF-set is disjoint from its don't cares.
ImplicantOracle oracle_of(const TwoLevel *function, Budget *budget);
void oracle_free(ImplicantOracle *oracle);

// Gathers, for the outputs of `cube`, the cubes at distance 0 or 1 from it.
void oracle_focus(ImplicantOracle *oracle, const uint64_t *cube);

// CUBE_CONTAINED if `cube` is an implicant of `output`. With CUBE_NOT_CONTAINED it is narrowed to a
// part in the OFF-set. It must lie within the cube in focus, or within that with one literal
// flipped.
CubeContainment oracle_check(ImplicantOracle *oracle, uint64_t *cube, uint32_t output);

// Focuses on `term` and checks it for all its outputs. `scratch` has room for a cube.
CubeContainment oracle_check_term(ImplicantOracle *oracle, const uint64_t *term, uint64_t *scratch);

// Lets an implicant of `output` replace the gathered cubes that it contains. Sources often come in
// fragments, and every search is quicker over fewer cubes.
void oracle_learn(ImplicantOracle *oracle, const uint64_t *cube, uint32_t output);

// Espresso's overexpanded cube: `region` keeps the literals of the term that cannot be raised even
// singly, so it contains every prime that contains the term.
void oracle_overexpand(ImplicantOracle *oracle, const uint64_t *term, uint64_t *region);

// Expands the term to a prime for its outputs, raising literals in input order. True if it grew.
bool oracle_expand(ImplicantOracle *oracle, uint64_t *term);

// Narrows a cube of one output's ON-set to a minterm that few primes cover, leaving only
// `transition` free. `region` gets literals of the minterm that every such prime has.
void oracle_pick_witness(ImplicantOracle *oracle, uint64_t *cube, uint32_t transition,
                         uint64_t *region);

#endif
