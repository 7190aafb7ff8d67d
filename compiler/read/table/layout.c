// A header is a row of titles with a row of values under it. Each separator is tried, and the one
// that puts the most values under titles wins.
#include "read/table/layout.h"

#include "base/names.h"
#include "read/table/cell.h"
#include "read/table/map_label.h"
#include "read/table/transposed.h"

enum { SEARCHED_ROWS = 300, SCORED_ROWS = 16 };

// How many values stand under titles; 0 if the dividers do not line up.
static size_t count_values(const Row *header, const Row *row) {
    size_t values = layout_is_else(row);
    bool is_in_bus = false; // in Logisim's CSV only the first of its columns has a title
    for (size_t i = 0; i < header->cells.count; i++) {
        const Slice title = header->cells.items[i].text;
        const Slice text = row_cell(row, i).text;
        if (cell_is_divider(title) != cell_is_divider(text) && text.length > 0) {
            return 0;
        }
        is_in_bus = title.length > 0 ? cell_is_range(title) : is_in_bus;
        values += (title.length > 0 || is_in_bus) && layout_fits(title, text);
    }
    return values;
}

typedef struct {
    size_t filled;
    size_t numbers; // cells that start with a digit
    size_t bits;
    size_t dont_cares;
    size_t dividers;
    bool has_range;
    bool repeats_a_cell;
} RowCounts;

static RowCounts count_cells(const Row *row) {
    RowCounts counts = {0};
    Names seen = {0};
    for (size_t i = 0; i < row->cells.count; i++) {
        const Slice text = row->cells.items[i].text;
        counts.dividers += cell_is_divider(text);
        if (cell_is_filled(text)) {
            counts.repeats_a_cell |= names_add(&seen, text) != counts.filled++;
            counts.numbers += ascii_is_digit(text.bytes[0]);
            counts.bits += cell_bit(text) != CELL_OTHER;
            counts.dont_cares += cell_bit(text) == CELL_DONT_CARE;
            counts.has_range |= cell_is_range(text);
        }
    }
    names_free(&seen);
    return counts;
}

// Titles such as `E F F` are no bits over a row that spells its own as digits.
static size_t letters_as_bits(RowCounts titles, const Row *row) {
    const RowCounts below = count_cells(row);
    const bool is_spelled_otherwise =
        titles.numbers == 0 && titles.dont_cares < titles.filled && below.numbers == below.filled;
    return titles.dividers > 0 || is_spelled_otherwise ? 0 : titles.bits;
}

// Signals may be called `22` or `X`, but a row of bits, or of numbers that repeat, is no header.
static bool is_header_of(const RowScanner *scanner, const Row *header, const Row *row) {
    const size_t values = count_values(header, row);
    const Slice first = header->cells.items[0].text;
    const bool has_no_inputs =
        !cell_is_filled(first) && header->cells.count == 2 && row->cells.count == 2;
    if (values < (has_no_inputs ? 1 : 2)) {
        return false;
    }
    const RowCounts titles = count_cells(header);
    const bool is_data =
        (titles.numbers > 0 && titles.bits == titles.filled) ||
        (titles.repeats_a_cell && 2 * MAX(titles.numbers, letters_as_bits(titles, row)) > values);
    const bool is_directive =
        span_text(header->span).length > 0 && span_text(header->span).bytes[0] == '.';
    const bool is_prose = splits_at_blanks(scanner) && titles.dividers == 0 &&
                          (2 * values < titles.filled || is_directive);
    return !is_data && !is_prose;
}

// Whether `row` is the real header. Titles such as `T X F` look like values, so the row above them
// can pass for one.
static bool is_better_header(const RowScanner *scanner, const Row *header, const Row *row,
                             const Row *next) {
    const RowCounts own = count_cells(row);
    if (own.numbers > 0 || own.repeats_a_cell || own.dont_cares == own.filled ||
        count_cells(header).has_range || layout_is_else(row) || !is_header_of(scanner, row, next)) {
        return false;
    }
    return count_values(row, next) > count_values(header, row) || count_cells(next).numbers >= 2;
}

typedef struct {
    Row header;
    Row row;
    Row next;
} RowWindow;

// Fills in the score of a layout whose `header` is set, and its `body`. False at the text's end.
static bool score_layout(TableLayout *layout, RowWindow *window) {
    RowScanner scanner = layout->header;
    if (!row_scan(&scanner, &window->header)) {
        return false;
    }
    scanner.keeps_comments = scanner.passed_tildes = false;
    scanner.stage = STAGE_UNDER_HEADER;
    layout->body = scanner;
    if (!row_scan(&scanner, &window->row)) {
        layout->score = scanner.passed_tildes ? count_cells(&window->header).dividers : 0;
        return true;
    }
    scanner.stage = STAGE_IN_BODY;
    const bool has_heading =
        scanner.separator < SEPARATOR_BLANKS && !cell_is_pattern(window->row.cells.items[0].text) &&
        window->header.cells.count > 2 && count_cells(&window->row).filled == 1;
    if (has_heading && !row_scan(&scanner, &window->row)) {
        return true;
    }
    if (splits_at_blanks(&scanner) && !layout_is_else(&window->row)) {
        layout_fit_titles(&window->header, &window->row);
    }
    layout_align(&scanner, &window->header, &window->row);
    if (!is_header_of(&scanner, &window->header, &window->row)) {
        return true;
    }
    RowScanner ahead = scanner;
    if (!scanner.passed_tildes && row_scan(&ahead, &window->next) &&
        is_better_header(&scanner, &window->header, &window->row, &window->next)) {
        return true;
    }
    do {
        const size_t values = count_values(&window->header, &window->row);
        layout->score +=
            2 * values + (values > 0 && window->row.cells.count == window->header.cells.count);
        layout->rows += values > 1;
        if (values < 2 && window->row.cells.count > 1) {
            break;
        }
    } while (layout->rows < SCORED_ROWS &&
             layout_scan_row(&scanner, &window->header, &window->row));
    return true;
}

// A map of two variables, one named over its labels and the other before them.
static bool starts_small_map(const Row *above, const Row *row, const Row *next) {
    MapHeading heading;
    const RowCounts own = count_cells(row);
    const RowCounts below = count_cells(next);
    return count_cells(above).filled == 1 && count_cells(above).numbers == 0 && own.numbers == 2 &&
           own.filled == 3 && map_heading_read(row, &heading) && below.filled == 3 &&
           below.bits + below.numbers >= 3 && !transposed_starts(row, next);
}

// Looks for a map or a transposed table that starts no later than the header of `in_rows`, since
// the lines of either can pass for a header and its rows.
static TableLayout find_other_arrangement(const TableLayout *in_rows, RowWindow *window) {
    enum { SEARCHED_TITLES = 20 };
    TableLayout layout = {.start = in_rows->start, .header = in_rows->start};
    Row *above = &window->header;
    above->cells.count = 0;
    for (size_t i = 0; i < SEARCHED_TITLES; i++) {
        layout.body = layout.header;
        if ((in_rows->score > 0 && layout.header.rest.bytes > in_rows->header.rest.bytes) ||
            !row_scan(&layout.body, &window->row)) {
            break;
        }
        const RowScanner after = layout.body;
        layout.body.stage = STAGE_UNDER_HEADER;
        RowScanner ahead = layout.body;
        if (!row_scan(&ahead, &window->next)) {
            break;
        }
        const bool is_map = map_starts(&window->row, &window->next) ||
                            starts_small_map(above, &window->row, &window->next);
        if (is_map || transposed_starts(&window->row, &window->next)) {
            layout.arrangement = is_map ? ARRANGED_AS_MAP : ARRANGED_TRANSPOSED;
            layout.rows = 2;
            layout.score = MAX(in_rows->score, 2 * count_cells(&window->next).filled);
            return layout;
        }
        const Row passed = window->row;
        window->row = *above;
        *above = passed;
        layout.header = after;
    }
    return *in_rows;
}

// Tries each of the first rows as the header. A later table must score over twice as much as an
// earlier one, which is then taken for a legend.
TableLayout layout_find_from(RowScanner start) {
    RowWindow window = {0};
    TableLayout best = {0};
    TableLayout layout = {.header = start};
    for (size_t i = 0, covered = 0;
         i < SEARCHED_ROWS && best.rows < 3 && score_layout(&layout, &window); i++) {
        if (i >= covered && layout.score > 2 * best.score) {
            best = layout;
            covered = i + layout.rows + 1;
        }
        RowScanner next = layout.body;
        next.keeps_comments = start.keeps_comments;
        next.stage = STAGE_BEFORE_HEADER;
        layout = (TableLayout){.above = layout.header, .header = next, .has_above = true};
    }
    best.start = start;
    best = find_other_arrangement(&best, &window);
    row_free(&window.header);
    row_free(&window.row);
    row_free(&window.next);
    return best;
}

// `A | F` is a table with a divider, though it is also two cells between bars.
static bool has_one_bar(const TableLayout *layout) {
    RowScanner scanner = layout->header;
    Row header = {0};
    row_scan(&scanner, &header);
    const bool has_one = count_cells(&header).dividers == 1;
    row_free(&header);
    return has_one;
}

TableLayout layout_find(Span text) {
    TableLayout best = {0};
    RowScanner start = {.source = text.source, .rest = span_text(text)};
    for (start.separator = SEPARATOR_TAB; start.separator < SEPARATOR_LATEX; start.separator++) {
        const TableLayout layout = layout_find_from(start);
        if (layout.score > 0 && best.score > 0 &&
            (layout.arrangement == ARRANGED_IN_ROWS) != (best.arrangement == ARRANGED_IN_ROWS)) {
            const bool is_earlier = layout.header.rest.bytes < best.header.rest.bytes;
            const bool is_level = layout.header.rest.bytes == best.header.rest.bytes;
            best = is_earlier || (is_level && best.arrangement == ARRANGED_IN_ROWS) ? layout : best;
        } else if (layout.score > best.score ||
                   (layout.score > 0 && layout.score == best.score &&
                    start.separator == SEPARATOR_BLANKS && best.header.separator == SEPARATOR_BAR &&
                    has_one_bar(&layout))) {
            best = layout;
        }
    }
    if (best.score > 0) {
        return best;
    }
    start.separator = SEPARATOR_BLANKS;
    start.keeps_comments = true; // the header may start with a `#` over row numbers
    const TableLayout numbered = layout_find_from(start);
    return numbered.rows > 1 ? numbered : best;
}
