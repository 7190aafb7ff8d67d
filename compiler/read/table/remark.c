// A row is first judged by its cells. If they are not values, it is judged again by its words,
// split at every separator, since the row may not use the table's own.
#include "read/table/remark.h"

#include "base/utf8.h"
#include "read/table/cell.h"

enum { LONGEST_TAIL = 1 << 12 };

typedef struct {
    size_t words;
    size_t values;
    size_t run; // of values, up to the last word that was counted
    size_t longest_run;
    bool has_digits_of_bits;
} WordCounts;

static bool next_token(Slice *rest, Slice *token) {
    static const char separators[] = " \t\n,;|&\"";
    size_t start = 0;
    while (start < rest->length && strchr(separators, rest->bytes[start]) != NULL) {
        start++;
    }
    size_t end = start;
    while (end < rest->length && strchr(separators, rest->bytes[end]) == NULL) {
        end++;
    }
    *token = (Slice){rest->bytes + start, end - start};
    *rest = slice_from(*rest, end);
    return token->length > 0;
}

static bool is_value(Slice text, const RowModel *model) {
    return cell_is_value(text) ||
           (text.length > 0 && model->has_hex && slice_has_only(text, NUMBER_SYMBOLS "-"));
}

static bool has_year(Slice token) {
    for (size_t start = 0, end = 0; start < token.length; start = ++end) {
        while (end < token.length && ascii_is_digit(token.bytes[end])) {
            end++;
        }
        if (end - start == strlen("2000") && slice_starts_with(slice_from(token, start), "20")) {
            return true;
        }
    }
    return false;
}

// Digits and their punctuation, with the letters and signs that are typed or scanned for 0 and 1.
static bool looks_like_numeral(Slice token) {
    static const uint32_t lookalikes[] = U"0123456789-+:/._OoIlОоІΟοΙ○◯〇";
    while (token.length > 0) {
        const uint32_t character = utf8_next(&token);
        size_t place = 0;
        while (lookalikes[place] != 0 && lookalikes[place] != character) {
            place++;
        }
        if (lookalikes[place] == 0) {
            return false;
        }
    }
    return true;
}

static void count_words(Slice text, const RowModel *model, WordCounts *counts) {
    for (Slice token; next_token(&text, &token);) {
        if (slice_has_only(token, "-:/.=")) {
            continue; // as likely punctuation as a don't care
        }
        if ((looks_like_numeral(token) || is_value(token, model)) && !has_year(token)) {
            counts->values++;
            counts->run++;
            counts->longest_run = MAX(counts->longest_run, counts->run);
            counts->has_digits_of_bits |= token.length > 2 && slice_has_only(token, "01OIlxX-:/._");
        } else {
            counts->words++;
            counts->run = 0;
        }
    }
}

// Between blanks a `;` starts a comment, which hides the rest of a row such as `m3;1;1;0`.
static Slice hidden_tail(const Row *row) {
    Slice rest = slice_from(row->span.source->text, row->span.end);
    Slice tail = {rest.bytes, 0};
    rest.length = MIN(rest.length, LONGEST_TAIL);
    if (slice_starts_with(rest, ";")) {
        slice_next_line(&rest, &tail);
    }
    return tail;
}

// `F = AB`, `x = don't care` or `where 1 = on`, but not the mistyped row `0 = 1`.
static bool is_legend(const Row *row) {
    Slice rest = span_text(row->span);
    Slice before;
    Slice meaning;
    if (!slice_next_field(&rest, '=', &before) || !next_token(&rest, &meaning)) {
        return false;
    }
    Slice symbol = {before.bytes, 0};
    for (Slice token; next_token(&before, &token); symbol = token) {
        if (cell_is_value(symbol)) {
            return false;
        }
    }
    if (symbol.length == 0 || !slice_is_alphanumeric(symbol, "-?*_")) {
        return false;
    }
    const CellBit bit = cell_bit(meaning);
    return bit == CELL_OTHER ? !cell_is_value(meaning)
                             : bit == cell_bit(symbol) && !slice_equals(symbol, meaning);
}

static bool is_totals(const Row *row) {
    size_t first = 0;
    while (first + 1 < row->cells.count && !cell_is_filled(row->cells.items[first].text)) {
        first++;
    }
    Slice word = row->cells.items[first].text;
    word.length -= slice_ends_with(word, ":");
    return cell_is_total(word);
}

bool line_looks_like_data(const Row *row, const RowModel *model) {
    if (is_totals(row) || is_legend(row)) {
        return false;
    }
    WordCounts counts = {0};
    for (size_t i = 0; i < row->cells.count; i++) {
        count_words(row->cells.items[i].text, model, &counts);
    }
    if (model->splits_at_blanks) {
        count_words(hidden_tail(row), model, &counts);
    }
    if (counts.words == 0) {
        return counts.values > 1 || counts.has_digits_of_bits;
    }
    const size_t together = counts.values > counts.words ? counts.values : counts.longest_run;
    return together > 1 && 2 * together > model->values;
}

// Between blanks every sentence has cells, so there it takes more to make a row of values.
static bool has_values_in_place(const Row *row, const RowModel *model) {
    size_t filled = 0;
    size_t values = 0;
    bool has_phrase = false;
    for (size_t i = 0; i < MIN(row->cells.count, model->columns); i++) {
        const Slice text = row->cells.items[i].text;
        if (!model->holds_values[i] || text.length == 0) {
            continue;
        }
        filled++;
        if (!is_value(text, model)) {
            has_phrase |= memchr(text.bytes, ' ', text.length) != NULL;
            continue;
        }
        const bool is_numeral = ascii_is_digit(text.bytes[0]) && !has_year(text);
        if (2 * ++values >= model->values ||
            (is_numeral &&
             (!model->splits_at_blanks || (filled == 1 && row->cells.count == model->columns)))) {
            return true;
        }
    }
    const bool fills_columns = filled == model->values && (filled > 1 || model->columns == 1);
    return (values > 0 && 2 * values >= filled) ||
           (fills_columns && !has_phrase && !model->splits_at_blanks);
}

LineKind line_kind(const Row *row, const RowModel *model) {
    const Slice first = row->cells.items[0].text;
    const bool may_be_legend = slice_starts_with(row_cell(row, 1).text, "=");
    const bool may_be_totals = first.length == 0 || !ascii_is_digit(first.bytes[0]);
    if (may_be_totals && is_totals(row)) {
        return LINE_REMARK;
    }
    if (model->values == 0 ||
        (!(may_be_legend && is_legend(row)) && has_values_in_place(row, model))) {
        return LINE_VALUES;
    }
    if (!line_looks_like_data(row, model)) {
        return LINE_REMARK;
    }
    const bool is_split = row->cells.count > 1 && row->cells.items[1].text.length > 0;
    return is_split && row->cells.count == model->columns ? LINE_VALUES : LINE_STRAY;
}

Status report_stray_line(const Row *row, Diagnostics *diagnostics) {
    report_error(diagnostics, row->span,
                 "this line looks like a row of values, but does not fit the table's columns");
    report_hint(diagnostics, "separate its cells as in the header, or start a comment with #");
    return STATUS_BAD_INPUT;
}

// Weights such as 8 4 2 1, or bit numbers such as 3 2 1 0, over the titles of a table of bits.
static bool numbers_columns(const Row *row) {
    size_t count = 0;
    uint64_t previous = 0;
    for (size_t i = 0; i < row->cells.count; i++) {
        uint64_t number = 0;
        if (slice_to_unsigned(row->cells.items[i].text, &number)) {
            if (count++ > 0 && previous > 1 && previous != 2 * number && previous != number + 1) {
                return false;
            }
            if (count == 1 && number < 2) {
                return false;
            }
            previous = number;
        }
    }
    return count > 2 && previous < 2;
}

Status check_title_lines(RowScanner start, RowScanner header, const RowModel *model,
                         Diagnostics *diagnostics) {
    RowModel decimal = *model; // a title such as `A B C` is no row of hex digits
    decimal.has_hex = false;
    Row row = {0};
    Status status = STATUS_OK;
    while (status == STATUS_OK && start.rest.bytes < header.rest.bytes && row_scan(&start, &row) &&
           start.rest.bytes <= header.rest.bytes) {
        if (!row_is_roles(&row) && (model->has_hex || !numbers_columns(&row)) &&
            line_looks_like_data(&row, &decimal)) {
            status = report_error(diagnostics, row.span,
                                  "this line looks like a row of values, but is not under a row "
                                  "of titles that fits it");
            report_hint(diagnostics, "check it for typing errors, or start a comment with #");
        }
    }
    row_free(&row);
    return status;
}
