#ifndef EMIT_SCHEMATIC_PICTURE_H
#define EMIT_SCHEMATIC_PICTURE_H

#include "emit/canvas.h"
#include "teach/schematic.h"

// A gate whose inputs are all literals carries its cube as data-term.
void draw_schematic(Canvas *canvas, const Schematic *schematic, const Design *design);

#endif
