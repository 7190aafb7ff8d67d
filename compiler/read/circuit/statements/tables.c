#include "read/circuit/statements/tables.h"

#include "read/circuit/statements/machines.h"
#include "read/circuit/statements/signals.h"

#include <inttypes.h>

static Status count_bits(Elaborator *elaborator, Columns *columns) {
    columns->width = 0;
    for (uint32_t i = 0; i < columns->count; i++) {
        Operand bus = columns->items[i];
        TRY(to_bus(elaborator, &bus));
        columns->width += bus.datum.count;
        TRY(check_width(elaborator, bus.span, columns->width));
        columns->items[i] = columns->items[i].datum.kind == DATUM_MACHINE ? columns->items[i] : bus;
    }
    return STATUS_OK;
}

Status evaluate_input_columns(Elaborator *elaborator, const Syntax *first, Columns *columns) {
    TRY(evaluate_all(elaborator, first, &columns->items, &columns->count));
    return count_bits(elaborator, columns);
}

Status evaluate_output_columns(Elaborator *elaborator, const Syntax *first, Columns *columns) {
    size_t most = 0;
    for (const Syntax *column = first; column != NULL; column = column->next) {
        most++;
    }
    *columns = (Columns){.items = ALLOCATE(elaborator, Operand, most)};
    for (const Syntax *column = first; column != NULL; column = column->next) {
        const bool is_next = column->next != NULL && slice_is(span_text(column->span), "next") &&
                             find_binding(elaborator, column->name) == NULL;
        column = is_next ? column->next : column;
        TRY(evaluate_target(elaborator, column, is_next, &columns->items[columns->count++]));
    }
    return count_bits(elaborator, columns);
}

bool is_rule(const Syntax *row) {
    const Slice text = span_text(row->span);
    return slice_has_only(text, "-+ \t") && slice_find(text, "+") != NULL;
}

Status split_row(Elaborator *elaborator, const Syntax *row, RowText *text) {
    *text = (RowText){.outputs = span_text(row->span), .span = row->span};
    if (slice_find(text->outputs, "|") == NULL) {
        return report_error(elaborator->diagnostics, row->span,
                            "expected a row, with '|' after its inputs, or `end`");
    }
    slice_next_field(&text->outputs, '|', &text->inputs);
    return STATUS_OK;
}

static bool is_pattern(Slice cell, uint32_t width) {
    return slice_has_only(cell, "01-xX") &&
           (cell.length == width || (cell.length == 1 && !ascii_is_digit(cell.bytes[0])));
}

static void copy_pattern(Slice cell, uint32_t width, char *values) {
    for (uint32_t i = 0; i < width; i++) {
        const char value = cell.bytes[cell.length == width ? i : 0];
        values[i] = (char)(ascii_is_digit(value) ? value : '-');
    }
}

static Status read_cell(Elaborator *elaborator, Datum column, Span cell, char *values) {
    const Slice text = span_text(cell);
    const char *code = column.kind == DATUM_MACHINE ? machine_code(elaborator, column, text) : NULL;
    if (code != NULL || is_pattern(text, column.count)) {
        copy_pattern(code != NULL ? slice_of(code) : text, column.count, values);
        return STATUS_OK;
    }
    if ((text.length > 1 && slice_has_only(text, "01-xX") && !slice_starts_with(text, "0x")) ||
        !ascii_is_digit(text.bytes[0])) {
        report_error(elaborator->diagnostics, cell,
                     "expected %" PRIu32 " of 0, 1 and -, or a number", column.count);
        report_hint(
            elaborator->diagnostics,
            "a number that has only the digits 0 and 1 needs its radix, as in 0xA or 4'd10");
        return STATUS_BAD_INPUT;
    }
    Operand number = {.span = cell};
    TRY(evaluate_number(elaborator, cell, &number.datum));
    TRY(to_width(elaborator, &number, column.count));
    for (uint32_t i = 0; i < column.count; i++) {
        values[i] = number.datum.bits[column.count - 1 - i] == NODE_ONE ? '1' : '0';
    }
    return STATUS_OK;
}

Status read_cells(Elaborator *elaborator, const Columns *columns, Slice cells, Span row,
                  char *values) {
    TRY(spend_gates(elaborator, row, columns->width));
    if (columns->count > 1 && is_pattern(slice_trim(cells), columns->width)) {
        copy_pattern(slice_trim(cells), columns->width, values);
        return STATUS_OK;
    }
    uint32_t count = 0;
    for (Slice cell; slice_next_word(&cells, &cell); count++) {
        if (count < columns->count) {
            TRY(read_cell(elaborator, columns->items[count].datum, span_of(row.source, cell),
                          values));
            values += columns->items[count].datum.count;
        }
    }
    return count == columns->count
               ? STATUS_OK
               : report_error(elaborator->diagnostics, row,
                              "one side of this row has %" PRIu32 " value%s for %" PRIu32
                              " column%s",
                              count, plural(count), columns->count, plural(columns->count));
}

Status match_row(Elaborator *elaborator, const Columns *inputs, RowText row, NodeId *matches) {
    *matches = NO_NODE;
    if (slice_is(slice_trim(row.inputs), "else")) {
        return STATUS_OK;
    }
    char *values = ALLOCATE(elaborator, char, inputs->width);
    TRY(read_cells(elaborator, inputs, row.inputs, row.span, values));
    const Datum literals = new_bus(elaborator, inputs->width);
    uint32_t place = 0;
    for (uint32_t i = 0; i < inputs->count; i++) {
        const Datum bus = inputs->items[i].datum;
        for (uint32_t bit = bus.count; bit-- > 0; place++) {
            literals.bits[place] = values[place] == '-' ? NODE_ONE
                                   : values[place] == '1'
                                       ? bus.bits[bit]
                                       : build_not(netlist_of(elaborator), bus.bits[bit]);
        }
    }
    *matches = build_fold(netlist_of(elaborator), GATE_AND, literals.bits, literals.count);
    return STATUS_OK;
}

// A case that gives a value beats one that does not care.
static NodeId dont_care_of(Elaborator *elaborator, const Decision *decision, uint32_t column,
                           NodeId is_one) {
    const NodeId is_free = decision_gives(elaborator, decision, column, '-');
    if (is_free == NODE_ZERO) {
        return NO_NODE;
    }
    const NodeId is_set =
        build_or(netlist_of(elaborator), is_one, decision_gives(elaborator, decision, column, '0'));
    const NodeId is_open =
        build_and(netlist_of(elaborator), is_free, build_not(netlist_of(elaborator), is_set));
    return build_and(netlist_of(elaborator), elaborator->circuit->path, is_open);
}

Status assign_columns(Elaborator *elaborator, const Columns *outputs, const Decision *decision,
                      uint32_t first) {
    for (uint32_t i = 0; i < outputs->count; i++) {
        const Operand nets = outputs->items[i];
        for (uint32_t bit = nets.datum.count; bit-- > 0; first++) {
            const NodeId value = decision_gives(elaborator, decision, first, '1');
            TRY(assign_net(elaborator, nets.datum.bits[bit], (NetValue){value, .span = nets.span}));
            DeclaredNet *net = find_net(elaborator, nets.datum.bits[bit]);
            if (net->is_output &&
                netlist_kind(netlist_of(elaborator), net->node) != GATE_REGISTER) {
                const NodeId dont_care = dont_care_of(elaborator, decision, first, value);
                net->table_dont_care =
                    build_either(netlist_of(elaborator), net->table_dont_care, dont_care);
            }
        }
    }
    return STATUS_OK;
}

Status run_table(Elaborator *elaborator, const Syntax *table) {
    Columns inputs;
    Columns outputs;
    TRY(evaluate_input_columns(elaborator, table->first->first, &inputs));
    TRY(evaluate_output_columns(elaborator, child(table, 1)->first, &outputs));
    if (design_attribute(&elaborator->circuit->design, ATTRIBUTE_TABLE) == NULL) {
        design_add_attribute(&elaborator->circuit->design, ATTRIBUTE_TABLE, slice_of(""));
    }
    const size_t place = decision_add(elaborator, table->span, outputs.width, NO_MACHINE);
    Decision *decision = &elaborator->circuit->decisions.items[place];
    for (const Syntax *row = table->last->first; row != NULL; row = row->next) {
        if (is_rule(row)) {
            continue;
        }
        RowText text;
        char *values = ALLOCATE(elaborator, char, outputs.width);
        Case added = {.values = values, .span = row->span};
        TRY(split_row(elaborator, row, &text));
        TRY(match_row(elaborator, &inputs, text, &added.applies));
        TRY(read_cells(elaborator, &outputs, text.outputs, row->span, values));
        VECTOR_PUSH(&decision->cases, added);
    }
    TRY(decision_complete(elaborator, decision));
    return assign_columns(elaborator, &outputs, decision, 0);
}
