// The table is turned into its Reed-Muller form, an XOR of products, which Horner's rule evaluates
// with one AND and one XOR for each coefficient.
#include "optimise/lut/simulate.h"

#include "base/simd.h"

enum { SMALL_LUT = 4 };

// `size` is a constant, so that the loops are unrolled.
KERNEL void simulate_sized(uint64_t coefficients, uint32_t size, const uint64_t *const *inputs,
                           uint32_t words, uint64_t *result) {
    const uint32_t rows = 1U << size;
    Lanes filled[1 << MOST_LUT_INPUTS];
    for (uint32_t i = 0; i < rows; i++) {
        filled[i] = (Lanes){0} - (coefficients >> i & 1);
    }
    for (uint32_t word = 0; word < words; word += LANES_WORDS) {
        Lanes pending[MOST_LUT_INPUTS + 1] = {0}; // by input, the part of the sum that lacks it
#pragma GCC unroll 64
        for (uint32_t i = 0; i < rows; i++) {
            const uint32_t low_ones = word_lowest(~(uint64_t)i);
            Lanes sum = filled[i];
#pragma GCC unroll 6
            for (uint32_t input = 0; input < low_ones; input++) {
                sum = pending[input] ^ (sum & *(const Lanes *)(inputs[input] + word));
            }
            pending[low_ones] = sum;
        }
        *(Lanes *)(result + word) = pending[size];
    }
}

KERNEL void simulate(const Lut *lut, const uint64_t *const *inputs, uint32_t words,
                     uint64_t *result) {
    uint64_t coefficients = lut->table;
    for (uint32_t input = 0; input < MOST_LUT_INPUTS; input++) {
        coefficients ^= (coefficients & ~word_counting(0, input)) << (1U << input);
    }
    if (lut->size <= SMALL_LUT) {
        simulate_sized(coefficients, SMALL_LUT, inputs, words, result);
    } else {
        simulate_sized(coefficients, MOST_LUT_INPUTS, inputs, words, result);
    }
}

FOR_AVX2 static void simulate_with_avx2(const Lut *lut, const uint64_t *const *inputs,
                                        uint32_t words, uint64_t *result) {
    simulate(lut, inputs, words, result);
}

uint64_t lut_simulate(const Lut *lut, const uint64_t *const *inputs, uint32_t words,
                      uint64_t *result) {
    if (processor_has_avx2()) {
        simulate_with_avx2(lut, inputs, words, result);
    } else {
        simulate(lut, inputs, words, result);
    }
    return (lut->size <= SMALL_LUT ? 2U : 6U) * (uint64_t)(words + 16);
}
