#include "ir/flatten.h"
#include "optimise/optimise.h"
#include "optimise/universal.h"

Status map_to_gates(const Design *source, GateKind kind, Monitor monitor, Design *result,
                    Diagnostics *diagnostics) {
    (void)monitor;
    TRY(design_flatten(source, result, diagnostics));
    const Netlist mapped = netlist_to_universal(&result->netlist, kind);
    netlist_free(&result->netlist);
    result->netlist = mapped;
    return STATUS_OK;
}
