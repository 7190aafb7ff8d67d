// AMD (Xilinx) 7 series, through Vivado in batch mode.
#include "target/family/project.h"

// As Vivado names it: "xc7a35tcpg236-1", with the speed grade after the hyphen.
static bool read_part(Slice device, Slice variant, FpgaPart *part, Arena *storage) {
    const Slice name = slice_of(copy_in_lower_case(storage, device));
    Slice grade = slice_of(copy_in_upper_case(storage, device));
    Slice before;
    if (!slice_starts_with(name, "xc7") || variant.length > 0 ||
        !slice_is_alphanumeric(name, "-") || !slice_next_field(&grade, '-', &before) ||
        !slice_is_alphanumeric(grade, "")) {
        return false;
    }
    part->device =
        arena_printf(storage, "%.*s-%.*s", (int)before.length, name.bytes, SLICE_PRINTF(grade));
    return true;
}

static void write_xdc(Text *out, FpgaProject *project) {
    for (size_t i = 0; i < project->settings->count; i++) {
        const DeviceSetting *setting = &project->settings->items[i];
        text_printf(out, "set_property %s %s [current_design]\n", setting->name, setting->value);
    }
    for (size_t i = 0; i < project->pins.count; i++) {
        const PinConstraint *pin = &project->pins.items[i];
        text_printf(out, "set_property PACKAGE_PIN %s [get_ports {%s}]\n", pin->pin, pin->port);
        text_printf(out, "set_property IOSTANDARD %s [get_ports {%s}]\n", pin->standard, pin->port);
        if (pin->pull != PULL_NONE) {
            text_printf(out, "set_property %s true [get_ports {%s}]\n",
                        pin->pull == PULL_UP ? "PULLUP" : "PULLDOWN", pin->port);
        }
    }
    if (project->oscillator_hertz > 0) {
        text_printf(out, "create_clock -period %s [get_ports {%s}]\n", project_period(project),
                    project->clock_port);
    }
}

static void write_script(Text *out, const FpgaProject *project) {
    text_add(out, "# Vivado's flow without a project. `make` runs it.\n");
    for (size_t i = 0; i < project->sources.count; i++) {
        const char *name = project->sources.items[i];
        text_printf(out, "read_verilog %s%s\n", slice_is(path_extension(name), "sv") ? "-sv " : "",
                    name);
    }
    text_printf(out,
                "read_xdc pins.xdc\n"
                "synth_design -top top -part %s\n"
                "opt_design\n"
                "place_design\n"
                "route_design\n"
                "report_utilization -file utilisation.txt\n"
                "report_timing_summary -file timing.txt\n"
                "# A latch made of gates is a loop of look-up tables, which is otherwise refused.\n"
                "set_property SEVERITY Warning [get_drc_checks LUTLP-1]\n"
                "write_bitstream -force top.bit\n",
                project->part.device);
}

static void plan(FpgaProject *project) {
    write_xdc(project_add_file(project, "pins.xdc"), project);
    write_script(project_add_file(project, "build.tcl"), project);
    const ToolStep build = {
        .target = "top.bit",
        .prerequisites = project_sources_and(project, "pins.xdc build.tcl"),
        .arguments = {"vivado", "-mode", "batch", "-nojournal", "-source", "build.tcl"},
        .warning_mark = "CRITICAL WARNING: ",
        .timing_mark = "failed to meet the timing requirements"};
    VECTOR_PUSH(&project->steps, build);
    project->litter = "utilisation.txt timing.txt vivado*.log .Xil";
    project_load_with_openfpgaloader(project);
}

const FpgaFamily fpga_family_xilinx7 = {
    .name = "Xilinx 7",
    .example_part = "xc7a35tcpg236-1",
    .builder = "AMD Vivado, and put its bin folder on PATH",
    .lut_size = 6,
    .usual_standard = "LVCMOS33",
    .punctuation = "_.",
    .takes_settings = true,
    .has_pulldowns = true,
    .read_part = read_part,
    .plan = plan,
};
