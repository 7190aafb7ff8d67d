// The implication table of Paull and Unger, "Minimizing the number of states in incompletely
// specified sequential switching functions" (1959).
#include "ir/states/move_index.h"
#include "minimise/states/states.h"

typedef struct {
    MoveIndex index;
    MoveList meeting;
    uint32_t *listed_by; // which pair last listed each, so that none is listed twice
} StateComparer;

static void compare_states(ImplicationTable *table, uint32_t one, uint32_t other,
                           StateComparer *comparer) {
    const Automaton *automaton = table->automaton;
    const uint32_t pair = state_pair(automaton, one, other);
    const MoveRange left = automaton_moves(automaton, one);
    uint32_t *listed_by = comparer->listed_by;
    listed_by[pair] = pair;
    for (size_t i = 0; i < left.count; i++) {
        const AutomatonMove *first = &left.items[i];
        move_index_find(&comparer->index, other, first->inputs, &comparer->meeting);
        for (size_t j = 0; j < comparer->meeting.count; j++) {
            const AutomatonMove *second = comparer->meeting.items[j];
            if (!patterns_meet(first->outputs, second->outputs)) {
                table->passes[pair] = 1;
                VECTOR_FREE(&table->implied[pair]);
                return;
            }
            if (first->to != second->to && first->to != ANY_STATE && second->to != ANY_STATE) {
                const uint32_t next = state_pair(automaton, first->to, second->to);
                if (listed_by[next] != pair) {
                    listed_by[next] = pair;
                    VECTOR_PUSH(&table->implied[pair], next);
                }
            }
        }
    }
}

// Breadth first from the pairs that outputs tell apart, back along the implications.
static void cross_out(ImplicationTable *table, uint32_t pairs) {
    Indices *implying = NEW_ARRAY(Indices, pairs);
    Indices crossed = {0};
    for (uint32_t pair = 0; pair < pairs; pair++) {
        for (size_t i = 0; i < table->implied[pair].count; i++) {
            VECTOR_PUSH(&implying[table->implied[pair].items[i]], pair);
        }
        if (table->passes[pair] != 0) {
            VECTOR_PUSH(&crossed, pair);
        }
    }
    for (size_t i = 0; i < crossed.count; i++) {
        const uint32_t pair = crossed.items[i];
        for (size_t j = 0; j < implying[pair].count; j++) {
            const uint32_t earlier = implying[pair].items[j];
            if (table->passes[earlier] == 0) {
                table->passes[earlier] = table->passes[pair] + 1;
                VECTOR_PUSH(&crossed, earlier);
            }
        }
    }
    for (uint32_t pair = 0; pair < pairs; pair++) {
        VECTOR_FREE(&implying[pair]);
    }
    free(implying);
    VECTOR_FREE(&crossed);
}

ImplicationTable implication_table_of(const Automaton *automaton) {
    const uint32_t size = automaton_size(automaton);
    const uint32_t pairs = size * size;
    ImplicationTable table = {automaton, NEW_ARRAY(uint32_t, pairs), NEW_ARRAY(Indices, pairs)};
    StateComparer comparer = {move_index_of(automaton), .listed_by = NEW_ARRAY(uint32_t, pairs)};
    for (uint32_t one = 0; one < size; one++) {
        for (uint32_t other = one + 1; other < size; other++) {
            compare_states(&table, one, other, &comparer);
        }
    }
    move_index_free(&comparer.index);
    VECTOR_FREE(&comparer.meeting);
    free(comparer.listed_by);
    cross_out(&table, pairs);
    return table;
}

void implication_table_free(ImplicationTable *table) {
    const uint32_t size = automaton_size(table->automaton);
    for (uint32_t pair = 0; pair < size * size; pair++) {
        VECTOR_FREE(&table->implied[pair]);
    }
    free(table->implied);
    free(table->passes);
}
