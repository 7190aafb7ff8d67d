// Bytes as people save them, into the one form that readers take.
#ifndef READ_DECODE_H
#define READ_DECODE_H

#include "base/diagnostics.h"

// Gives `decoded` the same text in UTF-8, with LF line ends and no byte-order mark. It points into
// `raw` if nothing had to change, and otherwise into `storage`, which the caller frees.
Status decode_source(const Source *raw, Source *decoded, Text *storage, Diagnostics *diagnostics);

#endif
