// What every C test includes: cmocka, and ways to make designs and compare them by brute force.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include "base/random.h"
#include "read/read.h"

#include <setjmp.h>

#include <cmocka.h>

// Defines a test; list it in main with cmocka_unit_test(name).
#define TEST(name) static void name(void **unused __attribute__((unused)))

// Fails the test, showing the diagnostics, unless the status is STATUS_OK.
void assert_ok(Status status, const Diagnostics *diagnostics);

// Reads text in any format, with the library at hand, and fails the test on an error.
Design design_from_text(const char *text);

typedef struct {
    uint32_t inputs;
    uint32_t outputs;
    uint32_t gates;
    uint32_t registers;
} RandomSize;

// A flat netlist with no loops and gates of every kind. Its ports are x0, x1, ... and z0, z1, ...
Design random_netlist(Random *random, RandomSize size);

// A two-level design of up to `size.gates` cubes, with a random `rest` and some don't cares.
Design random_two_level(Random *random, RandomSize size);

// Whether, column by column, `result` does what `source` asks wherever `source` cares, by the plain
// evaluator: on every row of up to 16 inputs, and otherwise on random vectors and cycles.
bool design_implements(const Design *source, const Design *result);

#endif
