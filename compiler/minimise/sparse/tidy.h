// The last touches to a correct cover.
#ifndef MINIMISE_SPARSE_TIDY_H
#define MINIMISE_SPARSE_TIDY_H

#include "minimise/sparse/demands.h"

// Takes each term off the outputs that can do without it and, with `expand`, drops the literals
// that it then does not need. It does as much as the budget of the space allows.
void tidy_cover(Space *space, Demands *demands, bool expand, Cover *cover);

#endif
