// The manual page and the shells' completions, written from the command table at build time.
#ifndef PACKAGING_DESCRIBE_H
#define PACKAGING_DESCRIBE_H

#include "cli/command.h"

void write_manual(Text *out);
void write_bash_completion(Text *out);
void write_zsh_completion(Text *out);
void write_fish_completion(Text *out);

#endif
