#ifndef EMIT_HAZARD_LIST_H
#define EMIT_HAZARD_LIST_H

#include "emit/typeset.h"
#include "teach/hazards.h"

// The typesetter is for MEDIUM_TEXT.
void hazards_write_text(Text *out, const Typesetter *setter, const Design *design,
                        const Hazards *hazards);
void hazards_write_json(Text *out, const Typesetter *setter, const Design *design,
                        const Hazards *hazards);

#endif
