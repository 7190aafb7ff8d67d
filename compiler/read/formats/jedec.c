// A JEDEC fuse file of a GAL16V8 or GAL22V10. Its ports are the levels of the pins: pin1, pin2, ...
#include "fuses/jedec.h"
#include "fuses/chip_design.h"
#include "fuses/decode.h"
#include "read/read.h"

#include <inttypes.h>

enum { BYTES_LOOKED_AT = 1 << 16 };

static bool has_field(Slice text, const char *letters) {
    for (Slice field; slice_next_field(&text, '*', &field);) {
        field = slice_trim(field);
        if (slice_starts_with(field, letters) && field.length > strlen(letters) + 1 &&
            ascii_is_digit(field.bytes[strlen(letters)]) &&
            slice_has_only(slice_from(field, strlen(letters)), "0123456789 \t\r\n")) {
            return true;
        }
    }
    return false;
}

static Match recognise(Slice text) {
    text.length = MIN(text.length, BYTES_LOOKED_AT);
    const bool is_framed = slice_starts_with(slice_trim(text), JEDEC_START);
    const int marks = is_framed + has_field(text, "QF") + has_field(text, "L");
    return marks >= 2 ? MATCH_CERTAIN : MATCH_NONE;
}

typedef struct {
    const GalDevice *device;
    Design *design;
    const char *names[GAL_MOST_PINS + 1];
    NodeId outside[GAL_MOST_PINS + 1];
    DecodedChip chip;
} ChipReading;

// Adds its ports, unless it is unused or can be released.
static void add_plain_pin(ChipReading *reading, uint32_t number) {
    Design *design = reading->design;
    const DecodedPin *pin = &reading->chip.pins[number];
    const Slice name = slice_of(reading->names[number]);
    if (pin->flip_flop != NO_NODE) {
        netlist_set_name(&design->netlist, pin->flip_flop,
                         pin->flip_flop == pin->value
                             ? name
                             : slice_of(arena_printf(&design->storage, "%s_n", name.bytes)));
    }
    if (pin->enable == NODE_ONE && !pin->is_blank) {
        ports_add_bit(&design->outputs, name);
        netlist_add_output(&design->netlist, pin->value, NO_NODE);
    } else if (pin->enable == NODE_ZERO && pin->is_read && pin->flip_flop == NO_NODE) {
        ports_add_bit(&design->inputs, name);
        netlist_define_input(&design->netlist, reading->outside[number]);
        netlist_set_name(&design->netlist, reading->outside[number], name);
    } else {
        return;
    }
    design_list_pin(design, (ListedPin){name.bytes, .number = number});
}

static void add_pins(ChipReading *reading) {
    NodeId flip_flops[GAL_MOST_CELLS];
    uint32_t count = 0;
    for (uint32_t number = 1; number <= reading->device->pin_count; number++) {
        add_plain_pin(reading, number);
    }
    for (uint32_t number = 1; number <= reading->device->pin_count; number++) {
        const DecodedPin *pin = &reading->chip.pins[number];
        if (pin->enable > NODE_ONE) {
            design_add_pad(reading->design, reading->names[number], reading->outside[number],
                           pin->value, pin->enable);
            design_list_pin(reading->design, (ListedPin){reading->names[number], .number = number});
        }
        if (pin->flip_flop != NO_NODE && (!pin->is_blank || pin->is_read)) {
            flip_flops[count++] = pin->flip_flop;
        }
    }
    design_add_async_reset(reading->design, flip_flops, count, reading->chip.reset);
    design_name_preset(reading->design, count > 0 ? reading->chip.preset : NODE_ZERO);
}

static void note_what_ports_omit(const ChipReading *reading, const GalMode *mode,
                                 Diagnostics *diagnostics) {
    Text blank = {0};
    for (uint32_t number = 1; number <= reading->device->pin_count; number++) {
        if (reading->chip.pins[number].is_blank && reading->chip.pins[number].enable == NODE_ONE) {
            text_printf(&blank, "%s%" PRIu32, blank.length > 0 ? ", " : "", number);
        }
    }
    if (blank.length > 0) {
        report_note(diagnostics, NOWHERE, "left out, as pins with no terms that stay high: %s",
                    text_string(&blank));
    }
    text_free(&blank);
    if (design_has_registers(reading->design) && mode->enable_pin != NO_PIN) {
        report_note(diagnostics, NOWHERE,
                    "pin 1 is the clock, and pin %d, which enables the registered outputs, is "
                    "taken to be low",
                    mode->enable_pin);
    }
}

static Status read(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    (void)options;
    FuseMap map;
    TRY(jedec_read(source, &map, diagnostics));
    const GalMode *mode = fuse_map_mode(&map);
    ChipReading reading = {.device = map.device, .design = design};
    design->netlist = netlist_with_constants();
    design_add_attribute(design, ATTRIBUTE_PART, slice_of(map.device->name));
    for (uint32_t pin = 1; pin <= map.device->pin_count; pin++) {
        reading.names[pin] = arena_printf(&design->storage, "pin%" PRIu32, pin);
        reading.outside[pin] =
            pin == mode->enable_pin ? NODE_ZERO : netlist_add_open(&design->netlist);
    }
    reading.chip = gal_decode(&map, reading.outside, 0, &design->netlist);
    add_pins(&reading);
    if (design_output_count(design) == 0) {
        return report_error(diagnostics, NOWHERE, "the fuses of %s give no pin an output",
                            source->name);
    }
    chip_design_finish(design);
    note_what_ports_omit(&reading, mode, diagnostics);
    return STATUS_OK;
}

const Reader reader_jedec = {
    .name = "jedec",
    .summary = "the fuses of a GAL16V8 or GAL22V10",
    .extensions = "jed",
    .extension_match = MATCH_FALLBACK,
    .is_binary = true,
    .recognise = recognise,
    .read = read,
};
