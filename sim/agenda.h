// The events to come, each no more than a gate's number: a timing wheel for the near future and a
// heap for the rest. Cancelled events are left in place, for the engine to pass over.
#ifndef SIM_AGENDA_H
#define SIM_AGENDA_H

#include "base/bits.h"
#include "base/vector.h"

#define NEVER UINT64_MAX

typedef struct {
    uint64_t key;
    uint32_t gate;
} HeapEntry;

// The least key, and then the least gate, is first. A zeroed GateHeap is empty.
typedef VECTOR(HeapEntry) GateHeap;

void gate_heap_push(GateHeap *heap, HeapEntry entry);
HeapEntry gate_heap_pop(GateHeap *heap);

typedef struct {
    Indices *buckets; // by tick, round and round
    uint64_t *is_occupied;
    uint32_t bucket_count; // a power of two
    GateHeap distant;
} Agenda;

Agenda agenda_new(uint32_t longest_delay);

static inline void agenda_add(Agenda *agenda, uint64_t now, uint32_t delay, uint32_t gate) {
    if (delay >= agenda->bucket_count) {
        gate_heap_push(&agenda->distant, (HeapEntry){now + delay, gate});
        return;
    }
    const size_t place = (now + delay) & (agenda->bucket_count - 1);
    Indices *bucket = &agenda->buckets[place];
    if (bucket->count == 0) {
        bits_set(agenda->is_occupied, place);
    }
    if (bucket->count == bucket->capacity) {
        VECTOR_RESERVE(bucket, bucket->count + 1);
    }
    bucket->items[bucket->count++] = gate;
}

// The first tick from `now` on that has an event, or NEVER.
uint64_t agenda_next(const Agenda *agenda, uint64_t now);

// Removes the events of that tick. The list is borrowed, until the next event is added.
Indices agenda_take(Agenda *agenda, uint64_t tick);

void agenda_free(Agenda *agenda);

#endif
