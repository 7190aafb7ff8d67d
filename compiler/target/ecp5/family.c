// Lattice ECP5, through Yosys, nextpnr and Project Trellis.
#include "target/family/project.h"

// A piece of an ordering code, and nextpnr's word for it.
typedef struct {
    const char *code;
    const char *word;
} Ecp5Spelling;

static const Ecp5Spelling devices[] = {{"LFE5U-12F-", "--12k"},
                                       {"LFE5U-25F-", "--25k"},
                                       {"LFE5U-45F-", "--45k"},
                                       {"LFE5U-85F-", "--85k"},
                                       {"LFE5UM-25F-", "--um-25k"},
                                       {"LFE5UM-45F-", "--um-45k"},
                                       {"LFE5UM-85F-", "--um-85k"},
                                       {"LFE5UM5G-25F-", "--um5g-25k"},
                                       {"LFE5UM5G-45F-", "--um5g-45k"},
                                       {"LFE5UM5G-85F-", "--um5g-85k"},
                                       {0}};
static const Ecp5Spelling speeds[] = {{"6", "6"}, {"7", "7"}, {"8", "8"}, {0}};
static const Ecp5Spelling packages[] = {{"TG144", "TQFP144"},
                                        {"BG256", "CABGA256"},
                                        {"MG285", "CSFBGA285"},
                                        {"BG381", "CABGA381"},
                                        {"BG554", "CABGA554"},
                                        {"BG756", "CABGA756"},
                                        {0}};

static const DeviceResource resources[] = {
    {"TRELLIS_COMB:", "look-up tables"}, {"TRELLIS_FF:", "flip-flops"},
    {"DP16KD:", "block RAMs"},           {"MULT18X18D:", "DSPs"},
    {"TRELLIS_IO:", "I/O cells"},        {0}};

// Takes one of the codes off the front of `rest` and gives its word, or NULL.
static const char *take_code(Slice *rest, const Ecp5Spelling *spellings) {
    while (spellings->code != NULL && !slice_starts_with(*rest, spellings->code)) {
        spellings++;
    }
    *rest = slice_from(*rest, spellings->code == NULL ? 0 : strlen(spellings->code));
    return spellings->word;
}

// The ordering code: "LFE5U-85F-6BG381C", with or without the temperature grade at its end.
static bool read_part(Slice device, Slice variant, FpgaPart *part, Arena *storage) {
    part->device = copy_in_upper_case(storage, device);
    Slice rest = slice_of(part->device);
    return variant.length == 0 && take_code(&rest, devices) != NULL &&
           take_code(&rest, speeds) != NULL && take_code(&rest, packages) != NULL &&
           (rest.length == 0 || slice_is_among(rest, "c i"));
}

static void write_lpf(Text *out, FpgaProject *project) {
    static const char *const pulls[] = {
        [PULL_NONE] = "NONE", [PULL_UP] = "UP", [PULL_DOWN] = "DOWN"};
    for (size_t i = 0; i < project->settings->count; i++) {
        const DeviceSetting *setting = &project->settings->items[i];
        text_printf(out, "SYSCONFIG %s=%s;\n", setting->name, setting->value);
    }
    for (size_t i = 0; i < project->pins.count; i++) {
        const PinConstraint *pin = &project->pins.items[i];
        text_printf(out, "LOCATE COMP \"%s\" SITE \"%s\";\n", pin->port, pin->pin);
        text_printf(out, "IOBUF PORT \"%s\" IO_TYPE=%s PULLMODE=%s;\n", pin->port, pin->standard,
                    pulls[pin->pull]);
    }
    if (project->oscillator_hertz > 0) {
        text_printf(out, "FREQUENCY PORT \"%s\" %s MHZ;\n", project->clock_port,
                    project_megahertz(project, project->oscillator_hertz));
    }
}

static void plan(FpgaProject *project) {
    Slice code = slice_of(project->part.device);
    const char *device = take_code(&code, devices);
    const char *speed = take_code(&code, speeds);
    const char *package = take_code(&code, packages);
    write_lpf(project_add_file(project, "pins.lpf"), project);
    project_add_synthesis(project, "synth_ecp5");
    const ToolStep place = {.target = "top.config",
                            .prerequisites = "top.json pins.lpf",
                            .arguments = {"nextpnr-ecp5", device, "--package", package, "--speed",
                                          speed, "--json", "top.json", "--lpf", "pins.lpf",
                                          "--textcfg", "top.config"},
                            .resources = resources};
    const ToolStep pack = {.target = "top.bit",
                           .prerequisites = "top.config",
                           .arguments = {"ecppack", "--compress", "top.config", "top.bit"}};
    project_add_placement(project, place);
    VECTOR_PUSH(&project->steps, pack);
    project_load_with_openfpgaloader(project);
}

const FpgaFamily fpga_family_ecp5 = {
    .name = "ECP5",
    .example_part = "LFE5U-85F-6BG381C",
    .builder = "Yosys, nextpnr-ecp5 and Project Trellis, which the OSS CAD Suite holds",
    .lut_size = 4,
    .usual_standard = "LVCMOS33",
    .punctuation = "_.",
    .takes_settings = true,
    .has_pulldowns = true,
    .read_part = read_part,
    .plan = plan,
};
