// Digital's saved truth tables: XML with a <variable name="A"/> for each input, and for each output
// a <name> and its <values>, one character a row.
#include "base/limits.h"
#include "base/number.h"
#include "base/utf8.h"
#include "ir/truth_table.h"
#include "read/read.h"

#include <inttypes.h>

enum { SAMPLED_BYTES = 1 << 12 };

typedef struct {
    const Source *source;
    Diagnostics *diagnostics;
    VECTOR(Slice) names[2]; // of the inputs, and of the outputs
    VECTOR(Slice) values;
    Arena storage;
} Saved;

static uint32_t entity_character(Slice name) {
    static const char *const named[][2] = {
        {"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (slice_is(name, named[i][0])) {
            return (uint32_t)named[i][1][0];
        }
    }
    const bool is_hex = slice_starts_with(name, "#x");
    uint64_t code = 0;
    const bool is_number = slice_starts_with(name, "#") &&
                           number_parse(slice_from(name, is_hex ? 2 : 1),
                                        is_hex ? RADIX_HEX : RADIX_DECIMAL, &code, 20) == NUMBER_OK;
    return is_number && code >= ' ' ? (uint32_t)code : UTF8_INVALID;
}

static Slice unescape(Saved *saved, Slice rest) {
    Text text = {0};
    rest = slice_trim(rest);
    for (Slice piece; slice_next_field(&rest, '&', &piece);) {
        text_add_slice(&text, piece);
        if (slice_next_field(&rest, ';', &piece)) {
            utf8_add(&text, entity_character(piece));
        }
    }
    Text printable = {0};
    utf8_add_printable(&printable, text_slice(&text));
    const char *kept = arena_copy(&saved->storage, text_slice(&printable));
    text_free(&text);
    text_free(&printable);
    return slice_of(kept);
}

static Slice name_attribute(Slice tag) {
    const char *key = slice_find(tag, "name");
    Slice rest = slice_from(tag, key == NULL ? tag.length : (size_t)(key - tag.bytes));
    Slice value = {tag.bytes, 0};
    Slice skipped;
    slice_next_field(&rest, '=', &skipped);
    rest = slice_trim(rest);
    if (rest.length > 0) {
        const char quote = rest.bytes[0];
        rest = slice_from(rest, 1);
        slice_next_field(&rest, quote, &value);
    }
    return value;
}

static Status add_name(Saved *saved, bool is_output, Slice written, Slice tag) {
    const Slice name = unescape(saved, written);
    if (name.length == 0) {
        return report_error(saved->diagnostics, span_of(saved->source, tag), "this has no name");
    }
    VECTOR_PUSH(&saved->names[is_output], name);
    return STATUS_OK;
}

static Status read_elements(Saved *saved) {
    Slice rest = saved->source->text;
    Slice content;
    Slice tag;
    slice_next_field(&rest, '<', &content);
    while (rest.length > 0) {
        const char *comment_end =
            slice_starts_with(rest, "!--") ? slice_find(rest, "-->") : rest.bytes;
        rest = slice_from(rest,
                          comment_end == NULL ? rest.length : (size_t)(comment_end - rest.bytes));
        Slice element = content = (Slice){rest.bytes, 0};
        if (!slice_next_field(&rest, '>', &tag)) {
            break;
        }
        slice_next_field(&rest, '<', &content);
        Slice words = tag;
        slice_next_word(&words, &element);
        if (slice_is(element, "variable")) {
            TRY(add_name(saved, false, name_attribute(words), tag));
        } else if (slice_is(element, "name")) {
            TRY(add_name(saved, true, content, tag));
        } else if (slice_is(element, "values")) {
            VECTOR_PUSH(&saved->values, slice_trim(content));
        } else if (slice_is(element, "/truthTable")) {
            return STATUS_OK;
        }
    }
    return report_error(saved->diagnostics, NOWHERE, "%s ends before </truthTable>",
                        saved->source->name);
}

static Status read_values(const Saved *saved, uint32_t output, TruthTable *table) {
    const Slice values = saved->values.items[output];
    if (values.length != truth_table_rows(table)) {
        return report_error(saved->diagnostics, span_of(saved->source, values),
                            "there are %zu values here, for %" PRIu32 " rows", values.length,
                            truth_table_rows(table));
    }
    for (uint32_t row = 0; row < values.length; row++) {
        const char symbol = ascii_to_lower(values.bytes[row]);
        if (strchr("01x-", symbol) == NULL) {
            return report_error(saved->diagnostics,
                                span_of(saved->source, (Slice){values.bytes + row, 1}),
                                "a value is 0, 1 or X");
        }
        truth_table_set(table, output, row,
                        symbol == '0'   ? VALUE_OFF
                        : symbol == '1' ? VALUE_ON
                                        : VALUE_DONT_CARE);
    }
    return STATUS_OK;
}

static Status add_ports(const Saved *saved, bool is_output, Ports *ports) {
    const Slice *names = saved->names[is_output].items;
    const size_t added = ports_add_columns(ports, names, saved->names[is_output].count);
    return added == saved->names[is_output].count
               ? STATUS_OK
               : report_error(saved->diagnostics, NOWHERE, "%s has two columns named '%.*s'",
                              saved->source->name, SLICE_PRINTF(names[added]));
}

static Status read_saved(Saved *saved, Design *design) {
    TRY(read_elements(saved));
    const size_t inputs = saved->names[0].count;
    const size_t outputs = saved->names[1].count;
    if (outputs == 0 || outputs != saved->values.count) {
        return report_error(saved->diagnostics, NOWHERE,
                            "%s needs results, each with a <name> and <values>",
                            saved->source->name);
    }
    if (outputs > LIMIT_PORT_BITS || !truth_table_fits((uint32_t)inputs, (uint32_t)outputs) ||
        !cover_fits(shape_of((uint32_t)inputs, (uint32_t)outputs), word_bit((uint32_t)inputs))) {
        return report_limit(saved->diagnostics, NOWHERE,
                            "%s is past the limit of %d inputs, or of %d MB as terms",
                            saved->source->name, LIMIT_TABLE_INPUTS, LIMIT_COVER_BYTES >> 20);
    }
    TRY(add_ports(saved, false, &design->inputs));
    TRY(add_ports(saved, true, &design->outputs));
    TruthTable table = truth_table_new((uint32_t)inputs, (uint32_t)outputs);
    Status status = STATUS_OK;
    for (uint32_t output = 0; status == STATUS_OK && output < outputs; output++) {
        status = read_values(saved, output, &table);
    }
    if (status == STATUS_OK) {
        design->form = BODY_TWO_LEVEL;
        design->two_level = truth_table_to_two_level(&table);
    }
    truth_table_free(&table);
    return status;
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    (void)options;
    Saved saved = {.source = source, .diagnostics = diagnostics};
    const Status status = read_saved(&saved, design);
    VECTOR_FREE(&saved.names[0]);
    VECTOR_FREE(&saved.names[1]);
    VECTOR_FREE(&saved.values);
    arena_free(&saved.storage);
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
    .recognise = recognise,
    .read = read,
};
