#include "sim/rows.h"

#include "base/utf8.h"
#include "emit/escape.h"

struct RowCell {
    const Field *field;
    bool is_output;
    uint32_t place;        // of its bits in a row
    size_t width;          // in a table
    const char *separator; // what follows it
};

static void add_cells(RowWriter *writer, const Fields *fields, bool is_output, BlockShape shape) {
    const char *separator = writer->style == ROWS_CSV     ? ","
                            : writer->style == ROWS_TABLE ? " "
                                                          : "\n";
    for (size_t i = 0; i < fields->list.count; i++) {
        const Field *field = &fields->list.items[i];
        const uint32_t place = tile_add_bits(&writer->values, field->columns, field->width,
                                             is_output ? column_of_output(shape, 0) : 0);
        tile_add_bits(&writer->known, is_output && shape.has_unknowns ? field->columns : NULL,
                      field->width, column_of_known(shape, 0));
        const size_t width =
            MAX(utf8_width(slice_of(field->name)), port_value_length(field->width, writer->radix));
        VECTOR_PUSH(&writer->cells, (RowCell){field, is_output, place, width, separator});
        writer->is_all_bits &= field->width == 1;
    }
}

RowWriter row_writer_new(const Design *design, BlockShape shape, RowStyle style, Radix radix) {
    RowWriter writer = {.style = style,
                        .radix = radix,
                        .inputs = fields_of(&design->inputs, style != ROWS_CSV),
                        .outputs = fields_of(&design->outputs, style != ROWS_CSV),
                        .is_all_bits = true};
    if (style != ROWS_EQUATIONS) {
        add_cells(&writer, &writer.inputs, false, shape);
    }
    if (style == ROWS_TABLE && writer.cells.count > 0) {
        VECTOR_LAST(&writer.cells).separator = " | ";
    }
    add_cells(&writer, &writer.outputs, true, shape);
    if (writer.cells.count > 0) {
        VECTOR_LAST(&writer.cells).separator = "\n";
    }
    tile_allocate(&writer.values);
    tile_allocate(&writer.known);
    writer.all_known = NEW_ARRAY(uint64_t, writer.values.words);
    for (size_t i = 0; i < writer.values.columns.count; i++) {
        if (writer.values.columns.items[i] != NO_COLUMN) {
            bits_set(writer.all_known, i);
        }
    }
    return writer;
}

void row_writer_header(const RowWriter *writer, Text *out) {
    for (size_t i = 0; writer->style != ROWS_EQUATIONS && i < writer->cells.count; i++) {
        const RowCell *cell = &writer->cells.items[i];
        const Slice name = slice_of(cell->field->name);
        if (writer->style == ROWS_CSV) {
            escape_csv(out, name.bytes);
        } else {
            text_add_repeated(out, " ", cell->width - utf8_width(name));
            utf8_add_printable(out, name);
        }
        text_add(out, cell->separator);
    }
}

static void write_value(const RowWriter *writer, const RowCell *cell, uint64_t *row,
                        uint64_t *known, Text *out) {
    const uint32_t width = cell->field->width;
    const uint32_t word = cell->place / WORD_BITS;
    uint64_t few_bits = row[word] >> cell->place % WORD_BITS & word_low_mask(width);
    uint64_t few_known = known[word] >> cell->place % WORD_BITS & word_low_mask(width);
    if (width == 1) {
        text_add_char(out, "xx01"[2 * few_known + few_bits]);
    } else if (width <= WORD_BITS) {
        port_value_write(out, (PortValue){width, &few_bits, &few_known}, writer->radix);
    } else {
        port_value_write(out, (PortValue){width, row + word, known + word}, writer->radix);
    }
}

static void align_right(Text *out, size_t start, size_t width) {
    const size_t length = out->length - start;
    if (length < width) {
        text_extend(out, width - length);
        memmove(out->bytes + start + width - length, out->bytes + start, length);
        memset(out->bytes + start, ' ', width - length);
    }
}

static void write_row(const RowWriter *writer, uint64_t *row, uint64_t *known, Text *out) {
    for (size_t i = 0; i < writer->cells.count; i++) {
        const RowCell *cell = &writer->cells.items[i];
        if (writer->style == ROWS_EQUATIONS) {
            utf8_add_printable(out, slice_of(cell->field->name));
            text_add(out, " = ");
        }
        const size_t start = out->length;
        write_value(writer, cell, row, cell->is_output ? known : writer->all_known, out);
        if (writer->style == ROWS_TABLE) {
            align_right(out, start, cell->width);
        }
        text_add(out, cell->separator);
    }
}

// CSV rows of single known bits, four cells at a time.
static void write_bit_rows(const RowWriter *writer, uint32_t count, Text *out) {
    static const char cells[16][8] = {"0,0,0,0,", "1,0,0,0,", "0,1,0,0,", "1,1,0,0,",
                                      "0,0,1,0,", "1,0,1,0,", "0,1,1,0,", "1,1,1,0,",
                                      "0,0,0,1,", "1,0,0,1,", "0,1,0,1,", "1,1,0,1,",
                                      "0,0,1,1,", "1,0,1,1,", "0,1,1,1,", "1,1,1,1,"};
    const size_t bits = writer->cells.count;
    char *line = text_extend(out, 2 * bits * count + sizeof cells[0]);
    for (uint32_t i = 0; i < count; i++, line += 2 * bits) {
        const uint64_t *row = tile_row(&writer->values, i);
        for (size_t bit = 0; bit < bits; bit += 4) {
            const size_t pattern = row[bit / WORD_BITS] >> bit % WORD_BITS & 15;
            memcpy(line + 2 * bit, cells[pattern], sizeof cells[0]);
        }
        line[2 * bits - 1] = '\n';
    }
    text_truncate(out, out->length - sizeof cells[0]);
}

void row_writer_rows(const RowWriter *writer, const Block *block, bool uses_avx2, Text *out) {
    const bool has_unknowns = block->shape.has_unknowns;
    for (uint32_t start = 0; writer->cells.count > 0 && start < block->count; start += TILE_ROWS) {
        const uint32_t count = MIN(block->count - start, TILE_ROWS);
        tile_load(&writer->values, block, start, uses_avx2);
        if (has_unknowns) {
            tile_load(&writer->known, block, start, uses_avx2);
        } else if (writer->style == ROWS_CSV && writer->is_all_bits) {
            write_bit_rows(writer, count, out);
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            write_row(writer, tile_row(&writer->values, i),
                      has_unknowns ? tile_row(&writer->known, i) : writer->all_known, out);
        }
    }
}

void row_writer_free(RowWriter *writer) {
    fields_free(&writer->inputs);
    fields_free(&writer->outputs);
    VECTOR_FREE(&writer->cells);
    tile_free(&writer->values);
    tile_free(&writer->known);
    free(writer->all_known);
    *writer = (RowWriter){0};
}
