// Finds the moves of a state that share an input with a pattern. It tries 64 moves at a time, since
// a state may have thousands and each of them is asked about.
#ifndef IR_STATES_MOVE_INDEX_H
#define IR_STATES_MOVE_INDEX_H

#include "ir/states/automaton.h"

// It lasts while the moves of its automaton, which is sorted, stay in their places.
typedef struct {
    const Automaton *automaton;
    size_t width;     // of the inputs
    uint64_t *admits; // by 64 moves, input and value: those that apply at that value
} MoveIndex;

MoveIndex move_index_of(const Automaton *automaton);
void move_index_free(MoveIndex *index);

// Call it when a move's inputs have been made wider.
void move_index_update(MoveIndex *index, const AutomatonMove *move);

// Replaces the contents of `meeting`, in the order of the moves.
void move_index_find(const MoveIndex *index, uint32_t state, const char *pattern,
                     MoveList *meeting);

#endif
