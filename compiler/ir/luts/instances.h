// A design holds a LUT as an instance of a definition that has one output and is marked with
// ATTRIBUTE_LUT. The definition has gates like any other, so what knows nothing of LUTs flattens
// it.
#ifndef IR_LUTS_INSTANCES_H
#define IR_LUTS_INSTANCES_H

#include "ir/design.h"

static inline bool design_is_lut(const Design *definition) {
    return design_attribute(definition, ATTRIBUTE_LUT) != NULL;
}

// A design has LUTs or other definitions, and never both.
static inline bool design_has_luts(const Design *design) {
    return design->definitions.count > 0 && design_is_lut(design->definitions.items);
}

// Bit r is the value in row r, of which the definition's first input is the highest bit.
uint64_t lut_definition_table(const Design *definition);

typedef struct {
    uint32_t count;
    uint32_t depth; // the most on a path between ports and registers
} LutMeasure;

// Both are 0 for a design with no LUTs.
LutMeasure design_measure_luts(const Design *design);

#endif
