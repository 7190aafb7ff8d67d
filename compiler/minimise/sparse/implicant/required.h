// What a solution must cover: the cubes of the ON-set and, to be free of static hazards, each pair
// of adjacent ones within a single term. Such pairs are the required cubes of Nowick and Dill,
// "Exact two-level minimization of hazard-free logic with multiple-input changes" (1992), for
// changes of one input. A cube with a transition input stands for all its pairs along that input.
#ifndef MINIMISE_SPARSE_IMPLICANT_REQUIRED_H
#define MINIMISE_SPARSE_IMPLICANT_REQUIRED_H

#include "minimise/sparse/implicant/oracle.h"

typedef struct {
    ImplicantOracle *oracle; // of the same function; its checker and budget serve here too
    Cover cubes;             // each is an implicant
    Indices transitions;     // by cube: the input that changes within its pairs, or NO_INPUT
    NeighbourIndex index;
    const Cover *dont_care;
    Indices *dont_cares; // by output: the places of its cubes
    Cover scratch;
    bool has_transitions;
} RequiredCubes;

// False if there are too many. The caller frees `required` either way.
bool required_cubes_of(const TwoLevel *function, bool hazard_free, ImplicantOracle *oracle,
                       RequiredCubes *required);
void required_cubes_free(RequiredCubes *required);

// The places, from about `start` on, of the cubes whose inputs intersect those of `cube`. They are
// valid until the next call.
const Indices *required_intersecting(RequiredCubes *required, size_t start, const uint64_t *cube);

// Some terms of a cover, less one.
typedef struct {
    const Cover *cover;
    const Indices *places;
    uint32_t skipped; // a place, or UINT32_MAX
} TermList;

// Whether `terms` and the don't cares cover `cube` for `output`, where `cube` is part of a required
// cube with that transition. If not, it is narrowed as by check_containment.
CubeContainment required_check(RequiredCubes *required, TermList terms, uint32_t output,
                               uint32_t transition, uint64_t *cube);

// Whether the others cover all that the skipped term must for `output`. If not, the inputs of
// `part` are some of what they miss.
CubeContainment required_check_term(RequiredCubes *required, TermList others, uint32_t output,
                                    uint64_t *part);

// By output, the places of the cubes that feed it.
Indices *places_by_output(const Cover *cover);
void places_remove(Indices *places, uint32_t place);
void places_free(Indices *places, uint32_t outputs);

#endif
