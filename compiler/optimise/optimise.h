// The multi-level optimiser, and the two changes of form that may follow it: pipelining and mapping
// to NANDs or NORs. Each function leaves its source alone and fills `result`, which the caller
// frees whatever the status.
//
// Start at search/schedule.c, which lists the passes in order, and search/pass.h, which says what
// each does. frame/ lifts the logic out of a netlist as an XAG (core/xag.h) and puts it back, and
// seed/ builds other circuits to start from. The algorithms are in rewrite/, anneal/, xor/ and
// depth/, and those for look-up tables in lut/.
#ifndef OPTIMISE_OPTIMISE_H
#define OPTIMISE_OPTIMISE_H

#include "optimise/core/goal.h"
#include "optimise/depth/pipeline.h"
#include "optimise/map/map.h"

// OPTIMISE_NONE copies the design as it is. The other goals give a flat netlist with no don't
// cares, with the same ports, registers and kept gates, and with the source's name on each signal
// that survives. What cannot be proven stays as written, as does a circuit with a combinational
// loop. So does what the prover refutes, with a warning that this is a bug. For the goals that
// count LUTs the result is not flat, but has an instance for each LUT (ir/luts/instances.h).
Status optimise_design(const Design *source, const OptimiseOptions *options, Design *result,
                       Diagnostics *diagnostics);

struct Schedule;

// The same, by a schedule of the caller's own (search/schedule.h).
Status optimise_by_schedule(const Design *source, const struct Schedule *schedule,
                            const OptimiseOptions *options, Design *result,
                            Diagnostics *diagnostics);

#endif
