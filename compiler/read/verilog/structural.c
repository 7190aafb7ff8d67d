#include "read/verilog/structural.h"

#include "read/verilog/parser.tab.h"

#define YYSTYPE VERILOG_STYPE
#define YYLTYPE VERILOG_LTYPE
#include "read/verilog/scanner.yy.h"

Status read_structural_verilog(const Source *source, const char *top, Design *design,
                               Obstacle *obstacle, Diagnostics *diagnostics) {
    VerilogReader reader = {.source = source,
                            .diagnostics = diagnostics,
                            .hierarchy = {.source = source, .diagnostics = diagnostics},
                            .unit = PICOSECONDS_PER_NANOSECOND * FEMTOSECONDS_PER_PICOSECOND,
                            .precision = FEMTOSECONDS_PER_PICOSECOND};
    yyscan_t scanner = NULL;
    verilog_lex_init_extra(&reader, &scanner);
    verilog_parse(scanner, &reader);
    verilog_lex_destroy(scanner);
    verilog_scope_free(&reader.scope);
    VECTOR_FREE(&reader.trees);
    VECTOR_FREE(&reader.stack);
    VECTOR_FREE(&reader.targets);
    VECTOR_FREE(&reader.operands);
    VECTOR_FREE(&reader.number);
    if (reader.status == STATUS_OK) {
        reader.status = hierarchy_link(&reader.hierarchy, top, design);
    }
    hierarchy_free(&reader.hierarchy);
    *obstacle = reader.obstacle;
    return reader.status;
}
