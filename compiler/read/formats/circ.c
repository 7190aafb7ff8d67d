// Logisim's circuits: see read/schematic/logisim/.
#include "read/schematic/logisim/logisim.h"

enum { SAMPLED_BYTES = 1 << 12 };

static Match recognise(Slice text) {
    const Slice head = slice_trim((Slice){text.bytes, MIN(text.length, SAMPLED_BYTES)});
    return slice_starts_with(head, "<") && slice_find(head, "<project") != NULL &&
                   slice_find(head, "source=") != NULL
               ? MATCH_CERTAIN
               : MATCH_NONE;
}

const Reader reader_circ = {
    .name = "circ",
    .summary = "a circuit drawn in Logisim 2.7 or Logisim-evolution",
    .extensions = "circ",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_TOP,
    .recognise = recognise,
    .read = logisim_read,
};
