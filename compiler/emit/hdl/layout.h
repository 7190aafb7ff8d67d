// Statements and comments, wrapped to 100 columns.
#ifndef EMIT_HDL_LAYOUT_H
#define EMIT_HDL_LAYOUT_H

#include "emit/hdl/scope.h"

// Writes and empties `statement`, which holds no string or comment. Lines break before an operator
// or after a comma, as far outside the parentheses as possible.
void write_statement(Text *out, uint32_t level, Text *statement);

// The text may hold users' words anywhere but at its start, where tools look for directives.
void write_comment(Text *out, HdlLanguage language, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
