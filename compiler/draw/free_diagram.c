#include "draw/free_diagram.h"

#include <inttypes.h>
#include <math.h>

// In pixels, which are also Graphviz's points.
enum {
    POINTS_PER_INCH = 72,
    NAME_SIZE = 19,
    LINE_SIZE = 16,
    LINE_HEIGHT = 19,
    LEAST_DIAMETER = 52,
    MOST_DIAMETER = 96, // a longer name makes an ellipse
    ARROWHEAD = 10,     // what `dot` leaves for one
    COLOUR_STATE = 0xEEF3FA,
};

static double diameter_of(const Canvas *canvas, const DiagramShape *shape) {
    const double name = canvas_label_width(canvas, shape->title, NAME_SIZE);
    const double note =
        shape->note == NULL ? 0 : canvas_label_width(canvas, shape->note, LINE_SIZE);
    return MAX(LEAST_DIAMETER,
               shape->note == NULL ? name + 12 : hypot(MAX(name, note), 2 * LINE_HEIGHT) + 14);
}

static double label_width(const Canvas *canvas, const DiagramArrow *arrow) {
    double width = 0;
    for (size_t i = 0; i < arrow->lines.count; i++) {
        width = MAX(width, canvas_label_width(canvas, arrow->lines.items[i], LINE_SIZE));
    }
    return width;
}

Point free_label_size(const Canvas *canvas, const DiagramArrow *arrow) {
    return (Point){label_width(canvas, arrow), (double)arrow->lines.count * LINE_HEIGHT};
}

// `dot` keeps room above a circle for the label of its loop, but none to either side.
static double loop_overhang(const Canvas *canvas, const Diagram *diagram, double diameter) {
    double widest = diameter;
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        const DiagramArrow *arrow = &diagram->arrows.items[i];
        widest =
            arrow->from.shape == arrow->to.shape ? MAX(widest, label_width(canvas, arrow)) : widest;
    }
    return widest - diameter;
}

// The colour carries the arrow's number, since `dot` answers in an order of its own.
static void write_arrow(const Canvas *canvas, const DiagramArrow *arrow, size_t number, Text *out) {
    text_printf(out, "%" PRIu32 " -> %" PRIu32 " [color=\"#%06zu\"", arrow->from.shape,
                arrow->to.shape, number);
    if (arrow->lines.count > 0) {
        text_printf(out,
                    " label=<<table border=\"0\"><tr><td width=\"%.0f\" height=\"%zu\"></td></tr>"
                    "</table>>",
                    label_width(canvas, arrow), arrow->lines.count * LINE_HEIGHT);
    }
    text_add(out, "]\n");
}

// All circles are as large as the largest.
void free_diagram_write_graph(Diagram *diagram, const Canvas *canvas, Text *out) {
    double width = 0;
    for (size_t i = 0; i < diagram->shapes.count; i++) {
        width = MAX(width, diameter_of(canvas, &diagram->shapes.items[i]));
    }
    text_printf(out,
                "nodesep=0.3 ranksep=%.3f\n"
                "node [shape=ellipse fixedsize=true label=\"\"]\n",
                0.35 + loop_overhang(canvas, diagram, width) / POINTS_PER_INCH);
    for (size_t i = 0; i < diagram->shapes.count; i++) {
        const bool is_circle = diagram->shapes.items[i].outline == OUTLINE_CIRCLE;
        const Box box = {.right = is_circle ? width : 2,
                         .bottom = is_circle ? MIN(width, MOST_DIAMETER) : 2};
        diagram->shapes.items[i].box = box;
        text_printf(out, "%zu [width=%.4f height=%.4f]\n", i, box.right / POINTS_PER_INCH,
                    box.bottom / POINTS_PER_INCH);
        if (diagram->shapes.items[i].column != 0) {
            text_printf(out, "subgraph column%" PRIu32 " { rank=same %zu }\n",
                        diagram->shapes.items[i].column, i);
        }
    }
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        write_arrow(canvas, &diagram->arrows.items[i], i, out);
    }
}

static void draw_circle(Canvas *canvas, const DiagramShape *shape) {
    const Box box = shape->box;
    const Point centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    const Point round[] = {{box.left, centre.y},   {box.left, box.top},    {centre.x, box.top},
                           {box.right, box.top},   {box.right, centre.y},  {box.right, box.bottom},
                           {centre.x, box.bottom}, {box.left, box.bottom}, {box.left, centre.y}};
    canvas_begin(canvas, shape->kind, NULL);
    canvas_move(canvas, round[0]);
    for (size_t i = 2; i < COUNT_OF(round); i += 2) {
        canvas_round(canvas, round[i - 2], round[i - 1], round[i]);
    }
    canvas_close(canvas);
    canvas_paint(canvas, (Pen){COLOUR_INK, 1.6, .fill = COLOUR_STATE, .fill_opacity = 1});
    canvas_label(canvas, (Point){centre.x, centre.y - (shape->note == NULL ? 0 : 12)}, shape->title,
                 (Lettering){NAME_SIZE, ANCHOR_MIDDLE, COLOUR_INK});
    if (shape->note != NULL) {
        canvas_segment(canvas, (Point){box.left + 9, centre.y + 1},
                       (Point){box.right - 9, centre.y + 1}, (Pen){COLOUR_FAINT, .width = 0.8});
        canvas_label(canvas, (Point){centre.x, centre.y + 14}, shape->note,
                     (Lettering){LINE_SIZE, ANCHOR_MIDDLE, COLOUR_INK});
    }
    canvas_end(canvas);
}

// It carries on from the end of the curve, in the curve's direction.
static void draw_head(Canvas *canvas, const Point *curve, size_t count) {
    const Point end = curve[count - 1];
    size_t before = count - 2;
    while (before > 0 && hypot(end.x - curve[before].x, end.y - curve[before].y) < 0.05) {
        before--;
    }
    const double angle = atan2(end.y - curve[before].y, end.x - curve[before].x);
    const Point along = {ARROWHEAD * cos(angle), ARROWHEAD * sin(angle)};
    canvas_move(canvas, (Point){end.x + along.x, end.y + along.y});
    canvas_line(canvas, (Point){end.x - 0.42 * along.y, end.y + 0.42 * along.x});
    canvas_line(canvas, (Point){end.x + 0.42 * along.y, end.y - 0.42 * along.x});
    canvas_close(canvas);
    canvas_paint(canvas, (Pen){.fill = COLOUR_INK, .fill_opacity = 1});
}

static void draw_arrow(Canvas *canvas, const Diagram *diagram, const DiagramArrow *arrow,
                       Box label) {
    const Point *curve = arrow->curve.items;
    const DiagramShape *from = &diagram->shapes.items[arrow->from.shape];
    canvas_begin(canvas, from->outline == OUTLINE_CIRCLE ? "transition" : from->kind, NULL);
    canvas_move(canvas, curve[0]);
    for (size_t i = 3; i < arrow->curve.count; i += 3) {
        canvas_curve(canvas, curve[i - 2], curve[i - 1], curve[i]);
    }
    canvas_paint(canvas, (Pen){COLOUR_INK, .width = 1.3});
    draw_head(canvas, curve, arrow->curve.count);
    for (size_t i = 0; i < arrow->lines.count; i++) {
        const double offset = ((double)i + 0.5) * LINE_HEIGHT;
        canvas_label(canvas, (Point){(label.left + label.right) / 2, label.top + offset},
                     arrow->lines.items[i], (Lettering){LINE_SIZE, ANCHOR_MIDDLE, COLOUR_INK});
    }
    canvas_end(canvas);
}

void free_diagram_draw(const Diagram *diagram, Canvas *canvas) {
    Box *labels = NEW_ARRAY(Box, diagram->arrows.count);
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        const DiagramArrow *arrow = &diagram->arrows.items[i];
        const Point at = arrow->label_at;
        const Point size = free_label_size(canvas, arrow);
        labels[i] =
            (Box){at.x - size.x / 2, at.y - size.y / 2, at.x + size.x / 2, at.y + size.y / 2};
    }
    free_labels_separate(diagram, labels);
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        draw_arrow(canvas, diagram, &diagram->arrows.items[i], labels[i]);
    }
    free(labels);
    for (size_t i = 0; i < diagram->shapes.count; i++) {
        if (diagram->shapes.items[i].outline == OUTLINE_CIRCLE) {
            draw_circle(canvas, &diagram->shapes.items[i]);
        }
    }
}
