// The schedules, as data. pass.h explains each pass and parameter. A step is roughly a nanosecond.
#include "optimise/search/schedule.h"

#define MILLION UINT64_C(1000000)

static const SeedOptions seeds = {
    .decomposing_steps = 30 * MILLION,
    .least_structured_gates = 14,
    .collapsing_steps_per_gate = 100000,
    .most_collapsing_steps = 100 * MILLION,
    .most_cubes_per_gate = 8,
    .minimising_steps = 400 * MILLION,
    .factoring_steps = 500 * MILLION,
    .most_equation_gates = 24,
};

static const GreedyOptions greedy = {
    .cut_size = 8, .zero_gain_chance = 128, .least_gain_share = 200};

static const WalkOptions walk = {
    .least_cut_size = 6,
    .most_cut_size = 10,
    .zero_gain_chance = 220,
    .uphill_chance = 40,
    .sweeps_per_cycle = 8,
    .patience = 20000,
    .restart_share = 16,
    .most_global_gates = 3000,
    .global_steps = 1500 * MILLION,
};

// After annealing, which has seen all the don't cares but rebuilds no network of XORs as a whole.
static const WalkOptions short_walk = {
    .least_cut_size = 6,
    .most_cut_size = 10,
    .zero_gain_chance = 220,
    .sweeps_per_cycle = 8,
    .patience = 20000,
    .restart_share = 16,
};

static const AnnealOptions anneal = {
    .stages = {{13, 6, 160, .level_percent = 110},
               {22, 2, 115, .level_percent = 110},
               {55, 1, 105, .level_percent = 110, .reduces_first = true},
               {10, 1, 100, .level_percent = 75}},
    .least_sweeps = 10,
    .sweeps_per_copy = 2500,
    .most_copies = 16,
    .heat_per_doubling = 3250,
    .most_heat = 26000,
    .cold_sweeps = 8,
    .last_heat_percent = 3,
    .steps_for_one_word = 70 * MILLION,
};

static const DepthOptions depth = {
    .strides = {4, 10, 2},
    .retry_steps_per_gate = 2 * MILLION,
    .growth_factor = 3,
    .growth_slack = 200,
};

// clang-format off
static const SearchPass area_passes[] = {
    {"shortlist", .on_all = keep_shortlist, .rank_by = OPTIMISE_AREA, .within_percent = 250},
    {"XOR sharing", .on_each = share_xors,
     .steps = {.most = 1500 * MILLION, .per_xor_squared = 1000, .divided = MOST_BY_EFFORT}},
    {"checkpoint", .on_each = save_checkpoint},
    {"greedy reduction", .on_each = reduce_greedily, .greedy = &greedy,
     .steps = {.most = 1500 * MILLION, .divided = AMONG_CANDIDATES}},
    {"SAT sweeping", .on_each = merge_equivalent,
     .steps = {.most = 300 * MILLION, .per_gate = 50000}},
    {"shortlist", .on_all = keep_shortlist, .rank_by = OPTIMISE_AREA, .within_percent = 150,
     .most_candidates = 4},
    {"random search", .on_all = race_random_walks, .walk = &walk, .within_percent = 150,
     .steps = {.most = 1200 * MILLION, .per_gate = 2 * MILLION, .per_gate_squared = 60000,
               .divided = BY_EFFORT}},
    {"regular XORs", .on_each = restore_regular_xors},
    {"depth recovery", .on_each = recover_depth, .cut_size = 8, .most_idle_sweeps = 12,
     .steps = {.most = 300 * MILLION, .per_gate = 500000, .per_gate_squared = 15000,
               .divided = BY_EFFORT}},
    {"flip graph", .on_each = flip_products,
     .steps = {.most = 400 * MILLION, .per_gate_squared = 12000, .divided = BY_EFFORT}},
};

static const SearchPass annealing_passes[] = {
    {"shortlist", .on_all = keep_shortlist, .rank_by = OPTIMISE_AREA, .within_percent = 200,
     .most_candidates = 6, .most_gates = 6000},
    {"XOR sharing", .on_each = share_xors,
     .steps = {.most = 60 * MILLION, .per_xor_squared = 1000, .divided = AMONG_CANDIDATES}},
    {"checkpoint", .on_each = save_checkpoint},
    {"greedy reduction", .on_each = reduce_greedily, .greedy = &greedy,
     .steps = {.most = 30 * MILLION, .divided = AMONG_CANDIDATES}},
    {"annealing", .on_all = race_annealers, .anneal = &anneal, .greedy = &greedy,
     .steps = {.most = 1800 * MILLION, .per_gate = 3300000, .per_gate_squared = 50000,
               .divided = BY_EFFORT}},
    {"shortlist", .on_all = keep_shortlist, .rank_by = OPTIMISE_AREA, .within_percent = 100,
     .most_candidates = 1},
    {"random search", .on_all = race_random_walks, .walk = &short_walk, .within_percent = 100,
     .steps = {.most = 200 * MILLION, .per_xor_squared = 3000, .divided = BY_EFFORT}},
    {"depth recovery", .on_each = recover_depth, .cut_size = 8, .most_idle_sweeps = 12,
     .steps = {.most = 200 * MILLION, .per_gate = 300000, .per_gate_squared = 15000,
               .divided = BY_EFFORT}},
    {"flip graph", .on_each = flip_products,
     .steps = {.most = 400 * MILLION, .per_gate_squared = 12000, .divided = BY_EFFORT}},
};

// Each candidate is made shallow first, and the passes that follow keep to the depth it reached.
static const SearchPass depth_passes[] = {
    {"shortlist", .on_all = keep_shortlist, .rank_by = OPTIMISE_AREA, .within_percent = 400},
    {"balancing", .on_each = reduce_depth, .depth = &depth, .greedy = &greedy,
     .steps = {.most = 1500 * MILLION, .divided = AMONG_CANDIDATES}},
    {"XOR sharing", .on_each = share_xors,
     .steps = {.most = 375 * MILLION, .per_xor_squared = 250, .divided = MOST_BY_EFFORT}},
    {"checkpoint", .on_each = save_checkpoint},
    {"greedy reduction", .on_each = reduce_greedily, .greedy = &greedy,
     .steps = {.most = 1500 * MILLION, .divided = AMONG_CANDIDATES}},
    {"SAT sweeping", .on_each = merge_equivalent,
     .steps = {.most = 300 * MILLION, .per_gate = 50000}},
    {"shortlist", .on_all = keep_shortlist, .rank_by = OPTIMISE_DEPTH, .within_percent = 150,
     .most_candidates = 4},
    {"random search", .on_all = race_random_walks, .walk = &walk, .within_percent = 150,
     .steps = {.most = 1200 * MILLION, .per_gate = 2 * MILLION, .per_gate_squared = 60000,
               .divided = BY_EFFORT}},
    {"balancing", .on_each = reduce_depth, .depth = &depth, .greedy = &greedy,
     .steps = {.most = 375 * MILLION}},
    {"greedy reduction", .on_each = reduce_greedily, .greedy = &greedy,
     .steps = {.most = 375 * MILLION}},
    {"regular XORs", .on_each = restore_regular_xors},
    {"depth recovery", .on_each = recover_depth, .cut_size = 8, .most_idle_sweeps = 12,
     .steps = {.most = 300 * MILLION, .per_gate = 500000, .per_gate_squared = 15000,
               .divided = BY_EFFORT}},
    {"even depth", .on_each = round_depth_to_luts,
     .steps = {.most = 375 * MILLION, .per_xor_squared = 250, .divided = MOST_BY_EFFORT}},
};
// clang-format on

// A handful of gates needs no annealing, and thousands get too few moves each.
static const TablePasses annealing = {annealing_passes, COUNT_OF(annealing_passes),
                                      .least_gates = 24, .most_gates = 6000};

const Schedule area_schedule = {OPTIMISE_AREA, &seeds, area_passes, COUNT_OF(area_passes),
                                .for_tables = &annealing};
const Schedule area_within_depth_schedule = {.goal = OPTIMISE_AREA,
                                             .seeds = &seeds,
                                             .passes = area_passes,
                                             .pass_count = COUNT_OF(area_passes),
                                             .for_tables = &annealing,
                                             .keeps_depth = true};
const Schedule depth_schedule = {OPTIMISE_DEPTH, &seeds, depth_passes, COUNT_OF(depth_passes),
                                 .for_tables = NULL};
