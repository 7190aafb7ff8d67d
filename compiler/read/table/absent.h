// The combinations of inputs that no row of a table gives.
#ifndef READ_TABLE_ABSENT_H
#define READ_TABLE_ABSENT_H

#include "ir/partition.h"

typedef enum { ABSENT_ALL_FOUND, ABSENT_MORE_LEFT, ABSENT_UNDECIDED } AbsentSearch;

// Adds to `absent` disjoint cubes that together hold every point of `space` that lies in none of
// `rows`, stopping once it has `most`. They take the outputs of `space`; those of `rows` count for
// nothing. `steps` is spent on the search.
AbsentSearch find_absent(const Cubes *rows, const uint64_t *space, size_t most, uint64_t *steps,
                         Cover *absent);

#endif
