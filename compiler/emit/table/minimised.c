// Writes minimised covers as equations, LaTeX, a PLA or JSON.
#include "emit/table/minimised.h"

#include "emit/table/pla.h"
#include "minimise/collapse/collapse.h"
#include "minimise/core/cubes.h"
#include "minimise/core/support.h"
#include "text/json.h"

#include <inttypes.h>

enum { LATEX_LINE_WIDTH = 56, DISAGREEMENT_STEPS = 500000000 };

static bool is_of_zeros(const Minimised *result) {
    return result->request.options.form == FORM_POS;
}

static bool feeds(const Cover *cover, size_t place, uint32_t column) {
    return cube_output(cover->shape, cover_cube(cover, place), column);
}

// The place of the first cube from `start` on that feeds the column, or the size of the cover.
static size_t next_feeding(const Cover *cover, size_t start, uint32_t column) {
    while (start < cover->count && !feeds(cover, start, column)) {
        start++;
    }
    return start;
}

static void write_summary(Text *out, const char *mark, const Minimised *result) {
    const Minimum *total = &result->total;
    const MinimiseRequest *request = &result->request;
    text_printf(out, "%s %" PRIu64 " %sterm%s, %" PRIu64 " literal%s: ", mark, total->terms,
                request->share ? "distinct " : "", plural(total->terms), total->literals,
                plural(total->literals));
    if (!total->proven) {
        text_printf(out, "not proven minimal; at least %" PRIu64 " term%s", total->lower_bound,
                    plural(total->lower_bound));
    } else {
        text_add(out, total->literals_proven ? "minimal" : "fewest terms; literals not proven");
    }
    text_add(out, request->options.hazard_free ? " without static hazards" : "");
    text_add(out, request->choose_phase ? " in these phases\n" : "\n");
    if (request->options.all && !total->complete) {
        text_printf(out, "%s the list of solutions is cut short\n", mark);
    }
}

// The plain case needs no remark: a minimal result that is printed as it is.
static bool needs_summary(const Minimised *result) {
    return result->request.share || !result->total.literals_proven ||
           (result->request.options.all && !result->total.complete);
}

static void write_head(Text *out, const FormulaStyle *style, const Minimised *result,
                       uint32_t output) {
    formula_write_column(out, style, style->outputs->columns.items[output],
                         bits_get(result->inverted, output));
}

// Whether the output is the input of the same name, which its declaration already says.
static bool is_passed_through(const FormulaStyle *style, const Minimised *result, uint32_t output) {
    const Cover *cover = &minimised_part(result, output)->solutions.items[0];
    const uint32_t column = minimised_column(result, output);
    const size_t first = next_feeding(cover, 0, column);
    if (minimised_part(result, output)->solutions.count > 1 || first == cover->count ||
        next_feeding(cover, first + 1, column) < cover->count ||
        cube_literal_count(cover->shape, cover_cube(cover, first)) != 1) {
        return false;
    }
    Text name = {0};
    Text term = {0};
    write_head(&name, style, result, output);
    formula_write_term(&term, style, cover_cube(cover, first), is_of_zeros(result));
    const bool is_same = slice_equals(text_slice(&name), text_slice(&term));
    text_free(&name);
    text_free(&term);
    return is_same;
}

// The solutions from `first` up to `end`, as a chain.
static void write_equation(Text *out, const FormulaStyle *style, const Minimised *result,
                           uint32_t output, size_t first, size_t end) {
    const Covers *solutions = &minimised_part(result, output)->solutions;
    text_add(out, minimised_is_hazard_free(result, output) ? "keep " : "");
    write_head(out, style, result, output);
    for (size_t i = first; i < end; i++) {
        text_add(out, " = ");
        formula_write_cover(out, style, &solutions->items[i], minimised_column(result, output),
                            is_of_zeros(result));
    }
    text_add_char(out, '\n');
}

// The rows on which the solutions for an output differ. False if finding them takes too long.
static bool find_disagreement(const Minimised *result, uint32_t output, Cover *differing) {
    const Covers *solutions = &minimised_part(result, output)->solutions;
    const uint32_t column = minimised_column(result, output);
    const Shape shape = shape_of(result->shape.inputs, 1);
    Cover *covers = NEW_ARRAY(Cover, solutions->count);
    for (size_t i = 0; i < solutions->count; i++) {
        const Cover *solution = &solutions->items[i];
        covers[i] = cover_empty(shape);
        for (size_t place = next_feeding(solution, 0, column); place < solution->count;
             place = next_feeding(solution, place + 1, column)) {
            uint64_t *cube = cover_add(&covers[i]);
            for (uint32_t input = 0; input < shape.inputs; input++) {
                cube_set_input(cube, input, cube_input(cover_cube(solution, place), input));
            }
            cube_set_output(shape, cube, 0);
        }
    }
    Budget budget = budget_of(DISAGREEMENT_STEPS, (Monitor){0});
    const bool is_found = covers_disagreement(covers, solutions->count, &budget, differing);
    for (size_t i = 0; i < solutions->count; i++) {
        cover_free(&covers[i]);
    }
    free(covers);
    return is_found;
}

// Solutions may differ on don't cares. The chain F = a = b then reads back only with a `dontcare`
// line that covers those rows. Returns false, and writes none, if they could not be found.
static bool write_dont_cares(Text *out, const char *mark, const FormulaStyle *style,
                             const Minimised *result, uint32_t output) {
    Cover differing;
    const bool is_found = find_disagreement(result, output, &differing);
    if (is_found && differing.count > 0) {
        cover_sort(&differing);
        text_printf(out, "%sdontcare ", mark);
        formula_write_output(out, style, output);
        text_add(out, ": ");
        formula_write_cover(out, style, &differing, 0, false);
        text_add_char(out, '\n');
    }
    cover_free(&differing);
    return is_found;
}

static void write_alternatives(Text *out, const FormulaStyle *style, const Minimised *result,
                               uint32_t output) {
    const size_t count = minimised_part(result, output)->solutions.count;
    Text dont_cares = {0};
    const bool is_chain = write_dont_cares(&dont_cares, "", style, result, output);
    write_equation(out, style, result, output, 0, is_chain ? count : 1);
    if (!is_chain) {
        text_add(out, "# or ");
        write_equation(out, style, result, output, 1, count);
    }
    text_add(out, text_string(&dont_cares));
    text_free(&dont_cares);
}

// With shared terms a solution spans all the outputs, so each later one is written whole, as a
// comment.
static void write_equations(Text *out, const FormulaStyle *style, const Minimised *result,
                            size_t solution) {
    for (uint32_t output = 0; output < result->shape.outputs; output++) {
        if (!result->request.share && minimised_part(result, output)->solutions.count > 1) {
            write_alternatives(out, style, result, output);
        } else if (!is_passed_through(style, result, output)) {
            text_add(out, solution == 0 ? "" : "#   ");
            write_equation(out, style, result, output, solution, solution + 1);
        }
    }
}

Ports distinct_outputs(Text *out, const FormulaStyle *style, const Minimised *result) {
    Ports outputs = {0};
    Text name = {0};
    for (size_t i = 0; i < style->outputs->list.count; i++) {
        Port port = style->outputs->list.items[i];
        bool clashes = false;
        for (uint32_t bit = 0; bit < port.width; bit++) {
            clashes |=
                ports_find(style->inputs, slice_of(port.name)) != NULL &&
                (result == NULL || !is_passed_through(style, result, port_column(&port, bit)));
        }
        text_truncate(&name, 0);
        text_add(&name, port.name);
        while (clashes && (ports_find(style->inputs, text_slice(&name)) != NULL ||
                           ports_find(style->outputs, text_slice(&name)) != NULL ||
                           ports_find(&outputs, text_slice(&name)) != NULL)) {
            text_add(&name, "_out");
        }
        port.name = text_string(&name);
        ports_add_like(&outputs, &port);
        if (clashes) {
            text_add(out, notation_is_latex(style->notation) ? "% the output " : "# the output ");
            formula_write_name(out, NOTATION_PRIME, style->outputs->list.items[i].name);
            text_add(out, " is renamed ");
            formula_write_name(out, NOTATION_PRIME, port.name);
            text_add(out, ", since an input has its name\n");
        }
    }
    text_free(&name);
    return outputs;
}

static void write_declarations(Text *out, const FormulaStyle *style, const Minimised *result) {
    uint64_t *used = NEW_ARRAY(uint64_t, bits_words(result->shape.inputs));
    for (size_t i = 0; i < result->parts.count; i++) {
        cover_mark_inputs(&result->parts.items[i].solutions.items[0], used);
    }
    formula_write_declarations(out, style, used);
    free(used);
}

void write_minimised_text(Text *out, const Design *design, const Minimised *result,
                          Notation notation) {
    FormulaStyle style = formula_style(notation, &design->inputs, &design->outputs);
    Ports outputs = distinct_outputs(out, &style, result);
    style.outputs = &outputs;
    write_declarations(out, &style, result);
    write_equations(out, &style, result, 0);
    for (size_t i = 1; result->request.share && i < result->parts.items[0].solutions.count; i++) {
        text_printf(out, "# solution %zu:\n", i + 1);
        write_equations(out, &style, result, i);
    }
    if (needs_summary(result)) {
        write_summary(out, "#", result);
    }
    ports_free(&outputs);
}

// A term's rough width in letters, with the operators around it.
static size_t latex_width(const FormulaStyle *style, const uint64_t *cube, bool of_zeros) {
    const size_t sign = of_zeros ? 3 : !style->runs_together;
    size_t width = of_zeros ? 0 : 3;
    for (uint32_t input = 0; input < ports_width(style->inputs); input++) {
        if (cube_input(cube, input) != LITERAL_FREE) {
            width += sign + strlen(style->inputs->columns.items[input]);
        }
    }
    return width;
}

void write_latex_formula(Text *out, const FormulaStyle *style, const Cover *cover, uint32_t column,
                         bool of_zeros) {
    Cover line = cover_empty(cover->shape);
    size_t place = next_feeding(cover, 0, column);
    for (bool is_first = true; is_first || place < cover->count; is_first = false) {
        line.count = 0;
        for (size_t width = 0; place < cover->count;
             place = next_feeding(cover, place + 1, column)) {
            width += latex_width(style, cover_cube(cover, place), of_zeros);
            if (width > LATEX_LINE_WIDTH && line.count > 0) {
                break;
            }
            cover_add_copy(&line, cover_cube(cover, place));
        }
        const bool is_grouped = of_zeros && line.count == 1 && (!is_first || place < cover->count);
        text_add(out, is_first   ? "&= "
                      : of_zeros ? " \\\\\n  &\\quad \\cdot "
                                 : " \\\\\n  &\\quad + ");
        text_add(out, is_grouped ? "(" : "");
        formula_write_cover(out, style, &line, column, of_zeros);
        text_add(out, is_grouped ? ")" : "");
    }
    cover_free(&line);
}

// Writes as comments what the chain of solutions needs to read back. Returns how many to set.
static size_t write_latex_comments(Text *out, const FormulaStyle *style, const Minimised *result,
                                   uint32_t output) {
    const size_t count = minimised_part(result, output)->solutions.count;
    FormulaStyle plain = *style;
    plain.notation = NOTATION_PRIME;
    if (count == 1 || write_dont_cares(out, LATEX_DECLARATION_MARK, &plain, result, output)) {
        return count;
    }
    text_add(out, "% or ");
    write_equation(out, &plain, result, output, 1, count);
    return 1;
}

// The page does not show `keep`, so a comment repeats the equation with it. The outputs before it
// are repeated too, as a reader orders outputs by their first equations.
static void write_kept_equations(Text *out, const FormulaStyle *style, const Minimised *result) {
    FormulaStyle plain = *style;
    plain.notation = NOTATION_PRIME;
    uint32_t end = result->shape.outputs;
    while (end > 0 && !minimised_is_hazard_free(result, end - 1)) {
        end--;
    }
    for (uint32_t output = 0; output < end; output++) {
        text_add(out, LATEX_DECLARATION_MARK);
        write_equation(out, &plain, result, output, 0, 1);
    }
}

void write_minimised_latex(Text *out, const Design *design, const Minimised *result,
                           Notation notation) {
    FormulaStyle style = formula_style(notation, &design->inputs, &design->outputs);
    if (needs_summary(result)) {
        write_summary(out, "%", result);
    }
    Ports outputs = distinct_outputs(out, &style, result);
    style.outputs = &outputs;
    write_declarations(out, &style, result);
    write_kept_equations(out, &style, result);
    Text body = {0};
    for (uint32_t output = 0; output < result->shape.outputs; output++) {
        const size_t count = write_latex_comments(out, &style, result, output);
        for (size_t i = 0; i < count; i++) {
            text_add(&body, body.length == 0 ? "\n  " : " \\\\\n  ");
            if (i == 0) {
                write_head(&body, &style, result, output);
                text_add_char(&body, ' ');
            }
            write_latex_formula(&body, &style, &minimised_part(result, output)->solutions.items[i],
                                minimised_column(result, output), is_of_zeros(result));
        }
    }
    text_printf(out, "\\begin{align*}%s\n\\end{align*}\n", text_string(&body));
    text_free(&body);
    ports_free(&outputs);
}

static Ports phased_outputs(const Design *design, const Minimised *result) {
    Ports outputs = {0};
    Text name = {0};
    for (uint32_t output = 0; output < result->shape.outputs; output++) {
        text_truncate(&name, 0);
        text_printf(&name, "%s%s", design->outputs.columns.items[output],
                    bits_get(result->inverted, output) ? "'" : "");
        while (!ports_add_bit(&outputs, text_slice(&name))) {
            text_add_char(&name, '_');
        }
    }
    text_free(&name);
    return outputs;
}

void write_minimised_pla(Text *out, const Design *design, const Minimised *result,
                         Diagnostics *diagnostics) {
    TwoLevel function = two_level_empty(result->shape, is_of_zeros(result) ? VALUE_ON : VALUE_OFF);
    *(is_of_zeros(result) ? &function.off : &function.on) = minimised_cover(result, 0);
    Ports outputs = phased_outputs(design, result);
    write_summary(out, "#", result);
    write_pla(out, &design->inputs, &outputs, &function, diagnostics);
    ports_free(&outputs);
    two_level_free(&function);
}

static void write_json_cost(Json *json, const Minimum *minimum, bool lists_all) {
    json_unsigned(json, "terms", minimum->terms);
    json_unsigned(json, "literals", minimum->literals);
    json_unsigned(json, "lower_bound", minimum->lower_bound);
    json_bool(json, "proven", minimum->proven);
    json_bool(json, "literals_proven", minimum->literals_proven);
    if (lists_all) {
        json_bool(json, "complete", minimum->complete);
    }
}

// Each term is a cube, or with a `style` its text.
static void write_json_solutions(Json *json, const char *key, const Minimised *result,
                                 uint32_t output, const FormulaStyle *style) {
    const Covers *solutions = &minimised_part(result, output)->solutions;
    const uint32_t column = minimised_column(result, output);
    json_break(json);
    json_open_array(json, key);
    for (size_t i = 0; i < solutions->count; i++) {
        const Cover *cover = &solutions->items[i];
        if (i > 0) {
            json_break(json);
        }
        json_open_array(json, NULL);
        for (size_t place = next_feeding(cover, 0, column); place < cover->count;
             place = next_feeding(cover, place + 1, column)) {
            Text *term = json_open_string(json, NULL);
            if (style == NULL) {
                cube_write_inputs(term, cover->shape, cover_cube(cover, place));
            } else {
                formula_write_term(term, style, cover_cube(cover, place), is_of_zeros(result));
            }
            json_close(json);
        }
        json_close(json);
    }
    json_close(json);
}

static void write_json_output(Json *json, const Design *design, const Minimised *result,
                              uint32_t output, const FormulaStyle *style) {
    const Minimum *part = minimised_part(result, output);
    json_open_object(json, NULL);
    json_string(json, "name", design->outputs.columns.items[output]);
    if (result->request.choose_phase) {
        json_bool(json, "complemented", bits_get(result->inverted, output));
    }
    if (!result->request.share) {
        write_json_cost(json, part, result->request.options.all);
    }
    write_json_solutions(json, "solutions", result, output, NULL);
    write_head(json_open_string(json, "head"), style, result, output);
    json_close(json);
    write_json_solutions(json, "written", result, output, style);
    json_close(json);
}

// The inputs are always declared, so that the lines suit any of the solutions.
static void write_json_declarations(Json *json, const FormulaStyle *style) {
    uint64_t *none_used = NEW_ARRAY(uint64_t, bits_words(ports_width(style->inputs)));
    formula_write_declarations(json_open_string(json, "declarations"), style, none_used);
    json_close(json);
    free(none_used);
}

void write_minimised_json(Text *out, const Design *design, const Minimised *result) {
    FormulaStyle style = formula_style(NOTATION_PRIME, &design->inputs, &design->outputs);
    Text remarks = {0};
    Ports outputs = distinct_outputs(&remarks, &style, NULL);
    style.outputs = &outputs;
    Json json = json_begin(out);
    json_strings(&json, "inputs", &design->inputs.columns);
    json_string(&json, "form", is_of_zeros(result) ? "pos" : "sop");
    json_bool(&json, "shared", result->request.share);
    json_break(&json);
    write_json_cost(&json, &result->total, result->request.options.all);
    json_break(&json);
    json_string(&json, "name", design->name);
    write_json_declarations(&json, &style);
    json_break(&json);
    json_open_array(&json, "outputs");
    for (uint32_t output = 0; output < result->shape.outputs; output++) {
        json_break(&json);
        write_json_output(&json, design, result, output, &style);
    }
    json_close(&json);
    json_end(&json);
    ports_free(&outputs);
    text_free(&remarks);
}
