// Behavioural Verilog becomes structural through Yosys.
#ifndef CLI_SYNTHESISE_H
#define CLI_SYNTHESISE_H

#include "cli/host.h"

typedef struct {
    Host *host;
    const Strings *parameters; // of the top module, each "NAME=VALUE"
} Synthesis;

// A Synthesiser whose context is a Synthesis.
Status synthesise_with_yosys(void *context, const Source *source, const char *top, Text *structural,
                             Diagnostics *diagnostics);

#endif
