// Where in a text a truth table stands, and how its cells are separated.
#ifndef READ_TABLE_LAYOUT_H
#define READ_TABLE_LAYOUT_H

#include "read/table/row.h"

typedef enum {
    ARRANGED_IN_ROWS,
    ARRANGED_TRANSPOSED, // `header` is before the line of the first signal
    ARRANGED_AS_MAP,     // `header` is before the labels of the columns
} Arrangement;

typedef struct {
    Arrangement arrangement;
    RowScanner start; // before any title lines
    RowScanner above; // before the row above the header, if `has_above`
    RowScanner header;
    RowScanner body;
    bool has_above;
    size_t score; // how well the first rows fit their titles; 0 if there is no table
    size_t rows;  // how many rows those are
} TableLayout;

// The likeliest table among the first rows of `text`, under any separator but those of LaTeX and
// HTML.
TableLayout layout_find(Span text);

// The same under the separator of `start`.
TableLayout layout_find_from(RowScanner start);

// Puts the cells of a short row under their titles: `001 | 1` is spread out, and `else | 1` is
// moved right. This and all that follows is in align.c.
void layout_align(const RowScanner *scanner, const Row *header, Row *row);

// Takes the next row of a table's body, and aligns it.
bool layout_scan_row(RowScanner *body, const Row *header, Row *row);

// Unlike a list of parts, a truth table has several bits in most of its rows.
bool layout_has_rows_of_bits(TableLayout layout);

// Whether the row starts with `else` or a word like it.
bool layout_is_else(const Row *row);

// Whether `text` could be a value in the column of that title.
bool layout_fits(Slice title, Slice text);

// In a table that is split at blanks, makes one title of `A and B` if the header has more cells
// than its first row. If it has fewer, it gets the row's `|` or `->`.
void layout_fit_titles(Row *header, const Row *row);

#endif
