#include "optimise/optimise.h"

#include "ir/flatten.h"
#include "ir/order.h"
#include "optimise/frame.h"

Status optimise_design(const Design *source, OptimiseGoal goal, Monitor monitor, Design *result,
                       Diagnostics *diagnostics) {
    if (goal == OPTIMISE_NONE) {
        *result = design_copy(source);
        return STATUS_OK;
    }
    Status status = design_flatten(source, result, diagnostics);
    Indices order = {0};
    if (status == STATUS_OK && netlist_order(&result->netlist, ORDER_ALL, &order)) {
        Budget budget = budget_of(UNLIMITED_STEPS, monitor);
        Frame frame = frame_open(&result->netlist, &order);
        Netlist netlist = {0};
        frame_close(&frame, &frame.written, goal == OPTIMISE_AREA, &budget, &netlist);
        frame_free(&frame);
        netlist_free(&result->netlist);
        result->netlist = netlist;
    }
    VECTOR_FREE(&order);
    return status;
}
