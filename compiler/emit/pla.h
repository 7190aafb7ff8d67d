#ifndef EMIT_PLA_H
#define EMIT_PLA_H

#include "ir/design.h"

// Writes a function over these ports as a Berkeley PLA, of the type that its `rest` calls for.
// Names are left out if they are the default ones; a blank in a name becomes an underscore.
void write_pla(Text *out, const Ports *inputs, const Ports *outputs, const TwoLevel *function);

#endif
