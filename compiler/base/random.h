// Seeded random numbers and hashes that are the same on every machine (SplitMix64).
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; // any value will do as a seed
} Random;

// A bijection in which every input bit affects every output bit.
static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return value ^ value >> 31;
}

static inline uint64_t hash_words(const uint64_t *words, size_t count) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        hash = hash_mix(hash ^ words[i]) + i;
    }
    return hash;
}

static inline uint64_t random_word(Random *random) {
    random->state += 0x9E3779B97F4A7C15;
    return hash_mix(random->state);
}

// A number from 0 to `bound` - 1.
static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_word(random) >> 32) * bound >> 32);
}

static inline void random_shuffle(Random *random, uint32_t *items, uint32_t count) {
    for (uint32_t i = count; i > 1; i--) {
        const uint32_t other = random_below(random, i);
        const uint32_t item = items[other];
        items[other] = items[i - 1];
        items[i - 1] = item;
    }
}

#endif
