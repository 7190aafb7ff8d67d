// The rows of a PLA file. Only symbols count, so a row may be wrapped over lines. A wrapped row
// must start and end with its lines, though: that is how a row of the wrong length is caught before
// it shifts all the rest.
#include "read/pla/pla.h"

#include "base/limits.h"
#include "ir/partition.h"

#include <assert.h>
#include <inttypes.h>

enum { VALUE_COUNT = VALUE_DONT_CARE + 1, LINES_TO_RECOGNISE = 2000 };

typedef struct {
    const Source *source;
    Diagnostics *diagnostics;
    PlaHeader header;
    TwoLevel *function;
    Cover row;                   // the row being read, as a cube for each Value
    Indices places[VALUE_COUNT]; // where the row of each cube starts in the text
    Slice row_start;             // from its first symbol to the end of that line
    uint32_t symbols;            // read so far in this row
    uint64_t row_count;
} RowReader;

static bool has_counts(const PlaHeader *header) {
    return header->inputs.count_place.source != NULL && header->outputs.count_place.source != NULL;
}

static bool is_filler(char byte) { return ascii_is_space(byte) || byte == '|'; }

static Cover *cover_for(TwoLevel *function, Value value) {
    Cover *const covers[VALUE_COUNT] = {&function->off, &function->on, &function->dont_care};
    return covers[value];
}

static void start_rows(RowReader *reader) {
    const PlaHeader *header = &reader->header;
    assert(has_counts(header) && !header->has_rows);
    const Shape shape = shape_of(header->inputs.count, header->outputs.count);
    const Value rest_if_off_is_listed = header->lists[VALUE_ON] ? VALUE_DONT_CARE : VALUE_ON;
    *reader->function =
        two_level_empty(shape, header->lists[VALUE_OFF] ? rest_if_off_is_listed : VALUE_OFF);
    reader->row = cover_empty(shape);
    for (Value value = 0; value <= VALUE_DONT_CARE; value++) {
        cover_add(&reader->row);
    }
    reader->header.has_rows = true;
}

static Status report_length(const RowReader *reader) {
    uint32_t symbols = 0;
    for (size_t i = 0; i < reader->row_start.length; i++) {
        symbols += !is_filler(reader->row_start.bytes[i]);
    }
    const Shape shape = reader->row.shape;
    return report_error(reader->diagnostics, span_of(reader->source, reader->row_start),
                        "this row has %" PRIu32 " symbol%s, where .i %" PRIu32 " and .o %" PRIu32
                        " call for %" PRIu32,
                        symbols, plural(symbols), shape.inputs, shape.outputs,
                        shape.inputs + shape.outputs);
}

static Status finish_row(RowReader *reader) {
    const Shape shape = reader->row.shape;
    assert(reader->symbols == shape.inputs + shape.outputs);
    for (Value value = 0; value <= VALUE_DONT_CARE; value++) {
        uint64_t *cube = cover_cube(&reader->row, value);
        Cover *cover = cover_for(reader->function, value);
        if (!cube_has_outputs(shape, cube)) {
            continue;
        }
        const Span place = span_of(reader->source, reader->row_start);
        if (!cover_fits(shape, cover->count + 1)) {
            return report_limit(reader->diagnostics, place, "the rows pass the limit of %d MB",
                                LIMIT_COVER_BYTES >> 20);
        }
        memmove(cube, cover_cube(&reader->row, 0), shape.input_words * sizeof *cube);
        cover_add_copy(cover, cube);
        VECTOR_PUSH(&reader->places[value], place.start);
        memset(cube + shape.input_words, 0, (shape.words - shape.input_words) * sizeof *cube);
    }
    reader->symbols = 0;
    reader->row_count++;
    return STATUS_OK;
}

static bool take_input(RowReader *reader, char symbol) {
    static const uint8_t literals[256] = {
        ['0'] = LITERAL_ZERO, ['1'] = LITERAL_ONE, ['-'] = LITERAL_FREE, ['2'] = LITERAL_FREE};
    const Literal literal = (Literal)literals[(uint8_t)symbol];
    cube_set_input(cover_cube(&reader->row, 0), reader->symbols, literal);
    return literal != LITERAL_NONE;
}

static bool take_output(RowReader *reader, char symbol) {
    Value value = VALUE_OFF;
    if (symbol == '1' || symbol == '4') {
        value = VALUE_ON;
    } else if (symbol == '-' || symbol == '2') {
        value = VALUE_DONT_CARE;
    } else if (symbol != '0' && symbol != '3') {
        return symbol == '~';
    }
    const Shape shape = reader->row.shape;
    if (reader->header.lists[value]) {
        cube_set_output(shape, cover_cube(&reader->row, value), reader->symbols - shape.inputs);
    }
    return true;
}

static Status read_symbols(RowReader *reader, Slice line) {
    const Shape shape = reader->row.shape;
    const bool continues_row = reader->symbols > 0;
    bool has_finished_row = false;
    if (!continues_row) {
        reader->row_start = line;
    }
    for (size_t i = 0; i < line.length; i++) {
        const char symbol = line.bytes[i];
        if (is_filler(symbol)) {
            continue;
        }
        if (has_finished_row && reader->symbols == 0 &&
            (continues_row || !is_filler(line.bytes[i - 1]))) {
            return report_length(reader);
        }
        const bool is_input = reader->symbols < shape.inputs;
        if (!(is_input ? take_input(reader, symbol) : take_output(reader, symbol))) {
            return report_error(reader->diagnostics,
                                span_of(reader->source, (Slice){line.bytes + i, 1}), "expected %s",
                                is_input ? "0, 1 or - for an input" : "0, 1, - or ~ for an output");
        }
        if (++reader->symbols == shape.inputs + shape.outputs) {
            TRY(finish_row(reader));
            has_finished_row = true;
        }
    }
    return has_finished_row && reader->symbols > 0 ? report_length(reader) : STATUS_OK;
}

static bool looks_like_row(Slice line) { return slice_has_only(line, "01234-~| \t\n\v\f\r"); }

static Status read_line(RowReader *reader, Slice line) {
    PlaHeader *header = &reader->header;
    if (header->has_ended && (line.bytes[0] == '.' || looks_like_row(line))) {
        return report_error(reader->diagnostics, span_of(reader->source, line),
                            "the PLA goes on after its end mark");
    }
    if (line.bytes[0] == '.') {
        return reader->symbols > 0
                   ? report_length(reader)
                   : pla_read_keyword(header, reader->source, line, reader->diagnostics);
    }
    Slice rest = line;
    slice_next_field(&rest, '#', &line);
    line = slice_trim(line);
    const bool is_outside = header->has_ended || header->inputs.count_place.source == NULL;
    if (is_outside && !looks_like_row(line)) {
        return STATUS_OK; // a title, or a closing remark
    }
    if (!has_counts(header)) {
        return report_error(reader->diagnostics, span_of(reader->source, line),
                            "expected .i and .o, the numbers of inputs and outputs, before a row");
    }
    if (!header->has_rows) {
        start_rows(reader);
    }
    return read_symbols(reader, line);
}

static Span row_place(const RowReader *reader, uint32_t start) {
    Slice rest = slice_from(reader->source->text, start);
    Slice line = rest;
    slice_next_line(&rest, &line);
    return span_of(reader->source, line);
}

static Status check_consistency(const RowReader *reader, const Design *design) {
    Overlap overlap;
    if (!covers_overlap(&reader->function->on, &reader->function->off, &overlap)) {
        return STATUS_OK;
    }
    const uint32_t on = reader->places[VALUE_ON].items[overlap.left];
    const uint32_t off = reader->places[VALUE_OFF].items[overlap.right];
    return report_error(reader->diagnostics, row_place(reader, MAX(on, off)),
                        "this row makes %s %d where the row on line %" PRIu64 " makes it %d",
                        design->outputs.columns.items[overlap.output], on > off,
                        span_line(row_place(reader, MIN(on, off))), on < off);
}

static Status read_all(RowReader *reader, Design *design) {
    const PlaHeader *header = &reader->header;
    Slice rest = reader->source->text;
    for (Slice line; slice_next_line(&rest, &line);) {
        line = slice_trim(line);
        if (line.length > 0 && line.bytes[0] != '#') {
            TRY(read_line(reader, line));
        }
    }
    if (!has_counts(header)) {
        return report_error(reader->diagnostics, span_of(reader->source, rest),
                            "expected .i and .o, the numbers of inputs and outputs");
    }
    if (!header->has_rows) {
        start_rows(reader);
    }
    if (reader->symbols > 0) {
        return report_length(reader);
    }
    if (header->promise_place.source != NULL && header->promised_rows != reader->row_count) {
        report_warning(reader->diagnostics, header->promise_place,
                       ".p promises %" PRIu64 " row%s, and the file has %" PRIu64,
                       header->promised_rows, plural(header->promised_rows), reader->row_count);
    }
    TRY(pla_name_ports(header, design, reader->diagnostics));
    return check_consistency(reader, design);
}

static Status read_pla(const Source *source, const ReadOptions *options, Design *design,
                       Diagnostics *diagnostics) {
    (void)options;
    design->form = BODY_TWO_LEVEL;
    RowReader reader = {.source = source,
                        .diagnostics = diagnostics,
                        .header.lists = {[VALUE_ON] = true, [VALUE_DONT_CARE] = true},
                        .function = &design->two_level};
    const Status status = read_all(&reader, design);
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        VECTOR_FREE(&reader.places[i]);
    }
    cover_free(&reader.row);
    VECTOR_FREE(&reader.header.inputs.names);
    VECTOR_FREE(&reader.header.outputs.names);
    return status;
}

static Match recognise(Slice text) {
    Slice line;
    for (uint32_t i = 0; i < LINES_TO_RECOGNISE && slice_next_line(&text, &line); i++) {
        Slice keyword;
        Slice count;
        if (slice_next_word(&line, &keyword) && slice_next_word(&line, &count) &&
            ascii_is_digit(count.bytes[0]) &&
            (slice_is_ignoring_case(keyword, ".i") || slice_is_ignoring_case(keyword, ".o") ||
             slice_is(keyword, ".mv"))) {
            return MATCH_CERTAIN;
        }
    }
    return MATCH_NONE;
}

const Reader reader_pla = {
    .name = "pla",
    .summary = "Berkeley PLA, as Espresso reads it",
    .extensions = "pla",
    .extension_match = MATCH_FALLBACK,
    .recognise = recognise,
    .read = read_pla,
};
