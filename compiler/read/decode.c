#include "read/decode.h"

#include "base/utf8.h"

Status decode_source(const Source *raw, Source *decoded, Text *storage, Diagnostics *diagnostics) {
    *decoded = *raw;
    if (memchr(raw->text.bytes, '\0', raw->text.length) != NULL || !utf8_is_valid(raw->text)) {
        return report_error(diagnostics, NOWHERE, "%s is not UTF-8 text", raw->name);
    }
    Slice rest =
        slice_starts_with(raw->text, "\xEF\xBB\xBF") ? slice_from(raw->text, 3) : raw->text;
    decoded->text = rest;
    if (memchr(rest.bytes, '\r', rest.length) != NULL) {
        for (Slice line; slice_next_line(&rest, &line);) {
            text_add_slice(storage, line);
            text_add_char(storage, '\n');
        }
        decoded->text = text_slice(storage);
    }
    return STATUS_OK;
}
