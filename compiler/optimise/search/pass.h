// The passes that a schedule is made of, and their parameters. To add one, write a function of one
// of the two types below, declare it here, and give it a line in schedule.c.
#ifndef OPTIMISE_SEARCH_PASS_H
#define OPTIMISE_SEARCH_PASS_H

#include "optimise/rewrite/rewrite.h"
#include "optimise/xor/blocks.h"

typedef struct {
    PassContext *context;
    Rewriter *rewriter;
    Patterns patterns; // every input combination that matters; none if there are too many leaves
    const Xag *written;
    Xags *candidates;
    uint32_t most_levels; // of a candidate for area, or NO_REQUIRED_LEVEL
    Xag regular;          // the source, or a shallower seed that is mostly XORs
    Xag checkpoint;       // the best circuit that save_checkpoint has seen
    bool is_restored;     // the candidate is the checkpoint, whose structure is to be kept
    uint64_t bar_mark;    // where the budget stood when the longest pass began
    uint64_t bar_steps;   // those of that pass; 0 before it
} SearchState;

typedef enum { UNDIVIDED, AMONG_CANDIDATES, BY_EFFORT, MOST_BY_EFFORT } StepDivision;

// The steps that a pass may spend on a circuit: the least of the terms that are not 0, divided by
// the number of candidates or by the effort divisor. MOST_BY_EFFORT divides only `most`.
typedef struct {
    uint64_t most;
    uint64_t per_gate;
    uint64_t per_gate_squared;
    uint64_t per_xor_squared;
    StepDivision divided;
} StepLimit;

typedef struct {
    uint32_t cut_size;
    uint32_t zero_gain_chance; // in 256, from the second round on
    uint32_t least_gain_share; // rounds go on while they save more than one gate in so many
} GreedyOptions;

// Chances are in 256.
typedef struct {
    uint32_t least_cut_size;
    uint32_t most_cut_size;
    uint32_t zero_gain_chance;
    uint32_t uphill_chance; // in the first sweep of each cycle
    uint32_t sweeps_per_cycle;
    uint32_t patience;      // gates visited before a walk that has gained nothing ends
    uint32_t restart_share; // a walk restarts from its best once it is one gate in so many larger
    // The leader gets one sweep with the whole circuit as its window, up to this size.
    uint32_t most_global_gates;
    uint64_t global_steps;
} WalkOptions;

typedef struct {
    uint32_t strides[3]; // one try for each, asking at every step for one level in so many fewer
    uint64_t retry_steps_per_gate; // for the tries after the first
    uint32_t growth_factor;        // a try ends past this many times the gates, plus `growth_slack`
    uint32_t growth_slack;
} DepthOptions;

typedef struct {
    uint32_t percent; // of the steps
    uint32_t most_candidates;
    uint32_t within_percent;
    uint32_t level_percent; // the soft limit, as a share of the levels before annealing
    bool reduces_first;     // greedily
} AnnealStage;

// A sweep is a move at each gate.
typedef struct {
    AnnealStage stages[4];
    uint32_t least_sweeps; // of a walk; a stage takes fewer candidates sooner than give less
    uint32_t
        sweeps_per_copy; // a stage has a walk for each so many, if need be from the same circuit
    uint32_t most_copies;
    // The chance, in 65,536, that a move may add a gate: at first so much for each doubling of a
    // walk's sweeps past `cold_sweeps`, and falling evenly from there to `last_heat_percent` of it.
    uint32_t heat_per_doubling;
    uint32_t most_heat;
    uint32_t cold_sweeps;
    uint32_t last_heat_percent;
    uint64_t steps_for_one_word; // at most, for a table of up to 64 rows
} AnnealOptions;

typedef struct SearchPass SearchPass;
typedef void PassOnEach(SearchState *search, Xag *candidate, const SearchPass *pass);
typedef void PassOnAll(SearchState *search, const SearchPass *pass);

// It has one of the two functions, and the parameters that this function reads.
struct SearchPass {
    const char *name;
    PassOnEach *on_each;
    PassOnAll *on_all;
    StepLimit steps;
    OptimiseGoal rank_by;     // the order in which candidates are kept
    uint32_t most_candidates; // 0 for no limit
    uint32_t within_percent;  // of the gates of the best candidate; a larger one is dropped
    uint32_t most_gates;      // of all candidates, were each as small as the best; 0 for no limit
    uint32_t cut_size;
    uint32_t most_idle_sweeps;
    const GreedyOptions *greedy;
    const WalkOptions *walk;
    const DepthOptions *depth;
    const AnnealOptions *anneal;
};

// Sorts the candidates, and drops those that are too many or too large.
PassOnAll keep_shortlist;

// Rebuilds the XOR networks by Paar's sharing and, with no required level, by Boyar-Peralta search.
PassOnEach share_xors;

// Changes the products of the checkpoint, if that is bilinear and not so large that its regularity
// counts, and takes the result if it is smaller. It comes last, since rewriting would scramble it.
PassOnEach flip_products;

// Rewriting, resubstitution and sharing, in rounds until they gain little.
PassOnEach reduce_greedily;

// SAT sweeping, for circuits too wide for a window to hold the whole.
PassOnEach merge_equivalent;

// Tree balancing and SOP balancing, at the price of more gates.
PassOnEach reduce_depth;

// Random walks that leave one candidate, the worse half being dropped after each round.
PassOnAll race_random_walks;

// Simulated annealing on whole truth tables, in stages. It needs the patterns.
PassOnAll race_annealers;

// Takes back the levels that cost no gate, after a random walk has let the depth drift.
PassOnEach recover_depth;

// For circuits that are mostly XORs, judged by how they will pack into lookup tables.
PassOnEach save_checkpoint;
PassOnEach restore_regular_xors;
PassOnEach round_depth_to_luts;

// What the passes share.

uint64_t pass_steps(const SearchState *search, const SearchPass *pass, const Xag *xag);

// Whether fewer than `steps` have been spent since the budget stood at `mark`.
bool search_has_steps(const SearchState *search, uint64_t mark, uint64_t steps);

bool is_mostly_xors(Cost cost);

// The progress bar fills over the next `steps`.
void search_start_bar(SearchState *search, uint64_t steps);
void search_show_progress(const SearchState *search, uint32_t gates);

// The patterns, if the circuit is small enough to be its own window in every sweep; else NULL.
const Patterns *search_global_patterns(const SearchState *search, const Xag *xag);

// The level that the outputs must keep to while gates are removed.
uint32_t search_required_level(const SearchState *search, const Xag *xag);

void search_rewrite(SearchState *search, Xag *xag, RewriteOptions options);

// Rebuilds blocks, unless that adds gates or misses the required level.
void search_share(SearchState *search, Xag *xag, BlockOptions options);

void search_reduce(SearchState *search, Xag *xag, const GreedyOptions *options, uint32_t level,
                   uint64_t steps);

#endif
