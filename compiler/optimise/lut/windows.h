// Cuts a network of LUTs into windows with few leaves, each of which can be changed by itself. A
// window reads only the network's leaves and earlier windows, so no change to one makes a loop.
#ifndef OPTIMISE_LUT_WINDOWS_H
#define OPTIMISE_LUT_WINDOWS_H

#include "base/random.h"
#include "ir/luts/network.h"

enum { MOST_WINDOW_LEAVES = 12 };

typedef struct {
    LutNetwork network;
    uint32_t leaves[MOST_WINDOW_LEAVES]; // nodes of the whole; the constant for one that is unused
    Indices outputs;                     // likewise
} LutWindow;

typedef VECTOR(LutWindow) LutWindows;

// Each LUT is in one window, and each window has `leaves` leaves, no fewer than any LUT's inputs.
LutWindows split_into_windows(const LutNetwork *network, uint32_t leaves, Random *random);

// Rebuilds the network from its windows, and frees them.
void join_windows(LutNetwork *network, LutWindows *windows);

#endif
