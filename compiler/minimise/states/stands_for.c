// Checks a reduction by walking the product of the two machines from their starting states. It uses
// neither the implication table nor the classes.
#include "ir/states/move_index.h"
#include "minimise/states/states.h"

typedef struct {
    uint32_t result_size;
    const AutomatonMove *wanted; // of the source
    bool *is_seen;               // by pair: the source's state times result_size, plus the result's
    Indices pending;
} ProductWalk;

static void visit(ProductWalk *walk, uint32_t pair) {
    if (!walk->is_seen[pair]) {
        walk->is_seen[pair] = true;
        VECTOR_PUSH(&walk->pending, pair);
    }
}

static bool follows(void *context, const char *piece, const MoveList *moves) {
    (void)piece;
    ProductWalk *walk = context;
    const AutomatonMove *wanted = walk->wanted;
    for (size_t column = 0; wanted->outputs[column] != '\0'; column++) {
        bool is_given = wanted->outputs[column] == '-';
        for (size_t i = 0; i < moves->count; i++) {
            is_given |= moves->items[i]->outputs[column] == wanted->outputs[column];
        }
        if (!is_given) {
            return false;
        }
    }
    bool has_next = wanted->to == ANY_STATE;
    for (size_t i = 0; wanted->to != ANY_STATE && i < moves->count; i++) {
        if (moves->items[i]->to != ANY_STATE) {
            has_next = true;
            visit(walk, wanted->to * walk->result_size + moves->items[i]->to);
        }
    }
    return has_next;
}

bool automaton_stands_for(const Automaton *result, const Automaton *source) {
    const uint32_t size = automaton_size(result);
    ProductWalk walk = {size, .is_seen = NEW_ARRAY(bool, (size_t)size *automaton_size(source))};
    MoveIndex index = move_index_of(result);
    MoveList offered = {0};
    bool holds = true;
    visit(&walk, 0);
    while (holds && walk.pending.count > 0) {
        const uint32_t pair = VECTOR_POP(&walk.pending);
        const MoveRange wanted = automaton_moves(source, pair / size);
        for (size_t i = 0; holds && i < wanted.count; i++) {
            walk.wanted = &wanted.items[i];
            move_index_find(&index, pair % size, walk.wanted->inputs, &offered);
            holds = moves_split(&offered, walk.wanted->inputs, follows, &walk);
        }
    }
    move_index_free(&index);
    VECTOR_FREE(&offered);
    VECTOR_FREE(&walk.pending);
    free(walk.is_seen);
    return holds;
}
