// The half of diagram.h for diagrams of circles, whose arrows meet them anywhere.
#ifndef DRAW_FREE_DIAGRAM_H
#define DRAW_FREE_DIAGRAM_H

#include "draw/diagram.h"

// The spacing, the circles and the arrows, within the graph that the caller opens and closes.
void free_diagram_write_graph(Diagram *diagram, const Canvas *canvas, Text *out);

// The width and height of an arrow's label.
Point free_label_size(const Canvas *canvas, const DiagramArrow *arrow);

void free_diagram_draw(const Diagram *diagram, Canvas *canvas);

// free_labels.c: moves the box of each arrow's label clear of other labels, circles and arrows.
void free_labels_separate(const Diagram *diagram, Box *labels);

#endif
