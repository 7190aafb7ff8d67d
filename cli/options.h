// Options that several commands share.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

extern const Option option_form;        // sop, pos
extern const Option option_notation;    // prime, bar, c
extern const Option option_lang;        // en, fr
extern const Option option_diagnostics; // text, json
extern const Option option_flipflop;    // d, t, jk, sr
extern const Option option_optimise;    // its choices are the goals of optimise/core/goal.h
extern const Option option_share;
extern const Option option_seed;
extern const Option option_vcd;

bool asks_for_french(const Invocation *invocation);

#endif
