// Recognises KISS2, alone or as the whole of a BLIF model. read/machine/ reads it.
#include "read/machine/machine.h"

enum { LINES_LOOKED_AT = 200 };

// A PLA has the same first lines, but no .s or .r, and no names of states in its rows.
static Match recognise(Slice text) {
    bool has_counts = false;
    bool has_states = false;
    size_t lines = 0;
    for (Slice line; lines++ < LINES_LOOKED_AT && slice_next_line(&text, &line);) {
        Slice words[5];
        size_t count = 0;
        while (count < COUNT_OF(words) && slice_next_word(&line, &words[count]) &&
               words[count].bytes[0] != '#') {
            count++;
        }
        if (count > 0 && words[0].bytes[0] == '.') {
            if (slice_is_among(words[0], ".mv .names .latch .subckt .symbolic")) {
                return MATCH_NONE;
            }
            has_counts |= slice_is(words[0], ".i");
            has_states |= slice_is_among(words[0], ".s .r .start_kiss");
        } else if (count > 0) {
            const bool is_transition = count >= 3 && slice_has_only(words[0], "01-") &&
                                       ascii_is_letter(words[1].bytes[0]) &&
                                       !slice_has_only(words[1], "01-xX");
            return has_counts && (has_states || is_transition) ? MATCH_DECLARED : MATCH_NONE;
        }
    }
    return MATCH_NONE;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    return read_machine_design(kiss_read, "kiss", source, options, design, diagnostics);
}

const Reader reader_kiss = {
    .name = "kiss",
    .summary = "a state machine in KISS2",
    .extensions = "kiss kiss2",
    .extension_match = MATCH_FALLBACK,
    .options = TAKES_CODES,
    .recognise = recognise,
    .read = read,
};
