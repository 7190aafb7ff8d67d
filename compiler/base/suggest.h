// "Did you mean ...?": start from the mistyped word, offer each known one, then read `best`.
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/slice.h"

typedef struct {
    Slice typed;
    const char *best; // NULL while nothing is close enough
    uint32_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *known);

#endif
