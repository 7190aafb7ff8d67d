#include "draw/diagram.h"

#include "draw/free_diagram.h"

#include <inttypes.h>
#include <math.h>

// In pixels, which are also Graphviz's points.
enum {
    POINTS_PER_INCH = 72,
    TITLE_SIZE = 15,
    LABEL_SIZE = 12,
    ROW_HEIGHT = 19,
    PADDING = 7,
    ARROWHEAD = 7,
    LEAD = 12, // arrows run straight for so long before a pin
    COLOUR_LOGIC = 0xEEF3FA,
    COLOUR_STORAGE = 0xFCF1DC,
};

static double widest(const Canvas *canvas, const Strings *labels) {
    double width = 0;
    for (size_t i = 0; i < labels->count; i++) {
        width = MAX(width, canvas_label_width(canvas, labels->items[i], LABEL_SIZE));
    }
    return width;
}

static double heading_width(const Canvas *canvas, const DiagramShape *shape) {
    const double note =
        shape->note == NULL ? 0 : canvas_label_width(canvas, shape->note, LABEL_SIZE);
    return MAX(canvas_label_width(canvas, shape->title, TITLE_SIZE), note);
}

// The labels of the pins stand on either side of the heading.
static Box measure(const Canvas *canvas, const DiagramShape *shape) {
    const size_t lines = 1U + (shape->note != NULL) + (shape->outline == OUTLINE_CLOCKED);
    const size_t rows = MAX(MAX(shape->inputs.count, shape->outputs.count), lines);
    const double margin = shape->outline == OUTLINE_NONE ? 2 : 3 * PADDING;
    return (Box){.right = ceil(widest(canvas, &shape->inputs) + heading_width(canvas, shape) +
                               widest(canvas, &shape->outputs) + margin),
                 .bottom = (double)rows * ROW_HEIGHT + (shape->outline > OUTLINE_PORT ? 12 : 0)};
}

// A record with empty fields shares each side evenly among its pins.
static void write_pins(Text *out, char letter, size_t count) {
    text_add_char(out, '{');
    for (size_t pin = 0; pin < count; pin++) {
        text_printf(out, "%s<%c%zu>", pin == 0 ? "" : "|", letter, pin);
    }
    text_add_char(out, '}');
}

// The colour carries the arrow's number, since `dot` answers in an order of its own.
static void write_arrow(const Canvas *canvas, const Diagram *diagram, size_t number, Text *out) {
    const DiagramArrow *arrow = &diagram->arrows.items[number];
    const bool is_caption = diagram->shapes.items[arrow->from.shape].outline == OUTLINE_NONE;
    text_printf(
        out, "%" PRIu32 ":o%" PRIu32 ":e -> %" PRIu32 ":i%" PRIu32 ":w [color=\"#%06zu\" weight=%d",
        arrow->from.shape, arrow->from.pin, arrow->to.shape, arrow->to.pin, number,
        is_caption        ? 20
        : arrow->is_thick ? 3
                          : 1);
    if (arrow->label != NULL) {
        text_printf(
            out,
            " label=<<table border=\"0\"><tr><td width=\"%.0f\" height=\"%d\"></td></tr></table>>",
            canvas_label_width(canvas, arrow->label, LABEL_SIZE), LABEL_SIZE - 4);
    }
    text_add(out, "]\n");
}

static void write_blocks(Diagram *diagram, const Canvas *canvas, Text *out) {
    text_add(out, "nodesep=0.15 ranksep=0.4\n"
                  "node [shape=record fixedsize=true margin=0 fontsize=1] edge [arrowhead=none]\n");
    for (size_t i = 0; i < diagram->shapes.count; i++) {
        DiagramShape *shape = &diagram->shapes.items[i];
        shape->box = measure(canvas, shape);
        text_printf(out, "%zu [width=%.4f height=%.4f label=\"{", i,
                    (shape->box.right + LEAD) / POINTS_PER_INCH,
                    shape->box.bottom / POINTS_PER_INCH);
        write_pins(out, 'i', shape->inputs.count);
        text_add_char(out, '|');
        write_pins(out, 'o', shape->outputs.count);
        text_add(out, "}\"]\n");
    }
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        write_arrow(canvas, diagram, i, out);
    }
}

void diagram_write_graph(Diagram *diagram, const Canvas *canvas, Text *out) {
    // Left to finish its searches, `dot` can take minutes over more arrows than this.
    enum { MOST_ARROWS_AT_FULL_EFFORT = 400 };
    text_add(out, "digraph { rankdir=LR ");
    if (diagram->arrows.count > MOST_ARROWS_AT_FULL_EFFORT) {
        text_add(out, "nslimit=1 mclimit=0.1 ");
    }
    (diagram->has_free_arrows ? free_diagram_write_graph : write_blocks)(diagram, canvas, out);
    text_add(out, "}\n");
}

// Graphviz counts in inches, with y upwards.
static Point point_at(const Slice *words) {
    return (Point){strtod(words[0].bytes, NULL) * POINTS_PER_INCH,
                   -strtod(words[1].bytes, NULL) * POINTS_PER_INCH};
}

// node NAME X Y WIDTH HEIGHT ...
static bool read_shape(Diagram *diagram, const Slice *words, size_t count) {
    uint64_t number = 0;
    if (count < 6 || !slice_to_unsigned(words[1], &number) || number >= diagram->shapes.count) {
        return false;
    }
    const Point centre = point_at(words + 2);
    const Point size = point_at(words + 4);
    const double lead = diagram->has_free_arrows ? 0 : LEAD;
    diagram->shapes.items[number].box = (Box){centre.x - size.x / 2 + lead, centre.y + size.y / 2,
                                              centre.x + size.x / 2, centre.y - size.y / 2};
    return true;
}

// edge TAIL HEAD N X1 Y1 ... XN YN [LABEL X Y] STYLE COLOUR
static bool read_arrow(Diagram *diagram, const Slice *words, size_t count) {
    uint64_t number = 0;
    uint64_t points = 0;
    if (count < 6 || !slice_to_unsigned(slice_from(words[count - 1], 1), &number) ||
        number >= diagram->arrows.count || !slice_to_unsigned(words[3], &points) || points < 4 ||
        points > (count - 6) / 2) {
        return false;
    }
    DiagramArrow *arrow = &diagram->arrows.items[number];
    for (size_t i = 0; i < points; i++) {
        VECTOR_PUSH(&arrow->curve, point_at(words + 4 + 2 * i));
    }
    arrow->label_at = point_at(words + count - 4);
    arrow->label_at.y -= 2;
    return arrow->curve.count == points;
}

Status diagram_read_layout(Diagram *diagram, Slice answer, Diagnostics *diagnostics) {
    VECTOR(Slice) words = {0};
    size_t placed = 0;
    for (Slice line; slice_next_line(&answer, &line);) {
        words.count = 0;
        for (Slice word; slice_next_word(&line, &word);) {
            VECTOR_PUSH(&words, word);
        }
        if (words.count > 0 && slice_is(words.items[0], "node")) {
            placed += read_shape(diagram, words.items, words.count);
        } else if (words.count > 0 && slice_is(words.items[0], "edge")) {
            placed += read_arrow(diagram, words.items, words.count);
        }
    }
    VECTOR_FREE(&words);
    return placed == diagram->shapes.count + diagram->arrows.count
               ? STATUS_OK
               : report_failure(diagnostics, "dot did not lay out the whole diagram");
}

static double pin_y(Box box, size_t pin, size_t count) {
    return box.top + (box.bottom - box.top) * ((double)pin + 0.5) / (double)count;
}

static void draw_polygon(Canvas *canvas, const Point *corners, size_t count, Pen pen) {
    canvas_move(canvas, corners[0]);
    for (size_t i = 1; i < count; i++) {
        canvas_line(canvas, corners[i]);
    }
    canvas_close(canvas);
    canvas_paint(canvas, pen);
}

static void draw_outline(Canvas *canvas, Outline outline, Box box) {
    const Pen pen = {COLOUR_INK, 1.3,
                     .fill = outline == OUTLINE_CLOCKED ? COLOUR_STORAGE : COLOUR_LOGIC,
                     .fill_opacity = outline == OUTLINE_PORT ? 0 : 1};
    const double middle = (box.top + box.bottom) / 2;
    const double centre = (box.left + box.right) / 2;
    if (outline == OUTLINE_PORT) {
        const Point corners[] = {{box.left, box.top},
                                 {box.right - PADDING, box.top},
                                 {box.right, middle},
                                 {box.right - PADDING, box.bottom},
                                 {box.left, box.bottom}};
        draw_polygon(canvas, corners, COUNT_OF(corners), pen);
    } else if (outline == OUTLINE_TRAPEZIUM) {
        const Point corners[] = {{box.left, box.top},
                                 {box.right, box.top + 7},
                                 {box.right, box.bottom - 7},
                                 {box.left, box.bottom}};
        draw_polygon(canvas, corners, COUNT_OF(corners), pen);
    } else if (outline != OUTLINE_NONE) {
        canvas_box(canvas, box, outline == OUTLINE_ROUNDED ? 12 : 0, pen);
    }
    if (outline == OUTLINE_CLOCKED) {
        const Point corners[] = {
            {centre - 6, box.bottom}, {centre, box.bottom - 8}, {centre + 6, box.bottom}};
        draw_polygon(canvas, corners, COUNT_OF(corners), pen);
    }
}

static void draw_pins(Canvas *canvas, const Strings *labels, Box box, bool are_outputs) {
    for (size_t pin = 0; pin < labels->count; pin++) {
        const Point at = {are_outputs ? box.right - 4 : box.left + 4,
                          pin_y(box, pin, labels->count)};
        if (labels->items[pin][0] != '\0') {
            canvas_label(
                canvas, at, labels->items[pin],
                (Lettering){LABEL_SIZE, are_outputs ? ANCHOR_END : ANCHOR_START, COLOUR_INK});
        }
    }
}

static void draw_shape(Canvas *canvas, const DiagramShape *shape) {
    const Box box = shape->box;
    const double offset = widest(canvas, &shape->inputs) - widest(canvas, &shape->outputs);
    const Point at = {(box.left + box.right + offset) / 2,
                      (box.top + box.bottom) / 2 - (shape->note == NULL ? 0 : 8)};
    canvas_begin(canvas, shape->kind, NULL);
    draw_outline(canvas, shape->outline, box);
    if (shape->title[0] != '\0') {
        canvas_label(canvas, at, shape->title, (Lettering){TITLE_SIZE, ANCHOR_MIDDLE, COLOUR_INK});
    }
    if (shape->note != NULL) {
        canvas_label(canvas, (Point){at.x, at.y + 16}, shape->note,
                     (Lettering){LABEL_SIZE, ANCHOR_MIDDLE, COLOUR_FAINT});
    }
    draw_pins(canvas, &shape->inputs, box, false);
    draw_pins(canvas, &shape->outputs, box, true);
    canvas_end(canvas);
}

static void draw_arrow(Canvas *canvas, const DiagramArrow *arrow) {
    const Point *curve = arrow->curve.items;
    const Point tip = {VECTOR_LAST(&arrow->curve).x + LEAD, VECTOR_LAST(&arrow->curve).y};
    const Point head[] = {tip, {tip.x - ARROWHEAD, tip.y - 3.5}, {tip.x - ARROWHEAD, tip.y + 3.5}};
    canvas_begin(canvas, arrow->is_thick ? "bus" : "wire", NULL);
    canvas_move(canvas, curve[0]);
    for (size_t i = 3; i < arrow->curve.count; i += 3) {
        canvas_curve(canvas, curve[i - 2], curve[i - 1], curve[i]);
    }
    canvas_line(canvas, (Point){tip.x - ARROWHEAD, tip.y});
    canvas_paint(canvas, (Pen){COLOUR_INK, .width = arrow->is_thick ? 2 : 0.9});
    draw_polygon(canvas, head, COUNT_OF(head), (Pen){.fill = COLOUR_INK, .fill_opacity = 1});
    if (arrow->label != NULL) {
        canvas_label(canvas, arrow->label_at, arrow->label,
                     (Lettering){LABEL_SIZE, ANCHOR_MIDDLE, COLOUR_INK});
    }
    canvas_end(canvas);
}

void diagram_draw(const Diagram *diagram, Canvas *canvas) {
    if (diagram->has_free_arrows) {
        free_diagram_draw(diagram, canvas);
        return;
    }
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        draw_arrow(canvas, &diagram->arrows.items[i]);
    }
    for (size_t i = 0; i < diagram->shapes.count; i++) {
        draw_shape(canvas, &diagram->shapes.items[i]);
    }
}

void diagram_free(Diagram *diagram) {
    for (size_t i = 0; i < diagram->shapes.count; i++) {
        VECTOR_FREE(&diagram->shapes.items[i].inputs);
        VECTOR_FREE(&diagram->shapes.items[i].outputs);
    }
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        VECTOR_FREE(&diagram->arrows.items[i].curve);
        VECTOR_FREE(&diagram->arrows.items[i].lines);
    }
    VECTOR_FREE(&diagram->shapes);
    VECTOR_FREE(&diagram->arrows);
}
