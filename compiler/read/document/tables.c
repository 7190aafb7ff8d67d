// Reads the truth table that --top picks, or joins all those of a document.
#include "read/document/tables.h"

#include "ir/flatten.h"
#include "read/table/latex_row.h"
#include "read/table/sheet.h"

#include <assert.h>
#include <inttypes.h>

enum { MOST_LISTED = 12 };

static Status read_part(const TablePart *part, const ReadOptions *options, Design *design,
                        Diagnostics *diagnostics) {
    if (part->comment.source != NULL) {
        report_note(diagnostics, part->comment,
                    "this table has lost its line breaks, so each %% comment is taken to end with "
                    "its cell");
    }
    Indices rules = {0};
    if (part->layout.body.separator == SEPARATOR_LATEX) {
        latex_read_rules(part->preamble, &rules);
    }
    const Status status = read_table_at(part->layout, &rules, options, design, diagnostics);
    VECTOR_FREE(&rules);
    return status;
}

static uint64_t line_of(const TablePart *part) { return span_line(part->span); }

static void hint_at_numbers(const Parts *parts, Diagnostics *diagnostics) {
    Text lines = {0};
    const size_t count = MIN(parts->tables.count, MOST_LISTED);
    for (size_t i = 0; i < count; i++) {
        text_add_list_separator(&lines, i, count, TRANSLATED("or"));
        message_add(&lines, "%zu (line %" PRIu64 ")", i + 1, line_of(&parts->tables.items[i]));
    }
    report_hint(diagnostics, "pick one of the %zu truth tables with --top: %s", parts->tables.count,
                text_string(&lines));
    text_free(&lines);
    report_code(diagnostics, "top-unknown");
    for (size_t i = 0; i < parts->tables.count; i++) {
        text_add_unsigned(&lines, i + 1);
        report_choice(diagnostics, text_slice(&lines));
        text_free(&lines);
    }
}

static bool have_same_columns(const Ports *left, const Ports *right) {
    bool are_same = ports_width(left) == ports_width(right);
    for (uint32_t i = 0; are_same && i < ports_width(left); i++) {
        are_same = strcmp(left->columns.items[i], right->columns.items[i]) == 0;
    }
    return are_same;
}

// `joined` is a netlist, or zeroed before the first table.
static bool join(Design *joined, const Design *table) {
    assert(table->form == BODY_TWO_LEVEL);
    if (design_output_count(joined) == 0) {
        design_add_attribute(joined, ATTRIBUTE_TABLE, slice_of(""));
        joined->inputs = ports_copy(&table->inputs);
        for (uint32_t i = 0; i < design_input_count(table); i++) {
            netlist_add_input(&joined->netlist);
        }
    }
    bool fits = have_same_columns(&joined->inputs, &table->inputs);
    for (size_t i = 0; fits && i < table->outputs.list.count; i++) {
        fits = ports_add_like(&joined->outputs, &table->outputs.list.items[i]);
    }
    if (fits) {
        netlist_add_two_level(&joined->netlist, &table->two_level, joined->netlist.inputs.items);
    }
    return fits && netlist_fits(&joined->netlist);
}

static Status read_all(const Parts *parts, const ReadOptions *options, Design *design,
                       Diagnostics *diagnostics) {
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < parts->tables.count; i++) {
        const TablePart *part = &parts->tables.items[i];
        Design table = {0};
        status = read_part(part, options, &table, diagnostics);
        if (status == STATUS_OK && !join(design, &table)) {
            status = report_error(
                diagnostics, part->span,
                "this table is not more outputs of the inputs of the one on line %" PRIu64,
                line_of(&parts->tables.items[0]));
        }
        design_free(&table);
    }
    if (status == STATUS_OK) {
        report_note(diagnostics, NOWHERE,
                    "the %zu truth tables have the same inputs, and are joined",
                    parts->tables.count);
    } else {
        hint_at_numbers(parts, diagnostics);
    }
    return status;
}

Status read_document_tables(const Parts *parts, const ReadOptions *options, Design *design,
                            Diagnostics *diagnostics) {
    assert(parts->tables.count > 0);
    uint64_t number = 1;
    if (options->top == NULL && parts->tables.count > 1) {
        return read_all(parts, options, design, diagnostics);
    }
    if (options->top != NULL && (!slice_to_unsigned(slice_of(options->top), &number) ||
                                 number == 0 || number > parts->tables.count)) {
        report_error(diagnostics, NOWHERE, "'%s' is not the number of a table", options->top);
        hint_at_numbers(parts, diagnostics);
        return STATUS_BAD_INPUT;
    }
    return read_part(&parts->tables.items[number - 1], options, design, diagnostics);
}
