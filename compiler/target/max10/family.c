// Intel (Altera) MAX 10, through Quartus on the command line.
#include "target/family/project.h"

// The ordering code: "10M50DAF484C7G".
static bool read_part(Slice device, Slice variant, FpgaPart *part, Arena *storage) {
    part->device = copy_in_upper_case(storage, device);
    return slice_starts_with(slice_of(part->device), "10M") && variant.length == 0 &&
           slice_is_alphanumeric(device, "");
}

static void write_globals(Text *out, const FpgaProject *project) {
    text_printf(out,
                "set_global_assignment -name FAMILY \"MAX 10\"\n"
                "set_global_assignment -name DEVICE %s\n"
                "set_global_assignment -name TOP_LEVEL_ENTITY top\n"
                "set_global_assignment -name SDC_FILE top.sdc\n",
                project->part.device);
    for (size_t i = 0; i < project->sources.count; i++) {
        const char *name = project->sources.items[i];
        text_printf(out, "set_global_assignment -name %sVERILOG_FILE %s\n",
                    slice_is(path_extension(name), "sv") ? "SYSTEM" : "", name);
    }
    text_add(out, "# In the usual mode a block RAM cannot have initial contents.\n"
                  "set_global_assignment -name INTERNAL_FLASH_UPDATE_MODE "
                  "\"SINGLE IMAGE WITH ERAM\"\n"
                  "# A loop clears each memory, and may usually have only 5,000 rounds.\n"
                  "set_global_assignment -name VERILOG_CONSTANT_LOOP_LIMIT 1000000\n");
    for (size_t i = 0; i < project->settings->count; i++) {
        const DeviceSetting *setting = &project->settings->items[i];
        text_printf(out, "set_global_assignment -name %s \"%s\"\n", setting->name, setting->value);
    }
}

// Quartus takes the brackets of "led[3]" as part of the name, and not as a Tcl command.
static void write_pins(Text *out, const FpgaProject *project) {
    for (size_t i = 0; i < project->pins.count; i++) {
        const PinConstraint *pin = &project->pins.items[i];
        assert(pin->pull != PULL_DOWN);
        text_printf(out, "set_location_assignment PIN_%s -to %s\n", pin->pin, pin->port);
        text_printf(out, "set_instance_assignment -name IO_STANDARD \"%s\" -to %s\n", pin->standard,
                    pin->port);
        if (pin->pull == PULL_UP) {
            text_printf(out, "set_instance_assignment -name WEAK_PULL_UP_RESISTOR ON -to %s\n",
                        pin->port);
        }
    }
}

static void write_sdc(Text *out, FpgaProject *project) {
    if (project->oscillator_hertz > 0) {
        text_printf(out, "create_clock -period %s [get_ports {%s}]\n", project_period(project),
                    project->clock_port);
    }
    text_add(out, "derive_clock_uncertainty\n");
}

static void plan(FpgaProject *project) {
    static const char keep_settings[] = "--write_settings_files=off";
    Text *settings = project_add_file(project, "top.qsf");
    write_globals(settings, project);
    write_pins(settings, project);
    write_sdc(project_add_file(project, "top.sdc"), project);
    text_add(project_add_file(project, "top.qpf"), "PROJECT_REVISION = \"top\"\n");
    const ToolStep steps[] = {
        {.target = "top.map.rpt",
         .prerequisites = project_sources_and(project, "top.qsf"),
         .arguments = {"quartus_map", keep_settings, "top"},
         .warning_mark = "Critical Warning"},
        {.target = "top.fit.rpt",
         .prerequisites = "top.map.rpt top.sdc",
         .arguments = {"quartus_fit", keep_settings, "top"},
         .warning_mark = "Critical Warning"},
        {.target = "top.sta.rpt",
         .prerequisites = "top.fit.rpt",
         .arguments = {"quartus_sta", "top"},
         .timing_mark = "Timing requirements not met"},
        {.target = "top.sof",
         .prerequisites = "top.sta.rpt",
         .arguments = {"quartus_asm", keep_settings, "top"}},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        VECTOR_PUSH(&project->steps, steps[i]);
    }
    project->litter = "db incremental_db top.*.rpt top.*.summary top.pin top.pof";
    project->load =
        (ToolStep){.arguments = {"quartus_pgm", "--mode", "JTAG", "--operation", "P;top.sof"}};
}

const FpgaFamily fpga_family_max10 = {
    .name = "MAX 10",
    .example_part = "10M50DAF484C7G",
    .builder = "Quartus Prime Lite with its MAX 10 devices, and put its bin folder on PATH",
    .lut_size = 4,
    .usual_standard = "3.3-V LVTTL",
    .punctuation = "_.- ",
    .takes_settings = true,
    .unused_pins_are_high = true,
    .ignores_case = true,
    .read_part = read_part,
    .plan = plan,
};
