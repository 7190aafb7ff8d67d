// Goes through the rows of a site, to see what its root is as a function of some divisors.
#ifndef OPTIMISE_LUT_ROW_SCAN_H
#define OPTIMISE_LUT_ROW_SCAN_H

#include "optimise/lut/local_table.h"
#include "optimise/lut/site.h"

enum { MOST_CONFLICTS = 6 };

// Pairs of the site's rows in which the root matters and differs, but a support is the same.
typedef struct {
    uint32_t count;
    uint32_t rows[MOST_CONFLICTS][2];
} RowConflicts;

// Fills the table if the root is a function of its support. Otherwise lists some of the conflicts,
// and returns false.
bool local_table_fill(LocalTable *table, LutSite *site, Random *random, RowConflicts *conflicts);

#endif
