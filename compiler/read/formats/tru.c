// Digital's saved truth tables: XML with a <variable name="A"/> for each input, and for each output
// a <name> and its <values>, one character a row.
#include "base/limits.h"
#include "base/utf8.h"
#include "ir/truth_table.h"
#include "read/common/xml.h"
#include "read/table/table.h"

enum { SAMPLED_BYTES = 1 << 12 };

typedef struct {
    const Source *source;
    Diagnostics *diagnostics;
    VECTOR(Slice) names[2]; // of the inputs, and of the outputs
    VECTOR(Slice) values;   // by output
    VECTOR(Span) value_places;
    bool has_ended;
    Arena storage;
} TruReader;

static Status add_name(TruReader *reader, bool is_output, Slice name, Span tag) {
    name = slice_trim(name);
    if (name.length == 0) {
        return report_error(reader->diagnostics, tag, "this has no name");
    }
    Text printable = {0};
    utf8_add_printable(&printable, name);
    VECTOR_PUSH(&reader->names[is_output],
                slice_of(arena_copy(&reader->storage, text_slice(&printable))));
    text_free(&printable);
    return STATUS_OK;
}

static Status read_element(void *context, const XmlElement *element) {
    TruReader *reader = context;
    const Slice name = slice_of(element->name);
    const Slice text = slice_trim(text_slice(&element->text));
    if (reader->has_ended) {
        return STATUS_OK;
    }
    if (slice_is(name, "variable")) {
        return add_name(reader, false, slice_of(xml_attribute(element, "name")), element->tag);
    }
    if (slice_is(name, "name")) {
        return add_name(reader, true, text, element->tag);
    }
    if (slice_is(name, "values")) {
        VECTOR_PUSH(&reader->values, slice_of(arena_copy(&reader->storage, text)));
        VECTOR_PUSH(&reader->value_places,
                    span_of(reader->source, slice_trim(span_text(element->content))));
    }
    reader->has_ended = slice_is(name, "truthTable");
    return STATUS_OK;
}

static Status check_values(const TruReader *reader, size_t output, size_t rows) {
    const Slice values = reader->values.items[output];
    Span place = reader->value_places.items[output];
    if (values.length != rows) {
        return report_error(reader->diagnostics, place, "there are %zu values here, for %zu rows",
                            values.length, rows);
    }
    const uint32_t valid = (uint32_t)strspn(values.bytes, "01xX-");
    if (valid == rows) {
        return STATUS_OK;
    }
    if (slice_equals(span_text(place), values)) { // no entity or comment shifts the columns
        place = (Span){place.source, place.start + valid, place.start + valid + 1};
    }
    return report_error(reader->diagnostics, place, "a value is 0, 1 or X");
}

static Status add_ports(const TruReader *reader, bool is_output, Ports *ports) {
    const Slice *names = reader->names[is_output].items;
    const size_t added = ports_add_columns(ports, names, reader->names[is_output].count);
    return added == reader->names[is_output].count
               ? STATUS_OK
               : report_error(reader->diagnostics, NOWHERE, "%s has two columns named '%.*s'",
                              reader->source->name, SLICE_PRINTF(names[added]));
}

static Status read_truth_table(TruReader *reader, Design *design) {
    TRY(xml_read(reader->source, read_element, reader, reader->diagnostics));
    if (!reader->has_ended) {
        return report_error(reader->diagnostics, NOWHERE, "%s ends before </truthTable>",
                            reader->source->name);
    }
    const size_t inputs = reader->names[0].count;
    const size_t outputs = reader->names[1].count;
    if (outputs == 0 || outputs != reader->values.count) {
        return report_error(reader->diagnostics, NOWHERE,
                            "%s needs results, each with a <name> and <values>",
                            reader->source->name);
    }
    if (outputs > LIMIT_PORT_BITS || !truth_table_fits((uint32_t)inputs, (uint32_t)outputs) ||
        !cover_fits(shape_of((uint32_t)inputs, (uint32_t)outputs), word_bit((uint32_t)inputs))) {
        return report_limit(reader->diagnostics, NOWHERE,
                            "%s is past the limit of %d inputs, or of %d MB as terms",
                            reader->source->name, LIMIT_TABLE_INPUTS, LIMIT_COVER_BYTES >> 20);
    }
    TRY(add_ports(reader, false, &design->inputs));
    TRY(add_ports(reader, true, &design->outputs));
    for (size_t output = 0; output < outputs; output++) {
        TRY(check_values(reader, output, (size_t)1 << inputs));
    }
    table_set_output_columns(design, reader->values.items);
    return STATUS_OK;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    (void)options;
    TruReader reader = {.source = source, .diagnostics = diagnostics};
    const Status status = read_truth_table(&reader, design);
    VECTOR_FREE(&reader.names[0]);
    VECTOR_FREE(&reader.names[1]);
    VECTOR_FREE(&reader.values);
    VECTOR_FREE(&reader.value_places);
    arena_free(&reader.storage);
    return status;
}

static Match recognise(Slice text) {
    const Slice head = slice_trim((Slice){text.bytes, MIN(text.length, SAMPLED_BYTES)});
    return slice_starts_with(head, "<") && slice_find(head, "<truthTable") != NULL ? MATCH_CERTAIN
                                                                                   : MATCH_NONE;
}

const Reader reader_tru = {
    .name = "tru",
    .summary = "a truth table saved by Digital",
    .extensions = "tru",
    .extension_match = MATCH_FALLBACK,
    .recognise = recognise,
    .read = read,
};
