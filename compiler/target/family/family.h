// A family of FPGAs: how its parts are named, its constraint files, and the tools that build for
// it. Each has a folder beside this one, whose family.c defines `family_FOLDER`; the build lists
// them. Nothing outside those folders knows one family from another.
#ifndef TARGET_FAMILY_FAMILY_H
#define TARGET_FAMILY_FAMILY_H

#include "base/arena.h"

typedef struct FpgaFamily FpgaFamily;
typedef struct FpgaProject FpgaProject;

// Both strings go into scripts and command lines, so a family accepts only harmless characters.
typedef struct {
    const FpgaFamily *family;
    const char *device;
    const char *variant; // the package or die, where `device` leaves it open; otherwise NULL
} FpgaPart;

// Its output runs at input_hertz * multiplier / input_divider / output_divider.
typedef struct {
    uint64_t input_hertz;
    uint64_t hertz; // of the output; 0 where no PLL is used
    uint32_t input_divider;
    uint32_t multiplier;
    uint32_t output_divider;
} PllSetting;

struct FpgaFamily {
    const char *name;
    const char *example_part; // as a board file gives it
    const char *builder;      // what to install, to finish "install ..."
    uint32_t lut_size;        // the inputs of its look-up tables: 4 or 6

    // The I/O standard of a pin for which the board gives none. NULL if the constraints have none.
    const char *usual_standard;
    const char *punctuation; // that a standard or a setting may hold besides letters and digits
    bool takes_settings;
    bool has_pulldowns;
    bool unused_pins_are_high; // weakly, and otherwise weakly low
    bool ignores_case;         // in the names of ports

    // False if these words name no part of the family. `variant` may be empty.
    bool (*read_part)(Slice device, Slice variant, FpgaPart *part, Arena *storage);

    // Adds the constraint files, the scripts and the steps.
    void (*plan)(FpgaProject *project);

    // Both NULL if no PLL is supported. The first finds the setting closest to `hertz`, and returns
    // false if the part has no PLL or either frequency is out of its range. The second writes the
    // module `minterm_pll`, from `oscillator`, which is on `pin`, to `clk`.
    bool (*choose_pll)(const FpgaPart *part, uint64_t input_hertz, uint64_t hertz, PllSetting *pll);
    void (*write_pll)(Text *out, const FpgaPart *part, const char *pin, const PllSetting *pll);
};

// Ends with NULL.
extern const FpgaFamily *const fpga_families[];

// Asks each family. False if none knows the part.
bool find_part(Slice device, Slice variant, FpgaPart *part, Arena *storage);

// For a family's read_part: a copy of the word in that case.
const char *copy_in_lower_case(Arena *storage, Slice word);
const char *copy_in_upper_case(Arena *storage, Slice word);

#endif
