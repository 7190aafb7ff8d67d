#include "emit/fpga/wiring.h"

#include "emit/fpga/pcf.h"
#include "emit/fpga/quantity.h"

#include <inttypes.h>

enum {
    INPUT_MODIFIERS =
        MODIFIER_INVERT | MODIFIER_PULLUP | MODIFIER_TOGGLE | MODIFIER_PULSE | MODIFIER_DEBOUNCE,
    FEWEST_BIT_CYCLES = 8,
    MOST_BAUD_ERROR_PERCENT = 3,
    BITS_BEFORE_ANSWER = 40, // what the console sends before the first digit, at the least
};

static const char *const service_names[SERVICE_COUNT] = {"clk", "step", "rx", "tx"};

typedef struct {
    Wiring *wiring;
    Diagnostics *diagnostics;
    PcfEntries pcf;
} Wirer;

bool input_is_registered(const Wiring *wiring, const Connection *input) {
    return input->link == LINK_PIN &&
           (wiring->request->is_clocked ||
            (input->modifiers & (MODIFIER_TOGGLE | MODIFIER_PULSE)) != 0);
}

static bool steps_by_line(const Wiring *wiring) {
    return wiring->request->baud > 0 && design_has_registers(wiring->design);
}

bool wiring_needs_enable(const Wiring *wiring) {
    return wiring->slow_cycles > 0 || wiring->request->step_pin != NULL || steps_by_line(wiring);
}

static uint32_t find_in_ports(const Ports *ports, Connection *connections, Slice name,
                              Connection **first) {
    const Port *port = ports_find(ports, name);
    if (port != NULL) {
        *first = connections + port->first_column;
        return port->width;
    }
    for (uint32_t column = 0; column < ports_width(ports); column++) {
        if (slice_is(name, ports->columns.items[column])) {
            *first = connections + column;
            return 1;
        }
    }
    return 0;
}

// How many bits a port, one of its bits, or a service's name stands for; 0 if it is none.
static uint32_t find_bits(Wiring *wiring, Slice name, Connection **first) {
    uint32_t count = find_in_ports(&wiring->design->inputs, wiring->inputs, name, first);
    if (count == 0) {
        count = find_in_ports(&wiring->design->outputs, wiring->outputs, name, first);
    }
    for (Service service = 0; count == 0 && service < SERVICE_COUNT; service++) {
        if (service != SERVICE_STEP && slice_is(name, service_names[service])) {
            *first = &wiring->services[service];
            count = 1;
        }
    }
    return count;
}

static bool is_service(const Wiring *wiring, const Connection *connection, Service service) {
    return connection == &wiring->services[service];
}

static const Connection *pin_user(const Wiring *wiring, const char *pin) {
    for (size_t i = 0; i < wiring->on_pins.count; i++) {
        if (strcmp(wiring->on_pins.items[i]->pin, pin) == 0) {
            return wiring->on_pins.items[i];
        }
    }
    return NULL;
}

static Status take_pin(Wirer *wirer, Connection *connection, const char *pin, Span span) {
    const Connection *user = pin_user(wirer->wiring, pin);
    if (user != NULL) {
        return report_error(wirer->diagnostics, span, "%s and %s are both on pin %s", user->name,
                            connection->name, pin);
    }
    connection->link = LINK_PIN;
    connection->pin = pin;
    VECTOR_PUSH(&wirer->wiring->on_pins, connection);
    return STATUS_OK;
}

// The board's inversion and the user's cancel out.
static void adopt_board_pin(Connection *connection, const BoardPin *pin) {
    connection->on_board = pin;
    connection->modifiers ^= pin->modifiers & MODIFIER_INVERT;
    connection->modifiers |= connection->is_output ? 0 : pin->modifiers & MODIFIER_PULLUP;
    connection->modifiers |= pin->kind == PIN_BUTTON ? MODIFIER_DEBOUNCE : 0;
}

static Status take_board_pin(Wirer *wirer, Connection *connection, const BoardPin *pin) {
    const bool drives_in = pin->kind == PIN_BUTTON || pin->kind == PIN_CLOCK || pin->kind == PIN_RX;
    const bool is_lamp = pin->kind == PIN_LED || pin->kind == PIN_SEGMENT;
    if (connection->is_output ? drives_in : is_lamp) {
        return report_error(wirer->diagnostics, NOWHERE,
                            "%s is an %s, but the board has its %s on pin %s", connection->name,
                            connection->is_output ? "output" : "input", pin_kind_names[pin->kind],
                            pin->number);
    }
    adopt_board_pin(connection, pin);
    return take_pin(wirer, connection, pin->number, NOWHERE);
}

static const BoardPin *free_pin(const Wiring *wiring, PinKind kind) {
    for (size_t i = 0; i < wiring->board->pins.count; i++) {
        const BoardPin *pin = &wiring->board->pins.items[i];
        if (pin->kind == kind && pin_user(wiring, pin->number) == NULL) {
            return pin;
        }
    }
    return NULL;
}

static Status report_unknown_pin(Wirer *wirer, Slice name) {
    const Board *board = wirer->wiring->board;
    Text known = {0};
    for (size_t i = 0; i < board->pins.count; i++) {
        Slice names = slice_of(board->pins.items[i].names);
        Slice first;
        if (slice_next_word(&names, &first)) {
            text_printf(&known, " %.*s", SLICE_PRINTF(first));
        }
    }
    report_error(wirer->diagnostics, NOWHERE, "the %s has no pin called \"%.*s\"", board->title,
                 SLICE_PRINTF(name));
    report_hint(wirer->diagnostics, "give a pin's number%s%s",
                known.length > 0 ? ", or one of:" : "", text_string(&known));
    text_free(&known);
    return STATUS_BAD_INPUT;
}

static Link constant_link(const Connection *connection, Slice name) {
    if (connection->is_output) {
        return slice_is(name, "none") ? LINK_NONE : LINK_UNSET;
    }
    return slice_is(name, "low") ? LINK_LOW : slice_is(name, "high") ? LINK_HIGH : LINK_UNSET;
}

static uint32_t allowed_modifiers(const Wiring *wiring, const Connection *connection) {
    if (connection->is_output) {
        return MODIFIER_INVERT;
    }
    for (Service service = 0; service < SERVICE_COUNT; service++) {
        if (is_service(wiring, connection, service)) {
            return service == SERVICE_CLOCK ? MODIFIER_PULLUP : MODIFIER_INVERT | MODIFIER_PULLUP;
        }
    }
    return INPUT_MODIFIERS;
}

static Status read_modifiers(Wirer *wirer, Connection *connection, Slice *pin) {
    TRY(take_modifiers(pin, allowed_modifiers(wirer->wiring, connection), &connection->modifiers,
                       NOWHERE, wirer->diagnostics));
    const uint32_t presses = connection->modifiers & (MODIFIER_TOGGLE | MODIFIER_PULSE);
    if (presses == (MODIFIER_TOGGLE | MODIFIER_PULSE)) {
        return report_error(wirer->diagnostics, NOWHERE, "%s cannot both toggle and pulse",
                            connection->name);
    }
    connection->modifiers |= presses != 0 ? MODIFIER_DEBOUNCE : 0;
    return STATUS_OK;
}

// A circuit's default must suit any board, so one that cannot be met leaves the bit for later.
static Status connect(Wirer *wirer, Connection *connection, Slice name, bool is_default) {
    Wiring *wiring = wirer->wiring;
    if (connection->link != LINK_UNSET) {
        return is_default ? STATUS_OK
                          : report_error(wirer->diagnostics, NOWHERE, "%s is given two pins",
                                         connection->name);
    }
    TRY(read_modifiers(wirer, connection, &name));
    const BoardPin *pin = board_find(wiring->board, name);
    PinKind kind = PIN_OTHER;
    uint64_t index = 0;
    const bool is_port = allowed_modifiers(wiring, connection) == INPUT_MODIFIERS ||
                         (connection->is_output && !is_service(wiring, connection, SERVICE_TX));
    if (pin == NULL && is_port && constant_link(connection, name) != LINK_UNSET) {
        connection->link = constant_link(connection, name);
        return STATUS_OK;
    }
    if (is_default &&
        (pin == NULL ? !is_pin_number(name) : pin_user(wiring, pin->number) != NULL)) {
        const bool is_button = read_portable_name(name, &kind, &index) && kind == PIN_BUTTON;
        connection->modifiers |= is_button && !connection->is_output ? MODIFIER_DEBOUNCE : 0;
        return STATUS_OK;
    }
    if (pin != NULL) {
        return take_board_pin(wirer, connection, pin);
    }
    return is_pin_number(name)
               ? take_pin(wirer, connection, arena_copy(&wiring->storage, name), NOWHERE)
               : report_unknown_pin(wirer, name);
}

static Status report_unknown_port(Wirer *wirer, Slice name) {
    const Design *design = wirer->wiring->design;
    const char *close = ports_suggest(&design->inputs, name);
    close = close != NULL ? close : ports_suggest(&design->outputs, name);
    report_error(wirer->diagnostics, NOWHERE, "the circuit has no port \"%.*s\" to put on a pin",
                 SLICE_PRINTF(name));
    if (close != NULL) {
        report_hint(wirer->diagnostics, "did you mean %s?", close);
    }
    return STATUS_BAD_INPUT;
}

// "PORT=PIN", or for a bus "PORT=PIN,PIN,..." from its top bit down.
static Status apply_assignment(Wirer *wirer, const char *assignment, bool is_default) {
    const char *equals = strrchr(assignment, '=');
    if (equals == NULL) {
        return report_error(wirer->diagnostics, NOWHERE, "expected PORT=PIN, not \"%s\"",
                            assignment);
    }
    const Slice name = slice_trim((Slice){assignment, (size_t)(equals - assignment)});
    Connection *bits = NULL;
    const uint32_t width = find_bits(wirer->wiring, name, &bits);
    uint32_t given = 1;
    for (const char *comma = strchr(equals, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        given++;
    }
    if (is_default && width != given) { // --only or a parameter has changed the ports
        return STATUS_OK;
    }
    if (width == 0) {
        return report_unknown_port(wirer, name);
    }
    if (width != given) {
        return report_error(wirer->diagnostics, NOWHERE,
                            "%.*s has %" PRIu32 " bit%s, but is given %" PRIu32 " pin%s",
                            SLICE_PRINTF(name), width, plural(width), given, plural(given));
    }
    Slice rest = slice_of(equals + 1);
    for (uint32_t i = 0; i < width; i++) {
        Slice pin = slice_of("");
        slice_next_field(&rest, ',', &pin);
        TRY(connect(wirer, &bits[i], slice_trim(pin), is_default));
    }
    return STATUS_OK;
}

static bool is_clock_name(Slice name) {
    return slice_is_ignoring_case(name, "clk") || slice_is_ignoring_case(name, "clock");
}

// The connection that an entry of the pin file speaks of, or NULL.
static Connection *pcf_target(Wiring *wiring, const PcfEntry *entry) {
    Connection *bit = NULL;
    if (find_bits(wiring, entry->name, &bit) == 1) {
        return bit;
    }
    return is_clock_name(entry->name) ? &wiring->services[SERVICE_CLOCK] : NULL;
}

static Status read_pin_file(Wirer *wirer) {
    Wiring *wiring = wirer->wiring;
    TRY(pcf_read(wiring->request->pcf, &wirer->pcf, wirer->diagnostics));
    for (size_t i = 0; i < wirer->pcf.count; i++) {
        const PcfEntry *entry = &wirer->pcf.items[i];
        const BoardPin pin = {PIN_OTHER, arena_copy(&wiring->board->storage, entry->pin),
                              arena_copy(&wiring->board->storage, entry->name),
                              entry->has_pullup ? MODIFIER_PULLUP : 0};
        VECTOR_PUSH(&wiring->board->pins, pin);
    }
    return STATUS_OK;
}

// A pin file speaks of voltages, so the board's inversions do not apply.
static Status apply_pin_file(Wirer *wirer) {
    Wiring *wiring = wirer->wiring;
    for (size_t i = 0; i < wirer->pcf.count; i++) {
        const PcfEntry *entry = &wirer->pcf.items[i];
        Connection *connection = pcf_target(wiring, entry);
        const bool is_idle =
            wiring->request->baud == 0 && (is_service(wiring, connection, SERVICE_RX) ||
                                           is_service(wiring, connection, SERVICE_TX));
        if (connection == NULL || connection->link != LINK_UNSET || is_idle) {
            continue;
        }
        TRY(take_pin(wirer, connection, arena_copy(&wiring->storage, entry->pin), entry->span));
        connection->on_board = board_find(wiring->board, entry->pin);
        connection->modifiers = entry->has_pullup ? MODIFIER_PULLUP : 0;
        connection->modifiers |= connection->on_board->kind == PIN_BUTTON ? MODIFIER_DEBOUNCE : 0;
    }
    return STATUS_OK;
}

static Status apply_defaults(Wirer *wirer) {
    const Design *design = wirer->wiring->design;
    for (size_t i = 0; i < design->attributes.count; i++) {
        if (strcmp(design->attributes.items[i].key, ATTRIBUTE_PIN) == 0) {
            TRY(apply_assignment(wirer, design->attributes.items[i].value, true));
        }
    }
    return STATUS_OK;
}

static Status report_shortage(Wirer *wirer, const Connection *connection) {
    const Wiring *wiring = wirer->wiring;
    if (board_pin_of_kind(wiring->board, PIN_HEADER, 0) == NULL && wiring->request->pcf != NULL) {
        report_error(wirer->diagnostics, NOWHERE, "%s gives no pin for %s",
                     wiring->request->pcf->name, connection->name);
        return STATUS_BAD_INPUT;
    }
    report_error(wirer->diagnostics, NOWHERE,
                 "the %s ran out of pins at %s: the circuit has %" PRIu32 " input and %" PRIu32
                 " output bits, and %zu pins are in use",
                 wiring->board->title, connection->name, design_input_count(wiring->design),
                 design_output_count(wiring->design), wiring->on_pins.count);
    report_hint(wirer->diagnostics, "--serial puts the ports on a serial terminal, and --pin or "
                                    "--pcf can name more pins");
    return STATUS_NO;
}

static Status place_freely(Wirer *wirer, Connection *connection) {
    const Wiring *wiring = wirer->wiring;
    const BoardPin *pin = free_pin(wiring, connection->is_output ? PIN_LED : PIN_BUTTON);
    if (pin == NULL && connection->is_output) {
        pin = free_pin(wiring, PIN_SEGMENT);
    }
    pin = pin != NULL ? pin : free_pin(wiring, PIN_HEADER);
    if (pin == NULL) {
        return report_shortage(wirer, connection);
    }
    // An open pin must not float, and one that stands in for a button is pressed by grounding it.
    if (pin->kind == PIN_HEADER && !connection->is_output) {
        const bool is_button = connection->modifiers & MODIFIER_DEBOUNCE;
        connection->modifiers ^= is_button ? MODIFIER_INVERT : 0;
        connection->modifiers |= MODIFIER_PULLUP;
    }
    if (wiring->request->pcf != NULL) {
        report_warning(wirer->diagnostics, NOWHERE, "%s gives no pin for %s, so it takes pin %s",
                       wiring->request->pcf->name, connection->name, pin->number);
    }
    return take_board_pin(wirer, connection, pin);
}

static Status place_rest(Wirer *wirer, const Ports *ports, Connection *connections) {
    for (size_t i = 0; i < ports->list.count; i++) {
        const Port *port = &ports->list.items[i];
        Connection *bits = connections + port->first_column;
        uint32_t unset = 0;
        for (uint32_t bit = 0; bit < port->width; bit++) {
            unset += bits[bit].link == LINK_UNSET;
        }
        if (wirer->wiring->request->baud > 0 && unset % port->width != 0 && !bits->is_output) {
            return report_error(wirer->diagnostics, NOWHERE,
                                "with --serial, give pins to all of %s or to none of it",
                                port->name);
        }
        for (uint32_t bit = 0; bit < port->width; bit++) {
            if (bits[bit].link == LINK_UNSET && wirer->wiring->request->baud > 0) {
                bits[bit].link = LINK_SERIAL;
            }
            TRY(bits[bit].link == LINK_UNSET ? place_freely(wirer, &bits[bit]) : STATUS_OK);
        }
    }
    return STATUS_OK;
}

static Status require_service(Wirer *wirer, Service service, PinKind kind) {
    Connection *connection = &wirer->wiring->services[service];
    const BoardPin *pin = board_pin_of_kind(wirer->wiring->board, kind, 0);
    if (connection->link == LINK_UNSET && pin == NULL) {
        report_error(wirer->diagnostics, NOWHERE, "the design needs a pin for %s",
                     connection->name);
        report_hint(wirer->diagnostics, "name it in the pin file, or with --pin %s=PIN",
                    connection->name);
        return STATUS_BAD_INPUT;
    }
    return connection->link == LINK_UNSET ? take_board_pin(wirer, connection, pin) : STATUS_OK;
}

static Status place_services(Wirer *wirer) {
    Wiring *wiring = wirer->wiring;
    bool needs_clock = wiring->request->is_clocked || wiring->request->baud > 0;
    for (uint32_t i = 0; i < design_input_count(wiring->design); i++) {
        needs_clock |= input_is_registered(wiring, &wiring->inputs[i]);
    }
    if (wiring->request->baud > 0) {
        TRY(require_service(wirer, SERVICE_RX, PIN_RX));
        TRY(require_service(wirer, SERVICE_TX, PIN_TX));
    } else if (wiring->services[SERVICE_RX].link != LINK_UNSET ||
               wiring->services[SERVICE_TX].link != LINK_UNSET) {
        return report_error(wirer->diagnostics, NOWHERE, "rx and tx need --serial");
    }
    wiring->services[SERVICE_CLOCK].link =
        needs_clock ? wiring->services[SERVICE_CLOCK].link : LINK_NONE;
    return needs_clock ? require_service(wirer, SERVICE_CLOCK, PIN_CLOCK) : STATUS_OK;
}

// An unused pin has a weak pull-up, which makes an active-high lamp glow.
static void place_spare_lamps(Wiring *wiring) {
    const uint32_t inputs = design_input_count(wiring->design);
    size_t toggles = 0;
    for (uint32_t i = 0; i < inputs; i++) {
        toggles += input_is_registered(wiring, &wiring->inputs[i]) &&
                   (wiring->inputs[i].modifiers & MODIFIER_TOGGLE) != 0;
    }
    for (size_t i = 0; i < wiring->board->pins.count; i++) {
        const BoardPin *pin = &wiring->board->pins.items[i];
        if ((pin->kind == PIN_LED || pin->kind == PIN_SEGMENT) &&
            pin_user(wiring, pin->number) == NULL) {
            const Connection lamp = {
                "dark", true, LINK_PIN, pin->number, pin, pin->modifiers & MODIFIER_INVERT, NULL};
            VECTOR_PUSH(&wiring->lamps, (SpareLamp){lamp, NO_COLUMN});
        }
    }
    size_t next = wiring->lamps.count - toggles;
    for (uint32_t i = 0; toggles <= wiring->lamps.count && i < inputs; i++) {
        if (input_is_registered(wiring, &wiring->inputs[i]) &&
            (wiring->inputs[i].modifiers & MODIFIER_TOGGLE) != 0) {
            wiring->lamps.items[next].connection.name = wiring->inputs[i].name;
            wiring->lamps.items[next++].shown_column = i;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < wiring->lamps.count; i++) {
        const SpareLamp lamp = wiring->lamps.items[i];
        if (lamp.shown_column != NO_COLUMN || (lamp.connection.modifiers & MODIFIER_INVERT) == 0) {
            wiring->lamps.items[kept++] = lamp;
        }
    }
    wiring->lamps.count = kept;
}

static uint64_t find_frequency(const Wirer *wirer) {
    const Wiring *wiring = wirer->wiring;
    const Connection *clock = &wiring->services[SERVICE_CLOCK];
    if (wiring->request->board_hertz > 0 || clock->link != LINK_PIN) {
        return wiring->request->board_hertz;
    }
    for (size_t i = 0; i < wirer->pcf.count; i++) {
        if (wirer->pcf.items[i].hertz > 0 && slice_is(wirer->pcf.items[i].pin, clock->pin)) {
            return wirer->pcf.items[i].hertz;
        }
    }
    return clock->on_board != NULL && clock->on_board->kind == PIN_CLOCK ? wiring->board->hertz : 0;
}

static Status time_serial_line(Wirer *wirer) {
    Wiring *wiring = wirer->wiring;
    const uint64_t baud = wiring->request->baud;
    wiring->bit_cycles = (wiring->hertz + baud / 2) / baud;
    const uint64_t exact = wiring->bit_cycles * baud;
    const uint64_t error = MAX(exact, wiring->hertz) - MIN(exact, wiring->hertz);
    if (wiring->bit_cycles < FEWEST_BIT_CYCLES || error * 100 > exact * MOST_BAUD_ERROR_PERCENT ||
        wiring->request->latency > BITS_BEFORE_ANSWER * wiring->bit_cycles) {
        report_error(wirer->diagnostics, NOWHERE,
                     "%" PRIu64 " baud is too fast for a clock of %" PRIu64 " Hz", baud,
                     wiring->hertz);
        report_hint(wirer->diagnostics, "choose a lower --baud");
        return STATUS_BAD_INPUT;
    }
    return STATUS_OK;
}

static Status work_out_times(Wirer *wirer) {
    Wiring *wiring = wirer->wiring;
    const WiringRequest *request = wiring->request;
    bool counts_time = request->baud > 0 || request->millihertz > 0;
    for (size_t i = 0; request->debounce_microseconds > 0 && i < wiring->on_pins.count; i++) {
        const Connection *connection = wiring->on_pins.items[i];
        counts_time |=
            (connection->modifiers & MODIFIER_DEBOUNCE) && input_is_registered(wiring, connection);
    }
    wiring->hertz = find_frequency(wirer);
    if (counts_time && wiring->hertz == 0) {
        report_error(wirer->diagnostics, NOWHERE,
                     "the frequency of the clock on pin %s is not known",
                     wiring->services[SERVICE_CLOCK].pin);
        report_hint(wirer->diagnostics, "give it, as in --frequency 12MHz");
        return STATUS_BAD_INPUT;
    }
    const uint64_t millihertz = wiring->hertz * MILLIHERTZ_PER_HERTZ;
    if (request->millihertz > millihertz) {
        return report_error(wirer->diagnostics, NOWHERE,
                            "--clock can only slow the board's clock of %" PRIu64 " Hz",
                            wiring->hertz);
    }
    if (request->millihertz > 0) {
        wiring->slow_cycles = (millihertz + request->millihertz / 2) / request->millihertz;
    }
    wiring->debounce_cycles =
        wiring->hertz * request->debounce_microseconds / MICROSECONDS_PER_SECOND;
    return request->baud > 0 ? time_serial_line(wirer) : STATUS_OK;
}

static Status wire(Wirer *wirer) {
    Wiring *wiring = wirer->wiring;
    const WiringRequest *request = wiring->request;
    TRY(request->pcf == NULL ? STATUS_OK : read_pin_file(wirer));
    for (size_t i = 0; i < request->pins.count; i++) {
        TRY(apply_assignment(wirer, request->pins.items[i], false));
    }
    if (request->step_pin != NULL) {
        Connection *step = &wiring->services[SERVICE_STEP];
        TRY(connect(wirer, step, slice_of(request->step_pin), false));
        step->modifiers |= MODIFIER_PULSE | MODIFIER_DEBOUNCE;
    }
    TRY(apply_pin_file(wirer));
    TRY(request->baud > 0 ? STATUS_OK : apply_defaults(wirer));
    TRY(place_rest(wirer, &wiring->design->inputs, wiring->inputs));
    TRY(place_rest(wirer, &wiring->design->outputs, wiring->outputs));
    TRY(place_services(wirer));
    if (request->pcf == NULL) {
        place_spare_lamps(wiring);
    }
    return work_out_times(wirer);
}

static Connection *connections_of(const Ports *ports, bool is_output, Arena *storage) {
    Connection *connections = ARENA_ARRAY(storage, Connection, ports_width(ports));
    for (uint32_t column = 0; column < ports_width(ports); column++) {
        connections[column] =
            (Connection){.name = ports->columns.items[column], .is_output = is_output};
    }
    return connections;
}

Status wiring_make(Wiring *wiring, const Design *design, Board *board, const WiringRequest *request,
                   Diagnostics *diagnostics) {
    *wiring = (Wiring){.design = design, .board = board, .request = request};
    wiring->inputs = connections_of(&design->inputs, false, &wiring->storage);
    wiring->outputs = connections_of(&design->outputs, true, &wiring->storage);
    for (Service service = 0; service < SERVICE_COUNT; service++) {
        wiring->services[service] =
            (Connection){.name = service_names[service], .is_output = service == SERVICE_TX};
    }
    Wirer wirer = {wiring, diagnostics, {0}};
    const Status status = wire(&wirer);
    VECTOR_FREE(&wirer.pcf);
    return status;
}

void wiring_free(Wiring *wiring) {
    VECTOR_FREE(&wiring->lamps);
    VECTOR_FREE(&wiring->on_pins);
    arena_free(&wiring->storage);
}
