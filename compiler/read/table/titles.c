// The header of a table, which may take two rows: roles or group titles above or below the names.
#include "base/limits.h"
#include "read/table/remark.h"
#include "read/table/sheet.h"

// Whether `names` has a different title over each cell of `row`.
static bool names_every_cell(const Row *names, const Row *row) {
    Names seen = {0};
    bool has_names = true;
    for (size_t i = 0; has_names && i < row->cells.count; i++) {
        const Slice name = row_cell(names, i).text;
        const uint32_t count = names_count(&seen);
        has_names = !cell_is_filled(row->cells.items[i].text) ||
                    (cell_is_filled(name) && names_add(&seen, name) == count);
    }
    names_free(&seen);
    return has_names;
}

// Such as `(volts)` or `[lamp]`, in every cell that is filled.
static bool is_units(const Row *row) {
    bool is_bracketed = true;
    for (size_t i = 0; i < row->cells.count; i++) {
        const Slice text = row->cells.items[i].text;
        is_bracketed &= !cell_is_filled(text) ||
                        (slice_starts_with(text, "(") && slice_ends_with(text, ")")) ||
                        (slice_starts_with(text, "[") && slice_ends_with(text, "]"));
    }
    return is_bracketed;
}

// A role over several columns is a merged cell, which is saved in the first of them.
static void apply_roles(Sheet *sheet, const Row *roles) {
    const bool is_aligned =
        !splits_at_blanks(&sheet->layout.header) || roles->cells.count == sheet->columns.count;
    bool has[3] = {false};
    ColumnRole role = ROLE_NONE;
    sheet->has_roles_row = is_aligned;
    for (size_t i = 0; is_aligned && i < sheet->columns.count; i++) {
        SheetColumn *column = &sheet->columns.items[i];
        Slice text = row_cell(roles, i).text;
        Slice word = text;
        slice_next_word(&text, &word);
        role = word.length > 0 ? cell_role(word) : role;
        column->stated_role = role;
        has[role] = true;
        sheet->has_roles_row &=
            word.length > 0 || column->title.text.length == 0 || column->is_label;
    }
    sheet->has_roles_row &= has[ROLE_INPUT] && has[ROLE_OUTPUT];
}

static void add_columns(Sheet *sheet, const Row *names, const Row *other, const Row *first) {
    const bool may_lack_titles = !splits_at_blanks(&sheet->layout.header);
    const size_t count = MAX(names->cells.count, may_lack_titles ? first->cells.count : 0);
    // A title that is merged over both rows is saved in the upper one.
    size_t upper_titles = 0;
    for (size_t i = 0; i < other->cells.count; i++) {
        upper_titles += cell_is_filled(other->cells.items[i].text);
    }
    for (size_t i = 0; i < count; i++) {
        Cell title = row_cell(names, i);
        if (title.text.length == 0 && upper_titles > 1 && i < other->cells.count &&
            cell_role(other->cells.items[i].text) == ROLE_NONE &&
            cell_bit(row_cell(first, i).text) != CELL_OTHER) {
            title = other->cells.items[i];
        }
        title.text = slice_of(arena_copy(&sheet->storage, title.text));
        VECTOR_PUSH(&sheet->columns,
                    (SheetColumn){.title = title, .is_label = cell_is_label(title.text)});
    }
    if (other->cells.count > 0) {
        apply_roles(sheet, other);
    }
}

// Whether the header is rather the first row of values, mistyped: half of it is spelled like the
// row below, and the row above has a name for each of its cells.
static bool is_mistyped_row(const Row *above, const Row *header, const Row *below) {
    size_t filled = 0;
    size_t values = 0;
    size_t names = 0;
    for (size_t i = 0; i < header->cells.count; i++) {
        const Slice text = header->cells.items[i].text;
        const Slice under = row_cell(below, i).text;
        filled += cell_is_filled(text);
        names += cell_is_filled(row_cell(above, i).text);
        values += cell_is_value(text) && under.length > 0 &&
                  (ascii_is_digit(text.bytes[0]) ? cell_is_pattern(text) || under.length > 1
                                                 : !ascii_is_digit(under.bytes[0]));
    }
    return 2 * values >= filled && names == filled && above->cells.count == header->cells.count &&
           names_every_cell(above, header) && !row_is_roles(above);
}

// The same for a row that is mistyped all through, or split in another way: it has a 0 or a 1 and
// little but values, under at least as many names.
static bool is_garbled_row(const Row *above, const Row *header, const RowModel *model) {
    size_t filled = 0;
    size_t names = 0;
    bool has_digit = false;
    for (size_t i = 0; i < MAX(above->cells.count, header->cells.count); i++) {
        const Slice text = row_cell(header, i).text;
        filled += cell_is_filled(text);
        names += cell_is_filled(row_cell(above, i).text);
        has_digit |= slice_starts_with(text, "0") || slice_starts_with(text, "1");
    }
    return has_digit && names >= filled && !row_is_roles(above) &&
           line_looks_like_data(header, model);
}

static bool has_binary_digit(const Row *row) {
    bool has = false;
    for (size_t i = 0; i < row->cells.count; i++) {
        has |= slice_is_among(row->cells.items[i].text, "0 1");
    }
    return has;
}

// What is passed over in the header and above it must not be a row of the table.
static Status check_passed_over(const Sheet *sheet, const Row *above, bool is_subtitle) {
    const TableLayout *layout = &sheet->layout;
    RowModel model = {.splits_at_blanks = splits_at_blanks(&layout->header)};
    for (size_t i = 0; i < sheet->row.cells.count; i++) {
        model.values += cell_is_value(sheet->row.cells.items[i].text);
    }
    const bool is_data = !row_is_roles(&sheet->header) &&
                         ((is_subtitle && (has_binary_digit(&sheet->header) ||
                                           line_looks_like_data(&sheet->header, &model))) ||
                          is_mistyped_row(above, &sheet->header, &sheet->row) ||
                          is_garbled_row(above, &sheet->header, &model));
    TRY(check_title_lines(layout->start, is_subtitle || is_data ? layout->above : layout->header,
                          &model, sheet->diagnostics));
    if (is_data) {
        report_error(sheet->diagnostics, sheet->header.span,
                     "this line looks like a row of values, but some of its cells are not values");
        report_hint(sheet->diagnostics, "write the digits 0 and 1, or x for a don't care");
        return STATUS_BAD_INPUT;
    }
    return STATUS_OK;
}

Status sheet_read_titles(Sheet *sheet) {
    TableLayout layout = sheet->layout;
    Row above = {0};
    if (layout.has_above) {
        row_scan(&layout.above, &above);
    }
    row_scan(&layout.header, &sheet->header);
    if (row_scan(&layout.body, &sheet->row) && !layout_is_else(&sheet->row) &&
        splits_at_blanks(&layout.body)) {
        layout_fit_titles(&sheet->header, &sheet->row);
    }
    const bool is_subtitle =
        layout.has_above && !row_is_roles(&above) && names_every_cell(&above, &sheet->header) &&
        (row_is_roles(&sheet->header) || is_units(&sheet->header) ||
         !names_every_cell(&sheet->header, &sheet->header)) &&
        (layout.body.separator < SEPARATOR_BLANKS || layout.body.separator == SEPARATOR_HTML ||
         above.cells.count == sheet->header.cells.count);
    add_columns(sheet, is_subtitle ? &above : &sheet->header, is_subtitle ? &sheet->header : &above,
                &sheet->row);
    sheet->has_title_rows = layout.has_above;
    if (is_subtitle && row_has_only_letter_roles(&sheet->header)) {
        sheet->letter_roles = sheet->header.span;
    }
    const Status status =
        layout.has_above ? check_passed_over(sheet, &above, is_subtitle) : STATUS_OK;
    row_free(&above);
    TRY(status);
    if (sheet->columns.count > LIMIT_PORT_BITS) {
        return report_limit(sheet->diagnostics, sheet->header.span,
                            "this table has more columns than the limit of %d", LIMIT_PORT_BITS);
    }
    return STATUS_OK;
}
