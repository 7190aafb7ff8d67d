// A step needs as many rounds as the most windows that any one of the four inputs reads. To keep
// that low, LUTs of one level are taken in order, so that a step reads neighbouring nets, and each
// LUT's inputs are permuted greedily to reuse the windows that the step already has.
#include "sim/engine/packed.h"

#include "base/invariant.h"

enum { WINDOW_BITS = 8 * WINDOW_BYTES, PERMUTATION_CODES = 1 << 2 * LUT_INPUTS, ORDERS = 24 };

typedef struct {
    const CycleNetwork *network;
    PackedProgram *program;
    uint32_t *places; // by net, its bit
    uint8_t orders[ORDERS][LUT_INPUTS];
} LutPacker;

typedef struct {
    uint32_t window_count[LUT_INPUTS];
    uint32_t windows[LUT_INPUTS][STEP_LANES];
    LaneBytes shuffles[STEP_LANES][LUT_INPUTS]; // by round
    StepCode code;
} PackedStep;

static void list_orders(LutPacker *packer) {
    uint32_t count = 0;
    for (uint32_t code = 0; code < PERMUTATION_CODES && count < ORDERS; code++) {
        uint32_t seen = 0;
        for (uint32_t input = 0; input < LUT_INPUTS; input++) {
            packer->orders[count][input] = code >> 2 * input & 3;
            seen |= 1U << packer->orders[count][input];
        }
        count += seen == word_low_mask(LUT_INPUTS);
    }
}

// The round in which `input` reads the window that holds `place`, or the next free one.
static uint32_t find_round(const PackedStep *step, uint32_t input, uint32_t place) {
    uint32_t round = 0;
    while (round < step->window_count[input] &&
           step->windows[input][round] != place / WINDOW_BITS) {
        round++;
    }
    return round;
}

// The permutation of the LUT's inputs that adds least to the step. A new window costs more on an
// input that has many already.
static const uint8_t *cheapest_order(const LutPacker *packer, const PackedStep *step,
                                     const CycleLut *lut) {
    uint32_t costs[LUT_INPUTS][LUT_INPUTS] = {0};
    for (uint32_t i = 0; i < LUT_INPUTS; i++) {
        for (uint32_t input = 0; lut->nets[i] != UNUSED_NET && input < LUT_INPUTS; input++) {
            const uint32_t round = find_round(step, input, packer->places[lut->nets[i]]);
            costs[i][input] = round < step->window_count[input] ? 0 : (round + 1) * (round + 1);
        }
    }
    const uint8_t *best = packer->orders[0];
    uint32_t least = UINT32_MAX;
    for (uint32_t k = 0; k < ORDERS; k++) {
        const uint8_t *order = packer->orders[k];
        uint32_t cost = 0;
        for (uint32_t i = 0; i < LUT_INPUTS; i++) {
            cost += costs[i][order[i]];
        }
        best = cost < least ? order : best;
        least = MIN(least, cost);
    }
    return best;
}

static void fill_lane(const LutPacker *packer, PackedStep *step, uint32_t lane,
                      const CycleLut *lut) {
    const uint8_t *order = cheapest_order(packer, step, lut);
    for (uint32_t i = 0; i < LUT_INPUTS && lut->nets[i] != UNUSED_NET; i++) {
        const uint32_t input = order[i];
        const uint32_t place = packer->places[lut->nets[i]];
        const uint32_t round = find_round(step, input, place);
        ASSERT_IN_TESTS(round <= lane); // a lane adds at most one window to each input
        step->window_count[input] = MAX(step->window_count[input], round + 1);
        step->windows[input][round] = place / WINDOW_BITS;
        step->shuffles[round][input].lanes[lane] = (uint8_t)(place % WINDOW_BITS / 8);
        step->code.bits[input].lanes[lane] = (uint8_t)word_bit(place % 8);
    }
    const LutTable table = lut_permute(lut->table, order);
    step->code.tables[0].lanes[lane] = (uint8_t)~table;
    step->code.tables[1].lanes[lane] = (uint8_t)(~table >> 8);
}

static void add_code(PackedProgram *program, const void *bytes, size_t size) {
    const size_t start = program->code.count;
    VECTOR_RESIZE(&program->code, start + size / sizeof(LaneBytes));
    memcpy(program->code.items + start, bytes, size);
}

// The low half of each of `members` is the index of a LUT.
static void add_step(const LutPacker *packer, const uint64_t *members, size_t count) {
    PackedProgram *program = packer->program;
    const size_t first_place = program->inner_word * WORD_BITS + program->rounds.count * STEP_LANES;
    assert(count <= STEP_LANES);
    PackedStep step = {0};
    memset(step.shuffles, SHUFFLE_NOTHING, sizeof step.shuffles);
    for (uint32_t lane = 0; lane < count; lane++) {
        const uint32_t index = (uint32_t)members[lane];
        fill_lane(packer, &step, lane, &packer->network->luts.items[index]);
        packer->places[first_lut_net(packer->network) + index] = (uint32_t)first_place + lane;
    }
    uint32_t rounds = 0;
    for (uint32_t input = 0; input < LUT_INPUTS; input++) {
        rounds = MAX(rounds, step.window_count[input]);
    }
    for (uint32_t i = 0; i < rounds * LUT_INPUTS; i++) {
        const uint32_t window = step.windows[i % LUT_INPUTS][i / LUT_INPUTS];
        VECTOR_PUSH(&program->windows, window * WINDOW_BYTES);
    }
    VECTOR_PUSH(&program->rounds, rounds);
    add_code(program, step.shuffles, rounds * sizeof step.shuffles[0]);
    add_code(program, &step.code, sizeof step.code);
}

static void add_steps(const LutPacker *packer, const uint64_t *members, size_t count) {
    for (size_t start = 0; start < count; start += STEP_LANES) {
        add_step(packer, members + start, MIN(count - start, STEP_LANES));
    }
}

// Adds empty steps until their results fill a word of the nets, and returns the next word.
static size_t finish_word(const LutPacker *packer) {
    PackedProgram *program = packer->program;
    while (program->rounds.count * STEP_LANES % WORD_BITS != 0) {
        add_step(packer, NULL, 0);
    }
    return program->inner_word + program->rounds.count * STEP_LANES / WORD_BITS;
}

// The inner LUTs as (level, index), in order.
static uint64_t *sort_by_level(const CycleNetwork *network) {
    const uint32_t first = first_lut_net(network);
    uint64_t *members = NEW_ARRAY(uint64_t, network->luts.count);
    for (uint32_t index = 0; index < network->inner_count; index++) {
        uint64_t level = 0;
        for (uint32_t i = 0; i < LUT_INPUTS; i++) {
            const uint32_t net = network->luts.items[index].nets[i];
            level = net < first ? level : MAX(level, (members[net - first] >> 32) + 1);
        }
        members[index] = level << 32 | index;
    }
    qsort(members, network->inner_count, sizeof *members, compare_words);
    return members;
}

static void schedule(const LutPacker *packer) {
    const CycleNetwork *network = packer->network;
    PackedProgram *program = packer->program;
    uint64_t *members = sort_by_level(network);
    for (uint32_t start = 0, end = 0; start < network->inner_count; start = end) {
        while (end < network->inner_count && members[end] >> 32 == members[start] >> 32) {
            end++;
        }
        add_steps(packer, members + start, end - start);
    }
    for (uint32_t i = 0; i < network->results; i++) {
        members[i] = network->inner_count + i;
    }
    program->result_word = finish_word(packer);
    add_steps(packer, members, network->results);
    for (uint32_t i = 0; i < network->registers; i++) {
        members[i] = network->inner_count + network->results + i;
    }
    program->next_word = finish_word(packer);
    add_steps(packer, members, network->registers);
    program->nets = NEW_ARRAY(uint64_t, finish_word(packer) + WINDOW_BITS / WORD_BITS);
    free(members);
}

static void align_code(PackedProgram *program) {
    const size_t count = program->code.count;
    VECTOR_RESERVE(&program->code, count + CACHE_LINE_BYTES / sizeof(LaneBytes));
    program->aligned_code = memmove(align_to_cache_line(program->code.items), program->code.items,
                                    count * sizeof(LaneBytes));
}

PackedProgram packed_program_new(const CycleNetwork *network) {
    PackedProgram program = {.state_word = bits_words(network->inputs)};
    program.inner_word = program.state_word + bits_words(network->registers);
    LutPacker packer = {.network = network,
                        .program = &program,
                        .places =
                            NEW_ARRAY(uint32_t, first_lut_net(network) + network->luts.count)};
    list_orders(&packer);
    for (uint32_t i = 0; i < network->inputs; i++) {
        packer.places[FIRST_INPUT_NET + i] = i;
    }
    for (uint32_t i = 0; i < network->registers; i++) {
        packer.places[FIRST_INPUT_NET + network->inputs + i] =
            (uint32_t)program.state_word * WORD_BITS + i;
    }
    schedule(&packer);
    align_code(&program);
    free(packer.places);
    return program;
}

void packed_program_free(PackedProgram *program) {
    VECTOR_FREE(&program->rounds);
    VECTOR_FREE(&program->windows);
    VECTOR_FREE(&program->code);
    free(program->nets);
    *program = (PackedProgram){0};
}
