// The parts of the host interface that are the same on every host.
#include "cli/host.h"

#include "base/limits.h"

enum { CHUNK_BYTES = 1 << 16 };

Status host_read_file(Host *host, const char *path, Text *content, Diagnostics *diagnostics) {
    Stream stream;
    TRY(host_open_input(host, path, &stream, diagnostics));
    size_t received = 0;
    do {
        char chunk[CHUNK_BYTES];
        received = stream.read(stream.context, chunk, sizeof chunk);
        text_add_slice(content, (Slice){chunk, received});
    } while (received > 0 && content->length <= LIMIT_FILE_BYTES);
    TRY(host_close_input(host, stream, diagnostics));
    if (content->length > LIMIT_FILE_BYTES) {
        return report_limit(diagnostics, NOWHERE, "%s is larger than the limit of %d MB", path,
                            LIMIT_FILE_BYTES >> 20);
    }
    return STATUS_OK;
}

Status host_write_file(Host *host, const char *path, Slice content, Diagnostics *diagnostics) {
    Sink sink;
    TRY(host_open_output(host, path, &sink, diagnostics));
    sink.write(sink.context, content);
    return host_finish_output(host, sink, diagnostics);
}
