#include "sim/engine/cycle.h"

// Packed code takes up to 450 bytes per LUT, and is no faster once it outgrows the caches.
enum { MOST_PACKED_LUTS = 100000 };

static Tile tile_of_range(uint32_t first, uint32_t count) {
    Tile tile = {0};
    for (uint32_t i = 0; i < count; i++) {
        VECTOR_PUSH(&tile.columns, first + i);
    }
    tile_allocate(&tile);
    return tile;
}

static void set_register(const CycleEngine *engine, uint32_t index) {
    const PackedProgram *packed = &engine->packed;
    if (engine->nets != NULL) {
        engine->nets[FIRST_INPUT_NET + engine->network.inputs + index] = 1;
    } else {
        bits_set(packed->nets + packed->state_word, index);
    }
}

CycleEngine cycle_engine_new(const EngineGraph *logic, const Netlist *netlist, bool uses_avx2) {
    CycleEngine engine = {.network = cycle_network_new(logic), .uses_avx2 = uses_avx2};
    const CycleNetwork *network = &engine.network;
    engine.inputs = tile_of_range(0, network->inputs);
    engine.results = tile_of_range(network->inputs, network->results);
    if (uses_avx2 && network->luts.count <= MOST_PACKED_LUTS) {
        engine.packed = packed_program_new(network);
    } else {
        engine.nets = NEW_ARRAY(uint8_t, first_lut_net(network) + network->luts.count);
    }
    for (uint32_t i = 0; i < network->registers; i++) {
        if (netlist->registers.items[i].initial) {
            set_register(&engine, i);
        }
    }
    return engine;
}

static void cycle_by_bytes(const CycleEngine *engine, const uint64_t *inputs, uint64_t *results) {
    const CycleNetwork network = engine->network;
    uint8_t *nets = engine->nets;
    for (uint32_t i = 0; i < network.inputs; i++) {
        nets[FIRST_INPUT_NET + i] = bits_get(inputs, i);
    }
    uint8_t *computed = nets + first_lut_net(&network);
    for (size_t i = 0; i < network.luts.count; i++) {
        const CycleLut *lut = &network.luts.items[i];
        const int row = nets[lut->nets[0]] + 2 * nets[lut->nets[1]] + 4 * nets[lut->nets[2]] +
                        8 * nets[lut->nets[3]];
        computed[i] = lut->table >> row & 1;
    }
    const uint8_t *roots = computed + network.inner_count;
    memset(results, 0, bits_words(network.results) * sizeof *results);
    for (uint32_t i = 0; i < network.results; i++) {
        results[i / WORD_BITS] |= (uint64_t)roots[i] << i % WORD_BITS;
    }
    memcpy(nets + FIRST_INPUT_NET + network.inputs, roots + network.results, network.registers);
}

void cycle_engine_run(const CycleEngine *engine, const Block *block) {
    for (uint32_t start = 0; start < block->count; start += TILE_ROWS) {
        tile_load(&engine->inputs, block, start, engine->uses_avx2);
        for (uint32_t row = 0; row < MIN(block->count - start, TILE_ROWS); row++) {
            const uint64_t *inputs = tile_row(&engine->inputs, row);
            uint64_t *results = tile_row(&engine->results, row);
            if (engine->nets != NULL) {
                cycle_by_bytes(engine, inputs, results);
            } else {
                packed_program_cycle(&engine->packed, inputs, results);
            }
        }
        tile_store(&engine->results, block, start, engine->uses_avx2);
    }
}

void cycle_engine_free(CycleEngine *engine) {
    VECTOR_FREE(&engine->network.luts);
    packed_program_free(&engine->packed);
    free(engine->nets);
    tile_free(&engine->inputs);
    tile_free(&engine->results);
    *engine = (CycleEngine){0};
}
