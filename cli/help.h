#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

void write_general_help(Text *out);
void write_command_help(Text *out, const Command *command);

// What follows an option's name: "PATH", "sop|pos", or nothing for a switch.
void write_option_value(Text *out, const Command *command, const Option *option);

#endif
