// The two moves of annealing. Each looks at random for another way to build the root of an open
// site, and returns false if it finds none.
#ifndef OPTIMISE_LUT_MOVES_H
#define OPTIMISE_LUT_MOVES_H

#include "base/random.h"
#include "optimise/lut/site.h"

// One LUT, in which other divisors take the place of some of the root's inputs.
bool find_resubstitution(LutSite *site, Random *random, LutMove *move);

// The root is merged with LUTs that it reads, and split again in two at another place. Unless
// `may_grow`, one of those has no other user.
bool find_decomposition(LutSite *site, bool may_grow, Random *random, LutMove *move);

#endif
