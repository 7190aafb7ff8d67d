#include "ir/ports.h"

#include "base/suggest.h"

#include <assert.h>
#include <inttypes.h>

enum { MOST_LISTED = 24 };

static bool add_port(Ports *ports, Slice name, Port port) {
    if (ports_find(ports, name) != NULL) {
        return false;
    }
    port.name = names_get(&ports->names, names_add(&ports->names, name));
    port.first_column = ports_width(ports);
    VECTOR_PUSH(&ports->list, port);
    const int64_t step = port.top_label < port.bottom_label ? 1 : -1;
    for (uint32_t i = 0; i < port.width; i++) {
        const int64_t label = port.top_label + step * i;
        VECTOR_PUSH(&ports->columns,
                    port.is_bus ? arena_printf(&ports->storage, "%s[%" PRId64 "]", port.name, label)
                                : port.name);
    }
    return true;
}

bool ports_add_bit(Ports *ports, Slice name) { return add_port(ports, name, (Port){.width = 1}); }

bool ports_add_bus(Ports *ports, Slice name, uint32_t width) {
    assert(width > 0);
    return ports_add_range(ports, name, (int32_t)width - 1, 0);
}

bool ports_add_range(Ports *ports, Slice name, int32_t top_label, int32_t bottom_label) {
    const uint32_t width = (uint32_t)llabs((int64_t)top_label - bottom_label) + 1;
    return add_port(ports, name, (Port){NULL, width, 0, true, top_label, bottom_label});
}

bool ports_add_like(Ports *ports, const Port *model) {
    return add_port(ports, slice_of(model->name), *model);
}

const Port *ports_find(const Ports *ports, Slice name) {
    const NameId place = names_find(&ports->names, name);
    return place == NO_NAME ? NULL : &ports->list.items[place];
}

const char *ports_suggest(const Ports *ports, Slice name) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < ports->list.count; i++) {
        suggestion_offer(&suggestion, ports->list.items[i].name);
    }
    return suggestion.best;
}

void ports_write_list(Text *out, const Ports *ports) {
    for (size_t i = 0; i < MIN(ports->list.count, MOST_LISTED); i++) {
        const Port *port = &ports->list.items[i];
        text_printf(out, "%s%s", i == 0 ? "" : ", ", port->name);
        if (port->is_bus) {
            text_printf(out, "[%" PRIu32 "]", port->width);
        }
    }
    if (ports->list.count > MOST_LISTED) {
        text_printf(out, " and %zu more", ports->list.count - MOST_LISTED);
    }
}

Ports ports_copy(const Ports *ports) {
    Ports copy = {0};
    for (size_t i = 0; i < ports->list.count; i++) {
        ports_add_like(&copy, &ports->list.items[i]);
    }
    return copy;
}

void ports_free(Ports *ports) {
    VECTOR_FREE(&ports->list);
    VECTOR_FREE(&ports->columns);
    names_free(&ports->names);
    arena_free(&ports->storage);
}
