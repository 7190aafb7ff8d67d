#include "base/limits.h"
#include "read/nets/finish.h"

// Splits "stem[label]", where the label is written as a bus would write it.
static bool split_bit(const char *name, Slice *stem, uint64_t *label) {
    const char *bracket = strrchr(name, '[');
    if (bracket == NULL || bracket == name || !slice_ends_with(slice_of(name), "]")) {
        return false;
    }
    const Slice digits = {bracket + 1, strlen(bracket) - 2};
    *stem = (Slice){name, (size_t)(bracket - name)};
    return slice_to_unsigned(digits, label) && (digits.length == 1 || digits.bytes[0] != '0');
}

// How many ports from `first` on count down one stem's labels; `*last` is the label reached.
static uint32_t run_length(const Ports *ports, uint32_t first, Slice *stem, uint64_t *last) {
    if (!split_bit(ports->columns.items[first], stem, last)) {
        *last = UINT64_MAX;
        return 1;
    }
    uint32_t length = 1;
    Slice next_stem;
    uint64_t label = 0;
    while (first + length < ports_width(ports) && *last > 0 &&
           split_bit(ports->columns.items[first + length], &next_stem, &label) &&
           slice_equals(*stem, next_stem) && label == *last - 1) {
        *last = label;
        length++;
    }
    return length;
}

static Ports joined(const Ports *ports, const Ports *others) {
    Ports result = {0};
    for (uint32_t column = 0; column < ports_width(ports);) {
        Slice stem = {0};
        uint64_t last = 0;
        const uint32_t length = run_length(ports, column, &stem, &last);
        const bool is_bus = length > 1 && length <= LIMIT_BUS_WIDTH && last == 0 &&
                            ports_find(ports, stem) == NULL && ports_find(others, stem) == NULL;
        if (!is_bus || !ports_add_bus(&result, stem, length)) {
            for (uint32_t i = 0; i < length; i++) {
                ports_add_bit(&result, slice_of(ports->columns.items[column + i]));
            }
        }
        column += length;
    }
    return result;
}

void design_join_buses(Design *design) {
    const Ports inputs = joined(&design->inputs, &design->outputs);
    const Ports outputs = joined(&design->outputs, &design->inputs);
    ports_free(&design->inputs);
    ports_free(&design->outputs);
    design->inputs = inputs;
    design->outputs = outputs;
}
