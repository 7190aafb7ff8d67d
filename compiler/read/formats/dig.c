// A circuit drawn in Digital.
#include "read/schematic/digital/digital.h"

enum { SAMPLED_BYTES = 1 << 12 };

// Logisim's files have circuits too, but within a <project> and each with a name.
static Match recognise(Slice text) {
    const Slice head = slice_trim((Slice){text.bytes, MIN(text.length, SAMPLED_BYTES)});
    return slice_starts_with(head, "<") && slice_find(head, "<circuit>") != NULL ? MATCH_CERTAIN
                                                                                 : MATCH_NONE;
}

const Reader reader_dig = {
    .name = "dig",
    .summary = "a circuit drawn in Digital",
    .extensions = "dig",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_WITH,
    .recognise = recognise,
    .read = read_digital,
};
