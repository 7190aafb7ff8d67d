#ifndef READ_VERILOG_STRUCTURAL_H
#define READ_VERILOG_STRUCTURAL_H

#include "read/verilog/reader.h"

// Reads Verilog that needs no synthesis. On an error, `obstacle` says whether a full Verilog tool
// might still take the text.
Status read_structural_verilog(const Source *source, const char *top, Design *design,
                               Obstacle *obstacle, Diagnostics *diagnostics);

#endif
