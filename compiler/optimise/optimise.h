// The multi-level optimiser, and the two changes of form that may follow it. Each function leaves
// its source alone and fills `result`, which the caller frees whatever the status.
#ifndef OPTIMISE_OPTIMISE_H
#define OPTIMISE_OPTIMISE_H

#include "base/budget.h"
#include "base/diagnostics.h"
#include "ir/design.h"

// In the order of the choices of `--optimise`.
typedef enum { OPTIMISE_NONE, OPTIMISE_AREA, OPTIMISE_DEPTH } OptimiseGoal;

enum { LIMIT_PIPELINE_STAGES = 1000 };

// OPTIMISE_NONE copies the design as it is. The other goals give a flat netlist with no don't
// cares, with the same ports, registers and kept gates, and with the source's name on each signal
// that survives. What cannot be proven stays as written, as does a circuit with a combinational
// loop.
Status optimise_design(const Design *source, OptimiseGoal goal, Monitor monitor, Design *result,
                       Diagnostics *diagnostics);

// Cuts a combinational design into `stages` stages of even depth, each ending in registers that
// start at 0, so that the outputs come `stages` cycles late. No stages gives a copy.
Status pipeline_design(const Design *source, uint32_t stages, Design *result,
                       Diagnostics *diagnostics);

// A flat netlist whose only gates are of `kind`, GATE_NAND or GATE_NOR; an inverter is such a gate
// with its two inputs tied. A netlist is mapped gate by gate, so AND-OR becomes NAND-NAND and
// OR-AND becomes NOR-NOR. A two-level design is first minimised in whichever of those forms suits.
Status map_to_gates(const Design *source, GateKind kind, Monitor monitor, Design *result,
                    Diagnostics *diagnostics);

#endif
