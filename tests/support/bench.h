// A library circuit on the test bench: set its input ports, run it, and read its outputs as
// numbers.
#ifndef TESTS_SUPPORT_BENCH_H
#define TESTS_SUPPORT_BENCH_H

#include "ir/evaluate.h"
#include "tests/support/test.h"

typedef struct {
    Design design;
    Evaluator evaluator;
} Bench;

// The format gives the circuit's name and then its parameters: "nim_player HEAPS=%d N=2".
Bench *bench_open(const char *format, ...) PRINTF_LIKE(1, 2);
void bench_close(Bench *bench);

// There are 64 lanes, each a separate vector.
void bench_set(Bench *bench, const char *port, uint32_t lane, uint64_t value);
uint64_t bench_get(const Bench *bench, const char *port, uint32_t lane);

// Sets one port in lane 0, and runs.
void bench_apply(Bench *bench, const char *port, uint64_t value);

#endif
