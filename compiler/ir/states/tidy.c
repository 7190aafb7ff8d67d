// Widens and drops the moves of a machine, as Espresso's expand and irredundant do to cubes.
#include "ir/states/move_index.h"

typedef struct {
    Automaton *automaton;
    MoveIndex index;
    MoveList alike;
} MoveTidier;

// Whether moves that do what `move` does, and have not been dropped, apply throughout `pattern`.
static bool is_covered(MoveTidier *tidier, const AutomatonMove *move, const char *pattern) {
    MoveList *alike = &tidier->alike;
    move_index_find(&tidier->index, move->from, pattern, alike);
    size_t kept = 0;
    for (size_t i = 0; i < alike->count; i++) {
        const AutomatonMove *other = alike->items[kept] = alike->items[i];
        kept += other->inputs != NULL && other->to == move->to &&
                strcmp(other->outputs, move->outputs) == 0;
    }
    alike->count = kept;
    return moves_cover(alike, pattern);
}

static void widen(MoveTidier *tidier, AutomatonMove *move) {
    char wider[LIMIT_AUTOMATON_PORT_BITS + 1];
    memcpy(wider, move->inputs, tidier->index.width + 1);
    for (size_t column = 0; column < tidier->index.width; column++) {
        if (wider[column] != '-') {
            wider[column] = '-';
            if (!is_covered(tidier, move, wider)) {
                wider[column] = move->inputs[column];
            }
        }
    }
    move->inputs = arena_copy(&tidier->automaton->storage, slice_of(wider));
    move_index_update(&tidier->index, move);
}

static void tidy_once(Automaton *automaton, bool widens) {
    MoveTidier tidier = {automaton, .index = move_index_of(automaton)};
    assert(tidier.index.width <= LIMIT_AUTOMATON_PORT_BITS);
    for (size_t i = 0; i < automaton->moves.count; i++) {
        AutomatonMove *move = &automaton->moves.items[i];
        const char *inputs = move->inputs;
        move->inputs = NULL; // dropped, unless the others do not cover it
        if (!is_covered(&tidier, move, inputs)) {
            move->inputs = inputs;
            if (widens) {
                widen(&tidier, move);
            }
        }
    }
    move_index_free(&tidier.index);
    VECTOR_FREE(&tidier.alike);
    size_t kept = 0;
    for (size_t i = 0; i < automaton->moves.count; i++) {
        automaton->moves.items[kept] = automaton->moves.items[i];
        kept += automaton->moves.items[i].inputs != NULL;
    }
    automaton->moves.count = kept;
    automaton_sort(automaton);
}

// The first round widens what it cannot drop, which may let the second drop more.
void automaton_tidy(Automaton *automaton) {
    tidy_once(automaton, true);
    tidy_once(automaton, false);
}
