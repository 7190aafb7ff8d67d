// Formulas of any depth, in the notations of emit/formula.h.
#ifndef EMIT_ALGEBRA_H
#define EMIT_ALGEBRA_H

#include "emit/formula.h"
#include "teach/algebra.h"

// `columns` gives the style's input for each of the formula's.
void algebra_write(Text *out, const FormulaStyle *style, const uint32_t *columns,
                   const Formula *formula);

#endif
