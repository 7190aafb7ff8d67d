#include "optimise/lut/anneal.h"

#include "optimise/lut/moves.h"

enum {
    STEPS_PER_SLICE = 20000000,
    LEAST_SLICES = 8,
    STEPS_PER_MOVE = 600,
    MOVES_PER_SITE = 4,
    DECOMPOSING_PERCENT = 40, // of the moves
    FIRST_HEAT = 6,
    LAST_HEAT = 1,
    GROWTH_ENERGY = LUT_ENERGY - 12, // about the least that a move adds if it adds a LUT
    COPYING_SHARE = 256,
};

bool lut_network_is_better(const LutNetwork *left, const LutNetwork *right) {
    return lut_count(left) != lut_count(right) ? lut_count(left) < lut_count(right)
                                               : lut_network_depth(left) < lut_network_depth(right);
}

// The energy that a move may add. It exceeds each further `heat` with half the chance.
static uint32_t draw_allowance(uint32_t heat, Random *random) {
    return heat * word_lowest(random_word(random) | word_bit(WORD_BITS - 1)) +
           random_below(random, heat);
}

// Opening a site costs more than a move, so several are tried there until one is found.
static void make_move(LutSite *site, uint32_t heat, Random *random) {
    lut_site_open(site, random_below(random, (uint32_t)site->order.count));
    for (uint32_t i = 0; i < MOVES_PER_SITE; i++) {
        const uint32_t allowance = draw_allowance(heat, random);
        LutMove move;
        site->steps += STEPS_PER_MOVE;
        if (random_below(random, 100) < DECOMPOSING_PERCENT
                ? find_decomposition(site, allowance >= GROWTH_ENERGY, random, &move)
                : find_resubstitution(site, random, &move)) {
            lut_site_try(site, &move, allowance);
            return;
        }
    }
}

static void keep_unless_worse(const LutAnnealer *annealer) {
    LutNetwork present = lut_site_network(&annealer->site);
    const bool is_worse = lut_network_is_better(annealer->best, &present);
    lut_network_free(is_worse ? &present : annealer->best);
    *annealer->best = is_worse ? *annealer->best : present;
}

LutAnnealer lut_annealer_new(LutNetwork *network, const RowTables *rows, uint32_t lut_size,
                             uint64_t seed, uint64_t steps) {
    const uint64_t slices = MAX(LEAST_SLICES, steps / STEPS_PER_SLICE);
    return (LutAnnealer){.best = network,
                         .site = lut_site_new(network, lut_size, rows),
                         .random = {seed},
                         .slices = slices,
                         .slice_steps = steps / slices};
}

void lut_annealer_free(LutAnnealer *annealer) { lut_site_free(&annealer->site); }

bool lut_annealer_walk(LutAnnealer *annealer) {
    LutSite *site = &annealer->site;
    const uint64_t left = annealer->slices - annealer->slices_done;
    if (left == 0 || site->order.count < 2) {
        return false;
    }
    const uint32_t heat =
        (uint32_t)(LAST_HEAT + (FIRST_HEAT - LAST_HEAT) * left / annealer->slices);
    uint32_t fewest = lut_count(annealer->best);
    for (site->steps = 0; site->steps < annealer->slice_steps && site->order.count > 0;) {
        make_move(site, heat, &annealer->random);
        // Copying a large network at every gain would cost more than the moves do.
        if (site->order.count + fewest / COPYING_SHARE < fewest) {
            keep_unless_worse(annealer);
            fewest = lut_count(annealer->best);
        }
    }
    if (site->order.count <= fewest) {
        keep_unless_worse(annealer);
    }
    annealer->slices_done++;
    return true;
}
