#include "base/names.h"

#include "base/random.h"

enum { FIRST_SLOT_COUNT = 16, CACHED_SLOT_COUNT = 1 << 15 };

// Open addressing; the stored hash spares most string comparisons, and all rehashing.
struct NameSlot {
    uint32_t hash;
    uint32_t name_plus_one; // 0 in an empty slot
};

static uint32_t hash_name(Slice name) {
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < name.length; i++) {
        hash = (hash ^ (uint8_t)name.bytes[i]) * 0x100000001B3;
    }
    return (uint32_t)hash_mix(hash);
}

// The slot that holds `name`, or the empty one where it belongs.
static NameSlot *find_slot(const Names *names, Slice name, uint32_t hash) {
    for (size_t index = hash;; index++) {
        NameSlot *slot = &names->slots[index & (names->slot_count - 1)];
        if (slot->name_plus_one == 0 ||
            (slot->hash == hash && slice_is(name, names_get(names, slot->name_plus_one - 1)))) {
            return slot;
        }
    }
}

static void grow(Names *names) {
    const size_t count = MAX(2 * names->slot_count, FIRST_SLOT_COUNT);
    NameSlot *slots = NEW_ARRAY(NameSlot, count);
    for (size_t i = 0; i < names->slot_count; i++) {
        if (names->slots[i].name_plus_one != 0) {
            size_t index = names->slots[i].hash & (count - 1);
            while (slots[index].name_plus_one != 0) {
                index = (index + 1) & (count - 1);
            }
            slots[index] = names->slots[i];
        }
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
}

NameId names_add(Names *names, Slice name) {
    if (2 * names->strings.count >= names->slot_count) {
        grow(names);
    }
    const uint32_t hash = hash_name(name);
    NameSlot *slot = find_slot(names, name, hash);
    if (slot->name_plus_one == 0) {
        VECTOR_PUSH(&names->strings, arena_copy(&names->storage, name));
        *slot = (NameSlot){hash, names_count(names)};
    }
    return slot->name_plus_one - 1;
}

static bool has_numbered(const Names *names, Text *candidate, size_t stem, uint64_t number) {
    text_truncate(candidate, stem);
    text_add_unsigned(candidate, number);
    return names_find(names, text_slice(candidate)) != NO_NAME;
}

NameId names_add_fresh(Names *names, Slice wanted) {
    if (names_find(names, wanted) == NO_NAME) {
        return names_add(names, wanted);
    }
    Text candidate = {0};
    text_printf(&candidate, "%.*s_", SLICE_PRINTF(wanted));
    const size_t stem = candidate.length;
    // Doubling, then bisection, keeps many requests for one name from taking quadratic time.
    uint64_t taken = 1;
    uint64_t unused = 2;
    for (; has_numbered(names, &candidate, stem, unused); unused *= 2) {
        taken = unused;
    }
    while (unused - taken > 1) {
        const uint64_t middle = (taken + unused) / 2;
        *(has_numbered(names, &candidate, stem, middle) ? &taken : &unused) = middle;
    }
    text_truncate(&candidate, stem);
    text_add_unsigned(&candidate, unused);
    const NameId name = names_add(names, text_slice(&candidate));
    text_free(&candidate);
    return name;
}

NameId names_find(const Names *names, Slice name) {
    return names->slot_count == 0 ? NO_NAME
                                  : find_slot(names, name, hash_name(name))->name_plus_one - 1;
}

void names_prefetch(const Names *names, Slice name) {
    if (names->slot_count > CACHED_SLOT_COUNT) {
        __builtin_prefetch(&names->slots[hash_name(name) & (names->slot_count - 1)]);
    }
}

void names_free(Names *names) {
    VECTOR_FREE(&names->strings);
    free(names->slots);
    arena_free(&names->storage);
    *names = (Names){0};
}
