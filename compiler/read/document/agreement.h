// Whether a document's equations say what its table does.
#ifndef READ_DOCUMENT_AGREEMENT_H
#define READ_DOCUMENT_AGREEMENT_H

#include "base/diagnostics.h"
#include "ir/design.h"

// A note if they agree on the outputs that both give, and otherwise an error that lists the rows.
// It narrows `equations` to those outputs.
Status check_agreement(const char *name, const Design *table, Design *equations,
                       Diagnostics *diagnostics);

#endif
