// Sprague-Grundy values (Sprague 1935; Grundy, "Mathematics and Games", 1939), by depth-first
// search: a position's value is the mex of the values that its moves reach.
#include "games/solve/graph.h"

enum { MOST_POSITIONS_SHOWN = 20 };

#define UNSOLVED UINT32_MAX
#define ON_PATH (UINT32_MAX - 1)

typedef struct {
    NameId position;
    uint32_t next_move;
} PositionVisit;

typedef struct {
    GameGraph *graph;
    VECTOR(PositionVisit) path;
    uint32_t *seen_by; // by value: the latest position, plus 1, that has a move to that value
} GrundySolver;

Status game_graph_of_subtraction(const Indices *amounts, uint32_t size, GameGraph *graph,
                                 Diagnostics *diagnostics) {
    uint64_t moves = 0;
    for (size_t i = 0; i < amounts->count; i++) {
        moves += amounts->items[i] <= size ? (uint64_t)size - amounts->items[i] + 1 : 0;
    }
    if (size >= LIMIT_GAME_POSITIONS || moves > LIMIT_GAME_MOVES) {
        return report_limit(diagnostics, NOWHERE,
                            "the game has more than %d positions or %d moves, the limit",
                            LIMIT_GAME_POSITIONS, LIMIT_GAME_MOVES);
    }
    Text name = {0};
    for (uint32_t left = 0; left <= size; left++) {
        text_truncate(&name, 0);
        text_add_unsigned(&name, left);
        names_add(&graph->positions, text_slice(&name));
        VECTOR_PUSH(&graph->first_move, (uint32_t)graph->moves.count);
        for (size_t i = 0; i < amounts->count; i++) {
            if (amounts->items[i] <= left) {
                VECTOR_PUSH(&graph->moves, left - amounts->items[i]);
            }
        }
    }
    VECTOR_PUSH(&graph->first_move, (uint32_t)graph->moves.count);
    text_free(&name);
    return STATUS_OK;
}

static Status report_cycle(const GrundySolver *solver, NameId start, Diagnostics *diagnostics) {
    const Names *positions = &solver->graph->positions;
    size_t first = solver->path.count - 1;
    while (solver->path.items[first].position != start) {
        first--;
    }
    const size_t length = solver->path.count - first;
    Text cycle = {0};
    for (size_t i = 0; i < MIN(length, MOST_POSITIONS_SHOWN); i++) {
        text_printf(&cycle, "%s -> ", names_get(positions, solver->path.items[first + i].position));
    }
    if (length > MOST_POSITIONS_SHOWN) {
        text_printf(&cycle, "(%zu more) -> ", length - MOST_POSITIONS_SHOWN);
    }
    report_error(diagnostics, NOWHERE, "the game has a cycle: %s%s", text_string(&cycle),
                 names_get(positions, start));
    report_hint(diagnostics, "only a game that always ends has Grundy values");
    text_free(&cycle);
    return STATUS_BAD_INPUT;
}

// The least value that no move reaches.
static uint32_t minimum_excluded(GrundySolver *solver, NameId position) {
    const GameGraph *graph = solver->graph;
    for (uint32_t i = graph->first_move.items[position]; i < graph->first_move.items[position + 1];
         i++) {
        solver->seen_by[graph->values.items[graph->moves.items[i]]] = position + 1;
    }
    uint32_t value = 0;
    while (solver->seen_by[value] == position + 1) {
        value++;
    }
    return value;
}

static void enter(GrundySolver *solver, NameId position) {
    solver->graph->values.items[position] = ON_PATH;
    VECTOR_PUSH(&solver->path,
                (PositionVisit){position, solver->graph->first_move.items[position]});
}

static Status solve_from(GrundySolver *solver, NameId start, Diagnostics *diagnostics) {
    GameGraph *graph = solver->graph;
    for (enter(solver, start); solver->path.count > 0;) {
        PositionVisit *visit = &VECTOR_LAST(&solver->path);
        if (visit->next_move == graph->first_move.items[visit->position + 1]) {
            graph->values.items[visit->position] = minimum_excluded(solver, visit->position);
            solver->path.count--;
            continue;
        }
        const NameId next = graph->moves.items[visit->next_move++];
        if (graph->values.items[next] == ON_PATH) {
            return report_cycle(solver, next, diagnostics);
        }
        if (graph->values.items[next] == UNSOLVED) {
            enter(solver, next);
        }
    }
    return STATUS_OK;
}

Status game_graph_solve(GameGraph *graph, Diagnostics *diagnostics) {
    const uint32_t count = names_count(&graph->positions);
    assert(graph->first_move.count == (size_t)count + 1);
    GrundySolver solver = {.graph = graph, .seen_by = NEW_ARRAY(uint32_t, (size_t)count + 1)};
    VECTOR_RESIZE(&graph->values, count);
    memset(graph->values.items, 0xFF, count * sizeof(uint32_t));
    Status status = STATUS_OK;
    for (NameId position = 0; status == STATUS_OK && position < count; position++) {
        if (graph->values.items[position] == UNSOLVED) {
            status = solve_from(&solver, position, diagnostics);
        }
    }
    VECTOR_FREE(&solver.path);
    free(solver.seen_by);
    return status;
}

NameId game_graph_best_move(const GameGraph *graph, NameId position) {
    const uint32_t first = graph->first_move.items[position];
    const uint32_t end = graph->first_move.items[position + 1];
    for (uint32_t i = first; i < end; i++) {
        if (graph->values.items[graph->moves.items[i]] == 0) {
            return graph->moves.items[i];
        }
    }
    return first == end ? position : graph->moves.items[first];
}

void game_graph_free(GameGraph *graph) {
    names_free(&graph->positions);
    VECTOR_FREE(&graph->first_move);
    VECTOR_FREE(&graph->moves);
    VECTOR_FREE(&graph->values);
}
