// Randomised resubstitution. rewrite/resubstitute.c looks for the one best answer in a window; a
// walk needs any answer, often and cheaply, so this guesses the top gates of a chain and then lists
// the last gates that would complete it. A guess that the rest does not need adds a redundant wire,
// which may make another wire redundant, as in transduction (Muroga, Kambayashi, Lai and Culliney,
// "The transduction method", IEEE Transactions on Computers, 1989).
//
// A goal is the rows that must be 0 and those that must be 1. A literal that is 0 in all rows of
// one side is unate there, and can enter an OR that covers the other side. Every test tries a few
// well-filled words, the probes, before whole tables.
#include "optimise/anneal/move.h"

enum {
    PROBES = 2,
    MOST_LEADING_LITERALS = 6, // tried as the larger operand of an OR
    MOST_XOR_CHECKS = 12,
    GUESSED_CHAINS = 2,  // in one move
    XOR_PERCENT = 35,    // of the guessed gates
    UPWARD_PERCENT = 40, // of the paths to a nearby divisor
    NO_SIDE = 2,
    STEPS_PER_GOAL = 100,
    STEPS_PER_PROBE = 2,
    STEPS_PER_HASH = 5,
    STEPS_PER_CHECK = 12,
    WORDS_PER_STEP = 4,
};

typedef struct {
    uint64_t *rows;
    uint32_t probes[PROBES];
    bool is_empty;
    Edge *unate;
    uint32_t unate_count;
} GoalSide;

typedef struct {
    GoalSide sides[2];
} MoveGoal;

struct MoveFinder {
    MoveGoal goals[MOST_CHAIN_GATES]; // of each gate of the chain
    SignalTables rows;                // of their sides
    uint64_t *signatures;             // by place among the divisors
    uint32_t *slots;                  // such places, by signature; stale ones do no harm
    Edge *leading;
    uint32_t *nearby;
    // Of the search in progress:
    MoveSite *site;
    LevelLimits limits;
    Random *random;
    GateChain guess;
    GateChain best;
    uint32_t best_cost;
    uint32_t best_path; // the longest through the root, or the soft limit if that is more
    uint32_t ties;
};

MoveFinder *move_finder_new(uint32_t nodes) {
    MoveFinder *finder = NEW(MoveFinder);
    for (size_t i = 0; i < 2 * (size_t)MOST_CHAIN_GATES; i++) {
        finder->goals[i / 2].sides[i % 2].unate = NEW_ARRAY(Edge, nodes);
    }
    finder->signatures = NEW_ARRAY(uint64_t, nodes);
    finder->slots = NEW_ARRAY(uint32_t, (size_t)4 << word_width(nodes));
    finder->leading = NEW_ARRAY(Edge, nodes);
    finder->nearby = NEW_ARRAY(uint32_t, nodes);
    return finder;
}

void move_finder_free(MoveFinder *finder) {
    for (size_t i = 0; i < 2 * (size_t)MOST_CHAIN_GATES; i++) {
        free(finder->goals[i / 2].sides[i % 2].unate);
    }
    signals_free(&finder->rows);
    free(finder->signatures);
    free(finder->slots);
    free(finder->leading);
    free(finder->nearby);
    free(finder);
}

KERNEL const uint64_t *table_of(const MoveFinder *finder, Edge edge) {
    return signal_table(&finder->site->values, edge >> 1);
}

KERNEL uint64_t word_of(const MoveFinder *finder, Edge edge, uint32_t word) {
    return table_of(finder, edge)[word] ^ edge_flip(edge);
}

// Whether the AND of two literals is 0 in all of `rows`.
KERNEL bool avoids(MoveFinder *finder, Edge left, Edge right, const uint64_t *rows) {
    const uint64_t *first = table_of(finder, left);
    const uint64_t *second = table_of(finder, right);
    const uint32_t words = finder->rows.words;
    Lanes hits = {0};
    uint32_t word = 0;
    do {
        const uint32_t end = MIN(words, word + 4 * LANES_WORDS);
        for (; word < end; word += LANES_WORDS) {
            hits |= (*(const Lanes *)(first + word) ^ edge_flip(left)) &
                    (*(const Lanes *)(second + word) ^ edge_flip(right)) &
                    *(const Lanes *)(rows + word);
        }
    } while (word < words && !lanes_any(&hits));
    finder->site->steps += STEPS_PER_CHECK + word / WORDS_PER_STEP;
    return !lanes_any(&hits);
}

// The fullest word of each half of the rows, or of the only half that has any.
KERNEL void choose_probes(GoalSide *side, uint32_t words) {
    uint32_t fullest[PROBES] = {0};
    for (uint32_t word = 0; word < words; word += PROBES) {
        for (uint32_t i = 0; i < PROBES; i++) {
            const uint32_t rank = word_count_ones(side->rows[word + i]) << 16 | (word + i);
            fullest[i] = MAX(fullest[i], rank);
        }
    }
    side->probes[0] = MAX(fullest[0], fullest[1]) & UINT16_MAX;
    side->probes[1] = MIN(fullest[0], fullest[1]) & UINT16_MAX;
    side->is_empty = side->rows[side->probes[0]] == 0;
}

KERNEL void list_unate(MoveFinder *finder, GoalSide *side) {
    const uint32_t *divisors = finder->site->divisors.items;
    const size_t divisor_count = finder->site->divisors.count;
    const uint64_t *first = finder->site->values.first + side->probes[0];
    const uint64_t *second = finder->site->values.first + side->probes[1];
    const size_t stride = finder->site->values.stride;
    const uint64_t masks[PROBES] = {side->rows[side->probes[0]], side->rows[side->probes[1]]};
    const uint32_t pivot = word_lowest(masks[0]);
    Edge *unate = side->unate;
    uint32_t count = 0;
    for (size_t i = 0; i < divisor_count; i++) {
        const size_t offset = divisors[i] * stride;
        const uint32_t is_inverted = first[offset] >> pivot & 1;
        const uint64_t flip = edge_flip(is_inverted);
        unate[count] = 2 * divisors[i] + is_inverted;
        count += (((first[offset] ^ flip) & masks[0]) | ((second[offset] ^ flip) & masks[1])) == 0;
    }
    side->unate_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Edge literal = unate[i];
        unate[side->unate_count] = literal;
        side->unate_count += avoids(finder, literal, literal, side->rows);
    }
    finder->site->steps += STEPS_PER_PROBE * divisor_count;
}

KERNEL bool has_operands(WiredGate gate, Edge left, Edge right) {
    const uint32_t first = gate.operands[0] >> 1;
    const uint32_t second = gate.operands[1] >> 1;
    return (first == left >> 1 && second == right >> 1) ||
           (first == right >> 1 && second == left >> 1);
}

// Whether a last gate would only rebuild the root, or the operand of it that stands there now.
static bool is_present(const MoveFinder *finder, uint32_t depth, WiredGate last) {
    const GateWiring *wiring = &finder->site->wiring;
    const WiredGate root = wiring->gates[finder->site->root];
    if (depth == 0) {
        return root.is_xor == last.is_xor && has_operands(root, last.operands[0], last.operands[1]);
    }
    for (size_t side = 0; side < 2; side++) {
        const WiredGate inner = wiring->gates[edge_node(root.operands[side])];
        if (inner.is_xor == last.is_xor &&
            has_operands(inner, last.operands[0], last.operands[1])) {
            return true;
        }
    }
    return false;
}

static void offer_guess(MoveFinder *finder, uint64_t kept) {
    const uint32_t cost = finder->guess.count + (kept == 0 ? 0 : word_count_ones(kept));
    if (cost > finder->best_cost) {
        return;
    }
    const MoveSite *site = finder->site;
    const uint32_t path = MAX(site_path_with(site, &finder->guess), finder->limits.soft);
    const uint32_t limit = cost < site->cone.count ? finder->limits.hard : finder->limits.soft;
    if (path > MAX(limit, site->levels[site->root] + site->height) ||
        (cost == finder->best_cost && path > finder->best_path)) {
        return;
    }
    finder->ties = cost < finder->best_cost || path < finder->best_path ? 1 : finder->ties + 1;
    finder->best_path = path;
    finder->best_cost = cost;
    if (random_below(finder->random, finder->ties) == 0) {
        finder->best = finder->guess;
    }
}

static void offer_gate(MoveFinder *finder, uint32_t depth, WiredGate last) {
    if (is_present(finder, depth, last)) {
        return;
    }
    finder->guess.count = depth + 1;
    finder->guess.gates[depth] = last;
    uint64_t kept = finder->site->kept[edge_node(last.operands[1])];
    for (uint32_t i = 0; i <= depth; i++) {
        kept |= finder->site->kept[edge_node(finder->guess.gates[i].operands[0])];
    }
    offer_guess(finder, kept);
}

static void offer_edge(MoveFinder *finder, Edge edge) {
    finder->guess.count = 0;
    finder->guess.edge = edge;
    offer_guess(finder, finder->site->kept[edge_node(edge)]);
}

KERNEL uint32_t probe_coverage(const MoveFinder *finder, Edge literal, const GoalSide *side) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        rows += word_count_ones(word_of(finder, literal, side->probes[i]) &
                                side->rows[side->probes[i]]);
    }
    return rows;
}

// Of two literals that cover a side, one covers at least half of its probes. A literal that covers
// it alone is no operand for a gate: it is dropped, and for the root it is a move.
KERNEL uint32_t list_leading(MoveFinder *finder, uint32_t depth, uint32_t value) {
    GoalSide *avoided = &finder->goals[depth].sides[value];
    const GoalSide *covered = &finder->goals[depth].sides[1 - value];
    const uint32_t all = probe_coverage(finder, EDGE_TRUE, covered);
    uint32_t count = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < avoided->unate_count; i++) {
        const Edge literal = avoided->unate[i];
        const uint32_t rows = probe_coverage(finder, literal, covered);
        if (rows == all && avoids(finder, edge_not(literal), edge_not(literal), covered->rows)) {
            if (depth == 0) {
                offer_edge(finder, edge_not_if(literal, value == 1));
            }
            continue;
        }
        avoided->unate[kept++] = finder->leading[count] = literal;
        count += 2 * rows >= all;
    }
    finder->site->steps += 2 * STEPS_PER_PROBE * avoided->unate_count;
    avoided->unate_count = kept;
    return count;
}

KERNEL void offer_ors(MoveFinder *finder, uint32_t depth, uint32_t value) {
    const GoalSide *avoided = &finder->goals[depth].sides[value];
    const GoalSide *covered = &finder->goals[depth].sides[1 - value];
    const uint32_t *probes = covered->probes;
    const uint32_t count = list_leading(finder, depth, value);
    const uint32_t start = random_below(finder->random, count);
    for (uint32_t i = 0; i < MIN(count, MOST_LEADING_LITERALS); i++) {
        const Edge left = edge_not(finder->leading[(start + i) % count]);
        const uint64_t rest[PROBES] = {word_of(finder, left, probes[0]) & covered->rows[probes[0]],
                                       word_of(finder, left, probes[1]) & covered->rows[probes[1]]};
        for (uint32_t j = 0; j < avoided->unate_count; j++) {
            const Edge right = edge_not(avoided->unate[j]);
            if (((word_of(finder, right, probes[0]) & rest[0]) |
                 (word_of(finder, right, probes[1]) & rest[1])) == 0 &&
                avoids(finder, left, right, covered->rows)) {
                offer_gate(finder, depth, (WiredGate){{left, right}, false, value == 0});
            }
        }
        finder->site->steps += STEPS_PER_CHECK + STEPS_PER_PROBE * avoided->unate_count;
    }
}

KERNEL void try_xor(MoveFinder *finder, uint32_t depth, Edge left, Edge right) {
    const GoalSide *sides = finder->goals[depth].sides;
    const uint64_t *first = table_of(finder, left);
    const uint64_t *second = table_of(finder, right);
    const uint32_t probe = sides[0].probes[0];
    const bool is_inverted = ((first[probe] ^ second[probe]) & sides[0].rows[probe]) != 0;
    Lanes wrong = {0};
    uint32_t word = 0;
    for (; word < finder->rows.words && !lanes_any(&wrong); word += LANES_WORDS) {
        const Lanes sum = *(const Lanes *)(first + word) ^ *(const Lanes *)(second + word) ^
                          edge_flip(is_inverted);
        wrong = (sum & *(const Lanes *)(sides[0].rows + word)) |
                (~sum & *(const Lanes *)(sides[1].rows + word));
    }
    finder->site->steps += STEPS_PER_CHECK + word / 2;
    if (!lanes_any(&wrong)) {
        offer_gate(finder, depth, (WiredGate){{left, right}, true, is_inverted});
    }
}

// A hash of a table's probes that is linear: that of an XOR is the XOR of those of its operands.
typedef struct {
    uint32_t words[2 * PROBES];
    uint64_t masks[2 * PROBES];
} LinearHash;

KERNEL uint64_t rotated(uint64_t word, uint32_t by) {
    return word << by | word >> (WORD_BITS - by);
}

KERNEL uint64_t linear_hash(const LinearHash *hash, const uint64_t *table) {
    return (table[hash->words[0]] & hash->masks[0]) ^
           rotated(table[hash->words[1]] & hash->masks[1], 13) ^
           rotated(table[hash->words[2]] & hash->masks[2], 29) ^
           rotated(table[hash->words[3]] & hash->masks[3], 47);
}

// A signature is the lesser of the hashes of a divisor and of its complement.
KERNEL void offer_xors(MoveFinder *finder, uint32_t depth) {
    const GoalSide *sides = finder->goals[depth].sides;
    LinearHash hash;
    for (uint32_t i = 0; i < 2 * PROBES; i++) {
        const uint32_t word = hash.words[i] = sides[i / PROBES].probes[i % PROBES];
        hash.masks[i] = sides[0].rows[word] | sides[1].rows[word];
    }
    const uint64_t wanted = linear_hash(&hash, sides[1].rows);
    const uint64_t inversion = wanted ^ linear_hash(&hash, sides[0].rows);
    const uint32_t *divisors = finder->site->divisors.items;
    const uint32_t count = (uint32_t)finder->site->divisors.count;
    const uint64_t multiplier = random_word(finder->random) | 1;
    const uint32_t shift = WORD_BITS - 2 - word_width(count);
    const SignalTables values = finder->site->values;
    uint64_t *signatures = finder->signatures;
    uint32_t *slots = finder->slots;
    uint32_t checks = 0;
    for (uint32_t i = 0; i < count && checks < MOST_XOR_CHECKS; i++) {
        const uint64_t own = linear_hash(&hash, signal_table(&values, divisors[i]));
        const uint64_t partner = MIN(own ^ wanted, own ^ wanted ^ inversion);
        const uint32_t other = slots[partner * multiplier >> shift];
        if (signatures[other] == partner && other < i) {
            try_xor(finder, depth, edge_to(divisors[i]), edge_to(divisors[other]));
            checks++;
        }
        signatures[i] = MIN(own, own ^ inversion);
        slots[signatures[i] * multiplier >> shift] = i;
    }
    finder->site->steps += STEPS_PER_HASH * count;
}

// Offers the gates that meet the goal at this depth. False if a constant would. `known` is a side
// whose unate literals are listed already, or NO_SIDE.
KERNEL bool complete_chain(MoveFinder *finder, uint32_t depth, uint32_t known) {
    GoalSide *sides = finder->goals[depth].sides;
    finder->site->steps += STEPS_PER_GOAL + 2 * finder->rows.words;
    for (uint32_t value = 0; value < 2; value++) {
        if (value == known) {
            continue;
        }
        choose_probes(&sides[value], finder->rows.words);
        if (sides[value].is_empty) {
            if (depth == 0) {
                offer_edge(finder, edge_not_if(EDGE_FALSE, value == 0));
            }
            return false;
        }
        list_unate(finder, &sides[value]);
    }
    for (uint32_t value = 0; value < 2; value++) {
        offer_ors(finder, depth, value);
    }
    offer_xors(finder, depth);
    return true;
}

// A divisor from a short random path that leads down from the root, and perhaps up one gate.
static uint32_t nearby_divisor(MoveFinder *finder) {
    MoveSite *site = finder->site;
    const GateWiring *wiring = &site->wiring;
    uint64_t choices = random_word(finder->random);
    uint32_t node = site->root;
    for (uint32_t length = 1 + random_below(finder->random, 3);
         length > 0 && node >= wiring->first_gate; length--, choices >>= 1) {
        node = edge_node(wiring->gates[node].operands[choices & 1]);
    }
    if (random_below(finder->random, 100) >= UPWARD_PERCENT) {
        return node;
    }
    uint32_t count = 0;
    for (size_t i = wiring->first_gate - 1; i < site->divisors.count; i++) {
        const Edge *operands = wiring->gates[site->divisors.items[i]].operands;
        finder->nearby[count] = site->divisors.items[i];
        count += (operands[0] >> 1 == node) | (operands[1] >> 1 == node);
    }
    site->steps += site->divisors.count;
    return count == 0 ? node : finder->nearby[random_below(finder->random, count)];
}

KERNEL void guess_xor(MoveFinder *finder, uint32_t depth) {
    const GoalSide *sides = finder->goals[depth].sides;
    const GoalSide *rest = finder->goals[depth + 1].sides;
    const Edge edge = edge_to(nearby_divisor(finder));
    const uint64_t *table = table_of(finder, edge);
    for (uint32_t word = 0; word < finder->rows.words; word += LANES_WORDS) {
        const Lanes zeros = *(const Lanes *)(sides[0].rows + word);
        const Lanes ones = *(const Lanes *)(sides[1].rows + word);
        const Lanes swapped = (zeros | ones) & *(const Lanes *)(table + word);
        *(Lanes *)(rest[0].rows + word) = zeros ^ swapped;
        *(Lanes *)(rest[1].rows + word) = ones ^ swapped;
    }
    finder->guess.gates[depth] = (WiredGate){{edge, EDGE_FALSE}, true, false};
}

// Of two random unate literals, the one that covers more. The side that it avoids stays as it is.
KERNEL void guess_or(MoveFinder *finder, uint32_t depth, uint32_t value) {
    const GoalSide *avoided = &finder->goals[depth].sides[value];
    const GoalSide *covered = &finder->goals[depth].sides[1 - value];
    GoalSide *rest = finder->goals[depth + 1].sides;
    Edge edge = avoided->unate[random_below(finder->random, avoided->unate_count)];
    const Edge rival = avoided->unate[random_below(finder->random, avoided->unate_count)];
    edge = probe_coverage(finder, rival, covered) > probe_coverage(finder, edge, covered) ? rival
                                                                                          : edge;
    const uint64_t *table = table_of(finder, edge);
    for (uint32_t word = 0; word < finder->rows.words; word += LANES_WORDS) {
        *(Lanes *)(rest[value].rows + word) = *(const Lanes *)(avoided->rows + word);
        *(Lanes *)(rest[1 - value].rows + word) =
            *(const Lanes *)(covered->rows + word) &
            ~(*(const Lanes *)(table + word) ^ edge_flip(edge));
    }
    memcpy(rest[value].probes, avoided->probes, sizeof avoided->probes);
    memcpy(rest[value].unate, avoided->unate, avoided->unate_count * sizeof(Edge));
    rest[value].unate_count = avoided->unate_count;
    finder->guess.gates[depth] = (WiredGate){{edge_not(edge), value == 0}, false, value == 0};
}

// Guesses the gate at this depth, and returns the side of the next goal that is known, or NO_SIDE.
KERNEL uint32_t guess_gate(MoveFinder *finder, uint32_t depth) {
    const GoalSide *sides = finder->goals[depth].sides;
    const uint32_t unate = sides[0].unate_count + sides[1].unate_count;
    if (unate == 0 || random_below(finder->random, 100) < XOR_PERCENT) {
        guess_xor(finder, depth);
        return NO_SIDE;
    }
    const uint32_t value = random_below(finder->random, unate) >= sides[0].unate_count;
    guess_or(finder, depth, value);
    return value;
}

KERNEL void search_chains(MoveFinder *finder, uint32_t most_gates) {
    const MoveSite *site = finder->site;
    const uint64_t *root = signal_table(&site->values, site->root);
    for (uint32_t word = 0; word < finder->rows.words; word += LANES_WORDS) {
        const Lanes care = *(const Lanes *)(site->care + word);
        const Lanes ones = care & *(const Lanes *)(root + word);
        *(Lanes *)(finder->goals[0].sides[0].rows + word) = care ^ ones;
        *(Lanes *)(finder->goals[0].sides[1].rows + word) = ones;
    }
    uint32_t known = NO_SIDE;
    for (uint32_t depth = 0, tries = 0;;) {
        const bool is_open = complete_chain(finder, depth, known);
        if (depth == 0 && (!is_open || most_gates < 2)) {
            return;
        }
        if (!is_open || depth + 2 > MIN(most_gates, finder->best_cost)) {
            depth = 0;
        }
        if (depth == 0 &&
            (tries++ == GUESSED_CHAINS || finder->best_cost < MAX(2, site->cone.count))) {
            return;
        }
        known = guess_gate(finder, depth++);
    }
}

FOR_AVX2 static void search_chains_with_avx2(MoveFinder *finder, uint32_t most_gates) {
    search_chains(finder, most_gates);
}

static void fit_rows(MoveFinder *finder, uint32_t words) {
    signals_free(&finder->rows);
    finder->rows = signals_new(2 * (size_t)MOST_CHAIN_GATES, words);
    for (uint32_t i = 0; i < 2 * MOST_CHAIN_GATES; i++) {
        finder->goals[i / 2].sides[i % 2].rows = signal_table(&finder->rows, i);
    }
}

bool find_move(MoveFinder *finder, MoveSite *site, uint32_t slack, LevelLimits limits,
               Random *random, GateChain *chain) {
    if (finder->rows.words != site->values.words) {
        fit_rows(finder, site->values.words);
    }
    assert(limits.soft <= limits.hard);
    finder->site = site;
    finder->limits = limits;
    finder->random = random;
    finder->best_cost = (uint32_t)site->cone.count + slack;
    finder->best_path = UINT32_MAX;
    finder->ties = 0;
    const uint32_t most_gates = (uint32_t)MIN(MOST_CHAIN_GATES, site->wiring.spare.count + 1);
    if (processor_has_avx2()) {
        search_chains_with_avx2(finder, most_gates);
    } else {
        search_chains(finder, most_gates);
    }
    *chain = finder->best;
    return finder->ties > 0;
}
