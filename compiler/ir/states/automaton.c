#include "ir/states/automaton.h"

Automaton automaton_like(const Automaton *model) {
    Automaton like = {.inputs = ports_copy(&model->inputs), .outputs = ports_copy(&model->outputs)};
    like.name = model->name == NULL ? NULL : arena_copy(&like.storage, slice_of(model->name));
    return like;
}

void automaton_add_move(Automaton *automaton, AutomatonMove move) {
    assert(strlen(move.inputs) == ports_width(&automaton->inputs));
    assert(strlen(move.outputs) == ports_width(&automaton->outputs));
    move.inputs = arena_copy(&automaton->storage, slice_of(move.inputs));
    move.outputs = arena_copy(&automaton->storage, slice_of(move.outputs));
    VECTOR_PUSH(&automaton->moves, move);
}

void automaton_sort(Automaton *automaton) {
    const size_t count = automaton->moves.count;
    automaton->starts.count = 0;
    VECTOR_RESIZE(&automaton->starts, automaton_size(automaton) + 1);
    uint32_t *starts = automaton->starts.items;
    for (size_t i = 0; i < count; i++) {
        starts[automaton->moves.items[i].from]++;
    }
    for (uint32_t state = 0; state < automaton_size(automaton); state++) {
        starts[state + 1] += starts[state];
    }
    AutomatonMove *added = memory_duplicate(automaton->moves.items, count, sizeof *added);
    for (size_t i = count; i-- > 0;) {
        automaton->moves.items[--starts[added[i].from]] = added[i];
    }
    free(added);
}

void automaton_list_moves(const Automaton *automaton, uint32_t state, MoveList *list) {
    const MoveRange moves = automaton_moves(automaton, state);
    for (size_t i = 0; i < moves.count; i++) {
        VECTOR_PUSH(list, &moves.items[i]);
    }
}

char *pattern_open(Arena *storage, uint32_t width) {
    return memset(ARENA_ARRAY(storage, char, width + 1), '-', width);
}

void moves_merge_outputs(const MoveList *moves, uint32_t width, char *outputs) {
    memset(outputs, '-', width);
    for (size_t i = 0; i < moves->count; i++) {
        for (uint32_t column = 0; column < width; column++) {
            if (moves->items[i]->outputs[column] != '-') {
                outputs[column] = moves->items[i]->outputs[column];
            }
        }
    }
}

typedef struct {
    char piece[LIMIT_AUTOMATON_PORT_BITS + 1];
    size_t width;
    uint32_t pieces;
    InputPieceUser *use;
    void *context;
    bool stops_at_first; // a piece is whole as soon as one move applies throughout it
} InputSplitter;

// The open column of the piece that most moves test, or the width if it needs no more cutting.
static size_t choose_column(const InputSplitter *splitter, const MoveList *moves) {
    uint32_t tests[LIMIT_AUTOMATON_PORT_BITS + 1] = {0};
    size_t best = splitter->width;
    for (size_t i = 0; i < moves->count; i++) {
        bool is_partial = false;
        for (size_t column = 0; column < splitter->width; column++) {
            if (splitter->piece[column] == '-' && moves->items[i]->inputs[column] != '-') {
                is_partial = true;
                best = ++tests[column] > tests[best] ? column : best;
            }
        }
        if (!is_partial && splitter->stops_at_first) {
            return splitter->width;
        }
    }
    return best;
}

// It recurses once for each input at most.
static bool split(InputSplitter *splitter, const MoveList *moves) {
    MoveList meeting = {0};
    for (size_t i = 0; i < moves->count; i++) {
        if (patterns_meet(splitter->piece, moves->items[i]->inputs)) {
            VECTOR_PUSH(&meeting, moves->items[i]);
        }
    }
    const size_t column = choose_column(splitter, &meeting);
    bool goes_on = true;
    if (column == splitter->width) {
        goes_on = ++splitter->pieces <= LIMIT_AUTOMATON_MOVES &&
                  splitter->use(splitter->context, splitter->piece, &meeting);
    } else {
        for (const char *value = "01"; goes_on && *value != '\0'; value++) {
            splitter->piece[column] = *value;
            goes_on = split(splitter, &meeting);
        }
        splitter->piece[column] = '-';
    }
    VECTOR_FREE(&meeting);
    return goes_on;
}

static bool split_within(InputSplitter splitter, const MoveList *moves, const char *within) {
    splitter.width = strlen(within);
    assert(splitter.width <= LIMIT_AUTOMATON_PORT_BITS);
    memcpy(splitter.piece, within, splitter.width);
    return split(&splitter, moves);
}

bool moves_split(const MoveList *moves, const char *within, InputPieceUser *use, void *context) {
    return split_within((InputSplitter){.use = use, .context = context}, moves, within);
}

static bool has_a_move(void *context, const char *piece, const MoveList *moves) {
    (void)context;
    (void)piece;
    return moves->count > 0;
}

bool moves_cover(const MoveList *moves, const char *within) {
    return split_within((InputSplitter){.use = has_a_move, .stops_at_first = true}, moves, within);
}

bool automaton_is_moore(const Automaton *automaton) {
    for (size_t i = 1; i < automaton->moves.count; i++) {
        const AutomatonMove *move = &automaton->moves.items[i];
        if (move[-1].from == move->from && strcmp(move[-1].outputs, move->outputs) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_specified(void *context, const char *piece, const MoveList *moves) {
    (void)piece;
    const uint32_t *width = context;
    char outputs[LIMIT_AUTOMATON_PORT_BITS];
    moves_merge_outputs(moves, *width, outputs);
    bool has_next = false;
    for (size_t i = 0; i < moves->count; i++) {
        has_next |= moves->items[i]->to != ANY_STATE;
    }
    return has_next && memchr(outputs, '-', *width) == NULL;
}

bool automaton_is_complete(const Automaton *automaton) {
    Arena storage = {0};
    MoveList moves = {0};
    const char *all = pattern_open(&storage, ports_width(&automaton->inputs));
    uint32_t width = ports_width(&automaton->outputs);
    bool is_complete = true;
    for (uint32_t state = 0; is_complete && state < automaton_size(automaton); state++) {
        moves.count = 0;
        automaton_list_moves(automaton, state, &moves);
        is_complete = moves_split(&moves, all, is_specified, &width);
    }
    VECTOR_FREE(&moves);
    arena_free(&storage);
    return is_complete;
}

bool *automaton_reachable(const Automaton *automaton) {
    bool *is_reached = NEW_ARRAY(bool, automaton_size(automaton));
    Indices pending = {0};
    is_reached[0] = true;
    VECTOR_PUSH(&pending, 0);
    while (pending.count > 0) {
        const MoveRange moves = automaton_moves(automaton, VECTOR_POP(&pending));
        for (size_t i = 0; i < moves.count; i++) {
            const uint32_t to = moves.items[i].to;
            if (to != ANY_STATE && !is_reached[to]) {
                is_reached[to] = true;
                VECTOR_PUSH(&pending, to);
            }
        }
    }
    VECTOR_FREE(&pending);
    return is_reached;
}

void automaton_free(Automaton *automaton) {
    ports_free(&automaton->inputs);
    ports_free(&automaton->outputs);
    names_free(&automaton->states);
    VECTOR_FREE(&automaton->codes);
    VECTOR_FREE(&automaton->moves);
    VECTOR_FREE(&automaton->starts);
    arena_free(&automaton->storage);
    *automaton = (Automaton){0};
}
