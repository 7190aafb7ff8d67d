// Memory for many small things with one lifetime. A zeroed Arena is empty, what it hands out never
// moves, and the Arena itself may be moved by assignment.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/text.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
} Arena;

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate((arena), (count), sizeof(Type)))
#define ARENA_NEW(arena, Type) ARENA_ARRAY(arena, Type, 1)

// Zeroed, and aligned for pointers and 64-bit words.
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t count, size_t size);

// Both give a NUL-terminated string.
const char *arena_copy(Arena *arena, Slice slice);
const char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

void arena_free(Arena *arena);

#endif
