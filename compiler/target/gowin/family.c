// Gowin, through Yosys, nextpnr and Project Apicula.
#include "target/family/project.h"

static const DeviceResource resources[] = {{" LUT4:", "look-up tables"}, {" DFF:", "flip-flops"},
                                           {" BSRAM:", "block RAMs"},    {" MULT18X18:", "DSPs"},
                                           {" IOB:", "I/O cells"},       {0}};

// The ordering code, which does not tell the revisions of a die apart, and then Apicula's name for
// the die: "GW1NR-LV9QN88PC6/I5" and "GW1N-9C".
static bool read_part(Slice device, Slice die, FpgaPart *part, Arena *storage) {
    part->device = copy_in_upper_case(storage, device);
    part->variant = copy_in_upper_case(storage, die);
    return slice_starts_with(slice_of(part->device), "GW") && slice_is_alphanumeric(device, "-/") &&
           slice_starts_with(slice_of(part->variant), "GW") && slice_is_alphanumeric(die, "-");
}

// Without a PULL_MODE a pin would be pulled up.
static void write_cst(Text *out, const FpgaProject *project) {
    static const char *const pulls[] = {
        [PULL_NONE] = "NONE", [PULL_UP] = "UP", [PULL_DOWN] = "DOWN"};
    for (size_t i = 0; i < project->pins.count; i++) {
        const PinConstraint *pin = &project->pins.items[i];
        text_printf(out, "IO_LOC \"%s\" %s;\n", pin->port, pin->pin);
        text_printf(out, "IO_PORT \"%s\" IO_TYPE=%s PULL_MODE=%s;\n", pin->port, pin->standard,
                    pulls[pin->pull]);
    }
}

static void plan(FpgaProject *project) {
    const FpgaPart *part = &project->part;
    write_cst(project_add_file(project, "pins.cst"), project);
    project_add_synthesis(project, "synth_gowin");
    const ToolStep place = {
        .target = "routed.json",
        .prerequisites = "top.json pins.cst",
        .arguments = {"nextpnr-himbaechel", "--device", part->device, "--vopt",
                      arena_printf(&project->storage, "family=%s", part->variant), "--vopt",
                      "cst=pins.cst", "--json", "top.json", "--write", "routed.json"},
        .resources = resources};
    const ToolStep pack = {
        .target = "top.fs",
        .prerequisites = "routed.json",
        .arguments = {"gowin_pack", "-d", part->variant, "-o", "top.fs", "routed.json"}};
    project_add_placement(project, place);
    VECTOR_PUSH(&project->steps, pack);
    project_load_with_openfpgaloader(project);
}

const FpgaFamily fpga_family_gowin = {
    .name = "Gowin",
    .example_part = "GW1NR-LV9QN88PC6/I5 GW1N-9C",
    .builder = "Yosys, nextpnr-himbaechel and Project Apicula, which the OSS CAD Suite holds",
    .lut_size = 4,
    .usual_standard = "LVCMOS33",
    .punctuation = "_",
    .has_pulldowns = true,
    .unused_pins_are_high = true,
    .read_part = read_part,
    .plan = plan,
};
