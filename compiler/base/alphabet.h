#ifndef BASE_ALPHABET_H
#define BASE_ALPHABET_H

#include "base/slice.h"

// Whether every byte of the slice is one of `alphabet`.
static inline bool slice_has_only(Slice slice, const char *alphabet) {
    for (size_t i = 0; i < slice.length; i++) {
        if (slice.bytes[i] == '\0' || strchr(alphabet, slice.bytes[i]) == NULL) {
            return false;
        }
    }
    return true;
}

#endif
