// What every reader makes and every writer takes: named ports, and a body in one of two forms. A
// zeroed Design is an empty netlist, and design_free takes one at any stage of its building.
//
// Start here in ir/. The two forms of body are netlist.h and cover.h; truth_table.h and graph.h are
// working forms derived from them. evaluate.h defines what a design computes. The other files are
// analyses (order, live, measure, partition) and passes (flatten, select, excitation).
#ifndef IR_DESIGN_H
#define IR_DESIGN_H

#include "ir/cover.h"
#include "ir/netlist.h"
#include "ir/ports.h"

typedef enum { BODY_NETLIST, BODY_TWO_LEVEL } BodyForm;

// A finite state machine: its state registers, and the name and code of each state.
typedef struct {
    const char *name;
    Indices registers; // places in the netlist's table, top bit first
    Strings states;
    Strings codes; // of each state, one character of `0 1` a register
} Machine;

// Something that the source says about the circuit and that does not change its function.
typedef struct {
    const char *key;
    const char *value;
} Attribute;

#define ATTRIBUTE_SUMMARY "summary"     // one line on what the circuit does
#define ATTRIBUTE_PARAMETER "parameter" // "N=8", once for each, with the value in force
#define ATTRIBUTE_PIN "pin"             // a default for `fpga --pin`, once for each
#define ATTRIBUTE_TEST "test"           // the name of the test that it was built for
#define ATTRIBUTE_TABLE "table"         // its gates, or some of them, were written as a table
#define ATTRIBUTE_LUT "lut"             // it is one look-up table: see ir/luts/instances.h

typedef struct Design Design;

struct Design {
    const char *name;
    Ports inputs; // the clock is not among them
    Ports outputs;
    BodyForm form;
    Netlist netlist;
    TwoLevel two_level;
    // Only the top design has definitions, and a GATE_INSTANCE at any level indexes them. Each is
    // a netlist with no don't cares that instantiates only definitions before it.
    VECTOR(Design) definitions;
    VECTOR(Machine) machines;
    VECTOR(Attribute) attributes;
    Arena storage; // for the strings of the name, machines and attributes
};

static inline uint32_t design_input_count(const Design *design) {
    return ports_width(&design->inputs);
}

static inline uint32_t design_output_count(const Design *design) {
    return ports_width(&design->outputs);
}

static inline Shape design_shape(const Design *design) {
    return shape_of(design_input_count(design), design_output_count(design));
}

void design_set_name(Design *design, Slice name);
void design_add_attribute(Design *design, const char *key, Slice value);

// The first value under `key`, or NULL.
const char *design_attribute(const Design *design, const char *key);

// Whether it is in word form (ir/words.h). Most passes need it lowered first: see ir/rtl/lower.h.
static inline bool design_has_words(const Design *design) {
    return design->netlist.words.is_present;
}

// Whether it or any definition has a register, or a memory that is written.
bool design_has_registers(const Design *design);

// A design with the name, ports, attributes and machines of `model`, and an empty netlist. A pass
// that drops or reorders registers must clear the machines.
Design design_like(const Design *model);

void design_clear_machines(Design *design);
Design design_copy(const Design *design);
void design_free(Design *design);

// NULL if the design keeps the invariants that these headers state, or else the one it breaks.
const char *design_validate(const Design *design);

// Every pass ends with this. In a test build it aborts, naming the invariant that is broken.
void design_assert_valid(const Design *design);

#endif
