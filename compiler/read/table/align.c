// Brings the cells of a row under their titles.
#include "read/table/cell.h"
#include "read/table/layout.h"

#include <assert.h>

bool layout_fits(Slice title, Slice text) {
    return cell_is_value(text) ||
           (text.length > 0 && slice_has_only(text, "0123456789abcdefxABCDEFX-") &&
            cell_is_range(title));
}

bool layout_is_else(const Row *row) {
    assert(row->cells.count > 0); // row_scan passes over empty rows
    size_t first = 0;
    while (first + 1 < row->cells.count && !cell_is_filled(row->cells.items[first].text)) {
        first++;
    }
    const Slice word = row->cells.items[first].text;
    return word.length > 1 && slice_is_among(word, "else otherwise others default sinon");
}

// Gives each bit of a cell such as `001` a cell of its own, if the row then matches the header. A
// row without dividers is matched to the titles alone.
static void spread_patterns(Row *row, const Row *header) {
    size_t spread = 0;
    bool has_pattern = false;
    bool has_dividers = false;
    for (size_t i = 0; i < row->cells.count; i++) {
        const Slice text = row->cells.items[i].text;
        spread += cell_is_pattern(text) ? text.length : 1;
        has_pattern |= text.length > 1 && cell_is_pattern(text);
        has_dividers |= !cell_is_filled(text);
    }
    size_t wanted = 0;
    for (size_t i = 0; has_pattern && i < header->cells.count; i++) {
        wanted += has_dividers || cell_is_filled(header->cells.items[i].text);
        has_pattern = !cell_is_range(header->cells.items[i].text);
    }
    if (!has_pattern || spread != wanted) {
        return;
    }
    size_t packed = row->cells.count;
    size_t place = header->cells.count;
    VECTOR_RESIZE(&row->cells, place);
    while (packed > 0) {
        const Cell cell = row->cells.items[--packed];
        const bool is_pattern = cell_is_pattern(cell.text);
        for (uint32_t i = is_pattern ? (uint32_t)cell.text.length : 1; i-- > 0;) {
            const uint32_t start = MIN(cell.span.start + i, cell.span.end);
            const Span span = {cell.span.source, start, MIN(start + 1, cell.span.end)};
            while (!has_dividers && !cell_is_filled(header->cells.items[place - 1].text)) {
                row->cells.items[--place] = (Cell){slice_of(""), span};
            }
            row->cells.items[--place] = is_pattern ? (Cell){{cell.text.bytes + i, 1}, span} : cell;
        }
    }
    while (place > 0) {
        row->cells.items[--place] = (Cell){slice_of(""), row->span};
    }
    row->was_packed = true;
}

static void align_else(Row *row, size_t wanted) {
    const size_t kept = cell_is_divider(row->cells.items[0].text) ? 2 : 1;
    const size_t count = row->cells.count;
    assert(count < wanted);
    if (kept > count) {
        return;
    }
    VECTOR_RESIZE(&row->cells, wanted);
    Cell *cells = row->cells.items;
    memmove(cells + kept + wanted - count, cells + kept, (count - kept) * sizeof *cells);
    for (size_t i = kept; i < kept + wanted - count; i++) {
        cells[i] = (Cell){slice_of(""), cells[kept - 1].span};
    }
}

void layout_align(const RowScanner *scanner, const Row *header, Row *row) {
    if (row->cells.count >= header->cells.count) {
        return;
    }
    if (layout_is_else(row) && (splits_at_blanks(scanner) || scanner->separator == SEPARATOR_BAR)) {
        align_else(row, header->cells.count);
    } else {
        spread_patterns(row, header);
    }
}

bool layout_scan_row(RowScanner *body, const Row *header, Row *row) {
    if (!row_scan(body, row)) {
        return false;
    }
    body->stage = STAGE_IN_BODY;
    layout_align(body, header, row);
    return true;
}

static size_t count_bits(const Row *header, const Row *row) {
    size_t bits = header->cells.count == 2 && header->cells.items[0].text.length == 0; // no inputs
    for (size_t i = 0; i < header->cells.count; i++) {
        const Slice title = header->cells.items[i].text;
        const Slice text = row_cell(row, i).text;
        bits += title.length > 0 && (cell_bit(text) != CELL_OTHER || cell_is_pattern(text) ||
                                     cell_title(title).kind == TITLE_RANGE);
    }
    return bits;
}

bool layout_has_rows_of_bits(TableLayout layout) {
    enum { SAMPLED_ROWS = 4 };
    Row header = {0};
    Row row = {0};
    size_t rows = 0;
    size_t rows_of_bits = 0;
    if (layout.score > 0 && row_scan(&layout.header, &header)) {
        for (; rows < SAMPLED_ROWS && layout_scan_row(&layout.body, &header, &row); rows++) {
            rows_of_bits += count_bits(&header, &row) >= 2 || layout_is_else(&row);
        }
    }
    row_free(&header);
    row_free(&row);
    return rows_of_bits > 0 && 2 * rows_of_bits >= rows;
}

static bool is_infix(Slice word) {
    return slice_is_among(word,
                          "and or xor nand nor xnor et ou + * . & && ^ · ∧ ∨ ⊕ -> => <-> → ↔");
}

static void join_titles(Row *header) {
    size_t count = 0;
    bool awaits_operand = false;
    for (size_t i = 0; i < header->cells.count; i++) {
        const Cell cell = header->cells.items[i];
        Cell *last = &header->cells.items[count - (count > 0)];
        if (count > 0 && !cell_is_divider(cell.text) && !cell_is_divider(last->text) &&
            (awaits_operand || is_infix(cell.text))) {
            last->span = span_join(last->span, cell.span);
            last->text = span_text(last->span);
        } else {
            header->cells.items[count++] = cell;
        }
        awaits_operand = is_infix(cell.text) || slice_is_among(cell.text, "not non (not");
    }
    header->cells.count = count;
}

static bool parts_sides(Slice text) {
    return cell_is_divider(text) || slice_is_among(text, "-> => →");
}

// Only if that is all that the header lacks.
static void copy_dividers(Row *header, const Row *row) {
    size_t titles = header->cells.count;
    size_t dividers = 0;
    for (size_t i = 0; i < row->cells.count; i++) {
        dividers += parts_sides(row->cells.items[i].text);
        if (parts_sides(row_cell(header, i).text)) {
            return;
        }
    }
    if (titles + dividers != row->cells.count) {
        return;
    }
    VECTOR_RESIZE(&header->cells, row->cells.count);
    for (size_t i = row->cells.count; i-- > 0;) {
        const Cell cell = row->cells.items[i];
        header->cells.items[i] = parts_sides(cell.text) ? cell : header->cells.items[--titles];
    }
}

void layout_fit_titles(Row *header, const Row *row) {
    if (header->cells.count > row->cells.count) {
        join_titles(header);
    } else if (header->cells.count < row->cells.count) {
        copy_dividers(header, row);
    }
}
