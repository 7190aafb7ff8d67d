// Bytes that flow in or out a piece at a time, for data too long to hold. The host supplies them.
#ifndef BASE_STREAM_H
#define BASE_STREAM_H

#include "base/text.h"

typedef struct {
    // Fills up to `capacity` bytes and returns how many: 0 at the end or after a fault, which the
    // host reports when the stream is closed.
    size_t (*read)(void *context, char *bytes, size_t capacity);
    void *context;
} Stream;

typedef struct {
    // False after a fault: stop writing. The host reports it when the output is finished.
    bool (*write)(void *context, Slice bytes);
    void *context;
} Sink;

// Writes and empties `pending`.
static inline bool sink_drain(Sink sink, Text *pending) {
    const bool written = sink.write(sink.context, text_slice(pending));
    text_truncate(pending, 0);
    return written;
}

// The same, but only once enough has gathered to be worth a write.
static inline bool sink_drain_if_full(Sink sink, Text *pending) {
    return pending->length < (size_t)64 * 1024 || sink_drain(sink, pending);
}

Sink sink_into_text(Text *text);

// Reading shortens `rest`.
Stream stream_from_slice(Slice *rest);

// A stream whose start can be read again. The caller frees `kept`.
typedef struct {
    Stream stream;
    Text kept; // all that was read while `is_keeping`
    size_t replayed;
    bool is_keeping;
} Replay;

Stream replay_from_start(Replay *replay);

#endif
