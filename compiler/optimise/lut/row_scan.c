#include "optimise/lut/row_scan.h"

#include "optimise/lut/simulate.h"

enum {
    FIRST_WORDS = 2, // most supports that fail show a conflict within these
    CODES_PER_VECTOR = 16,
    STEPS_PER_SCAN = 100,
    STEPS_PER_WORD = 20,
    STEPS_PER_INPUT_WORD = 4,
    STEPS_PER_ROW = 2,
};

// A row's code is the root's value there, and above that bit the row of the local table.
typedef uint16_t RowCodes __attribute__((vector_size(LANES_BYTES)));

typedef struct {
    LutSite *site;
    RowConflicts *conflicts;
    uint32_t word;                                 // the last that was scanned
    const uint64_t *values[MOST_LOCAL_INPUTS + 1]; // of each bit of the code
    uint32_t bits;
    uint32_t witnesses[2 << MOST_LOCAL_INPUTS]; // by code, one more than a row that has it, or 0
} RowScan;

KERNEL void find_codes(const RowScan *scan, uint32_t word, uint16_t codes[WORD_BITS]) {
    const RowCodes lanes = {1,   2,   4,    8,    16,   32,   64,    128,
                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    RowCodes parts[WORD_BITS / CODES_PER_VECTOR] = {0};
    for (uint32_t bit = scan->bits; bit-- > 0;) {
        const uint64_t values = scan->values[bit][word];
#pragma GCC unroll 4
        for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
            const RowCodes ones = lanes & (uint16_t)(values >> CODES_PER_VECTOR * i);
            parts[i] += parts[i] - (RowCodes)(ones == lanes); // a true comparison is -1
        }
    }
    memcpy(codes, parts, sizeof parts);
}

// Looks at the rows of `wanted` in so many words, going round from the scan's place.
KERNEL void scan_rows(RowScan *scan, const uint64_t *wanted, uint32_t count) {
    RowConflicts *conflicts = scan->conflicts;
    LutSite *site = scan->site;
    for (uint32_t left = count; left > 0 && conflicts->count < MOST_CONFLICTS; left--) {
        const uint32_t word = scan->word =
            scan->word + 1 == site->values.words ? 0 : scan->word + 1;
        if (wanted[word] == 0) {
            continue;
        }
        uint16_t codes[WORD_BITS];
        find_codes(scan, word, codes);
        for (uint64_t rows = wanted[word]; rows != 0; rows &= rows - 1) {
            const uint32_t code = codes[word_lowest(rows)];
            const uint32_t row = word * WORD_BITS + word_lowest(rows);
            const uint32_t opposite = scan->witnesses[code ^ 1];
            if (opposite != 0 && scan->witnesses[code] == 0 && conflicts->count < MOST_CONFLICTS) {
                conflicts->rows[conflicts->count][0] = row;
                conflicts->rows[conflicts->count++][1] = opposite - 1;
            }
            scan->witnesses[code] = row + 1;
        }
        site->steps += STEPS_PER_ROW * word_count_ones(wanted[word]) +
                       STEPS_PER_INPUT_WORD * scan->bits + STEPS_PER_WORD;
    }
}

FOR_AVX2 static void scan_with_avx2(RowScan *scan, const uint64_t *wanted, uint32_t count) {
    scan_rows(scan, wanted, count);
}

// Scans, and unless there is a conflict writes all that the scan has seen into the table.
static bool scan_into(LocalTable *table, RowScan *scan, const uint64_t *wanted, uint32_t count) {
    if (processor_has_avx2()) {
        scan_with_avx2(scan, wanted, count);
    } else {
        scan_rows(scan, wanted, count);
    }
    const uint32_t rows = 1U << table->support.count;
    for (size_t i = 0; scan->conflicts->count == 0 && i < local_table_words(table); i++) {
        const uint32_t *witnesses = scan->witnesses + 2 * i * WORD_BITS;
        uint64_t on = 0;
        uint64_t off = 0;
        for (size_t row = 0; row < MIN(rows, WORD_BITS); row++) {
            off |= (uint64_t)(witnesses[2 * row] != 0) << row;
            on |= (uint64_t)(witnesses[2 * row + 1] != 0) << row;
        }
        table->on[i] = on;
        table->off[i] = off;
    }
    scan->site->steps += STEPS_PER_ROW * rows + STEPS_PER_SCAN;
    return scan->conflicts->count == 0;
}

// The rows that matter and that the table so far does not account for. Finding them by simulation
// is far quicker than scanning all.
static const uint64_t *unexplained_rows(const LocalTable *table, const RowScan *scan) {
    LutSite *site = scan->site;
    const uint32_t words = site->values.words;
    const uint64_t *inputs[MOST_LUT_INPUTS];
    for (uint32_t i = 0; i < MOST_LUT_INPUTS; i++) {
        inputs[i] = i < table->support.count ? scan->values[i + 1] : lut_site_values(site, 0);
    }
    uint64_t *is_on = site->scratch;
    uint64_t *is_off = site->scratch + words;
    Lut known = {.size = table->support.count, .table = table->on[0]};
    site->steps += lut_simulate(&known, inputs, words, is_on);
    known.table = table->off[0];
    site->steps += lut_simulate(&known, inputs, words, is_off);
    for (uint32_t word = 0; word < words; word++) {
        const uint64_t root = scan->values[0][word];
        is_on[word] = site->care[word] & ~((root & is_on[word]) | (~root & is_off[word]));
    }
    return is_on;
}

// The scan starts at any word, so that conflicts differ from call to call.
bool local_table_fill(LocalTable *table, LutSite *site, Random *random, RowConflicts *conflicts) {
    RowScan scan;
    scan.site = site;
    scan.conflicts = conflicts;
    scan.word = random_below(random, site->values.words);
    scan.bits = table->support.count + 1;
    scan.values[0] = lut_site_values(site, site->root);
    for (uint32_t i = 0; i < table->support.count; i++) {
        scan.values[i + 1] = lut_site_values(site, table->support.nodes[i]);
    }
    memset(scan.witnesses, 0, sizeof *scan.witnesses << scan.bits);
    conflicts->count = 0;
    const uint32_t first = MIN(site->values.words, FIRST_WORDS);
    const uint32_t rest = site->values.words - first;
    if (!scan_into(table, &scan, site->care, first) || rest == 0) {
        return conflicts->count == 0;
    }
    const bool is_lut = table->support.count <= MOST_LUT_INPUTS;
    return scan_into(table, &scan, is_lut ? unexplained_rows(table, &scan) : site->care, rest);
}
