// Finds a move: another way to build the root of a site.
#ifndef OPTIMISE_ANNEAL_MOVE_H
#define OPTIMISE_ANNEAL_MOVE_H

#include "optimise/anneal/site.h"

typedef struct MoveFinder MoveFinder;

// No move takes a path past `hard` levels, nor past `soft` unless it saves a gate. A path that is
// past them already gets no longer.
typedef struct {
    uint32_t soft;
    uint32_t hard;
} LevelLimits;

// For a wiring of so many nodes.
MoveFinder *move_finder_new(uint32_t nodes);
void move_finder_free(MoveFinder *finder);

// Of the chains that it comes upon, a random one among those that leave the fewest gates and are
// then least far past the soft limit. False if none is within the limits and adds at most `slack`
// gates. The work is added to the site's steps.
bool find_move(MoveFinder *finder, MoveSite *site, uint32_t slack, LevelLimits limits,
               Random *random, GateChain *chain);

#endif
