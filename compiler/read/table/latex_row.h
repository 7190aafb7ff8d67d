// The rows of a LaTeX tabular or array.
#ifndef READ_TABLE_LATEX_ROW_H
#define READ_TABLE_LATEX_ROW_H

#include "read/table/row.h"

// Adds the cells up to the next `\\`. A \multicolumn is followed by an empty cell for each further
// column that it spans.
void latex_scan_row(RowScanner *scanner, Row *row);

// Reads a preamble such as `r|cc||*{4}{c}` into the number of rules to the left of each column.
void latex_read_rules(Slice preamble, Indices *rules);

#endif
