#include "ir/states/move_index.h"

#include "base/bits.h"

static uint64_t *admits_of(const MoveIndex *index, size_t word) {
    return index->admits + 2 * index->width * word;
}

MoveIndex move_index_of(const Automaton *automaton) {
    const size_t width = ports_width(&automaton->inputs);
    MoveIndex index = {automaton, width,
                       NEW_ARRAY(uint64_t, 2 * width * bits_words(automaton->moves.count))};
    for (size_t i = 0; i < automaton->moves.count; i++) {
        move_index_update(&index, &automaton->moves.items[i]);
    }
    return index;
}

void move_index_free(MoveIndex *index) { free(index->admits); }

void move_index_update(MoveIndex *index, const AutomatonMove *move) {
    const size_t place = (size_t)(move - index->automaton->moves.items);
    assert(place < index->automaton->moves.count);
    uint64_t *admits = admits_of(index, place / WORD_BITS);
    for (size_t column = 0; column < index->width; column++) {
        admits[2 * column] |= (uint64_t)(move->inputs[column] != '1') << place % WORD_BITS;
        admits[2 * column + 1] |= (uint64_t)(move->inputs[column] != '0') << place % WORD_BITS;
    }
}

void move_index_find(const MoveIndex *index, uint32_t state, const char *pattern,
                     MoveList *meeting) {
    const uint32_t end = index->automaton->starts.items[state + 1];
    meeting->count = 0;
    for (uint32_t place = index->automaton->starts.items[state]; place < end;) {
        const uint32_t base = place - place % WORD_BITS;
        const uint32_t count = MIN(end - base, WORD_BITS);
        const uint64_t *admits = admits_of(index, base / WORD_BITS);
        uint64_t left = word_low_mask(count) & ~word_low_mask(place - base);
        for (size_t column = 0; left != 0 && column < index->width; column++) {
            if (pattern[column] != '-') {
                left &= admits[2 * column + (pattern[column] == '1')];
            }
        }
        for (; left != 0; left &= left - 1) {
            VECTOR_PUSH(meeting, &index->automaton->moves.items[base + word_lowest(left)]);
        }
        place = base + count;
    }
}
