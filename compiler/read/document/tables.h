// The truth tables of a document, as one design.
#ifndef READ_DOCUMENT_TABLES_H
#define READ_DOCUMENT_TABLES_H

#include "read/document/parts.h"

// There is at least one table. Several that give different outputs of the same inputs are joined;
// otherwise `options->top` must pick one by its number.
Status read_document_tables(const Parts *parts, const ReadOptions *options, Design *design,
                            Diagnostics *diagnostics);

#endif
