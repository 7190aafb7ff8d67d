// Lattice iCE40, through Yosys, nextpnr and Project IceStorm.
#include "target/family/project.h"
#include "target/ice40/pll.h"

static const char devices[] = "lp384 lp1k lp4k lp8k hx1k hx4k hx8k up3k up5k u1k u2k u4k";
static const char devices_with_multipliers[] = "up3k up5k u1k u2k u4k";

static const DeviceResource resources[] = {
    {"ICESTORM_LC:", "logic cells"}, {"ICESTORM_RAM:", "block RAMs"}, {"ICESTORM_DSP:", "DSPs"},
    {"ICESTORM_PLL:", "PLLs"},       {"SB_IO:", "I/O cells"},         {0}};

// As nextpnr names them: "hx8k" and "ct256".
static bool read_part(Slice device, Slice package, FpgaPart *part, Arena *storage) {
    if (!slice_is_among(device, devices) || !slice_is_alphanumeric(package, "")) {
        return false;
    }
    part->device = copy_in_lower_case(storage, device);
    part->variant = copy_in_lower_case(storage, package);
    return true;
}

static void write_pcf(Text *out, const FpgaProject *project) {
    for (size_t i = 0; i < project->pins.count; i++) {
        const PinConstraint *pin = &project->pins.items[i];
        assert(pin->pull != PULL_DOWN);
        text_printf(out, "set_io %s%s %s\n", pin->pull == PULL_UP ? "-pullup yes " : "", pin->port,
                    pin->pin);
    }
}

static void plan(FpgaProject *project) {
    const FpgaPart *part = &project->part;
    write_pcf(project_add_file(project, "pins.pcf"), project);
    project_add_synthesis(project, slice_is_among(slice_of(part->device), devices_with_multipliers)
                                       ? "synth_ice40 -dsp"
                                       : "synth_ice40");
    const ToolStep place = {.target = "top.asc",
                            .prerequisites = "top.json pins.pcf",
                            .package = "nextpnr-ice40",
                            .arguments = {"nextpnr-ice40",
                                          arena_printf(&project->storage, "--%s", part->device),
                                          "--package", part->variant, "--json", "top.json", "--pcf",
                                          "pins.pcf", "--asc", "top.asc"},
                            .resources = resources};
    const ToolStep pack = {.target = "top.bin",
                           .prerequisites = "top.asc",
                           .package = "fpga-icestorm",
                           .arguments = {"icepack", "top.asc", "top.bin"}};
    project_add_placement(project, place);
    VECTOR_PUSH(&project->steps, pack);
    if (project->loader != NULL) {
        project_load_with_openfpgaloader(project);
    } else {
        project->load = (ToolStep){.package = "fpga-icestorm", .arguments = {"iceprog", "top.bin"}};
    }
}

const FpgaFamily fpga_family_ice40 = {
    .name = "iCE40",
    .example_part = "hx8k ct256",
    .builder = "Yosys, nextpnr-ice40 and Project IceStorm",
    .lut_size = 4,
    .unused_pins_are_high = true,
    .read_part = read_part,
    .plan = plan,
    .choose_pll = ice40_choose_pll,
    .write_pll = ice40_write_pll,
};
