// A growing buffer of bytes, in which writers build their output. A zeroed Text is empty.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/slice.h"

#include <stdarg.h>

#define PRINTF_LIKE(format_position, first_argument)                                               \
    __attribute__((format(printf, format_position, first_argument)))

typedef struct {
    char *bytes; // NULL until something is added, then always followed by a NUL
    size_t length;
    size_t capacity;
} Text;

static inline const char *text_string(const Text *text) {
    return text->bytes == NULL ? "" : text->bytes;
}

static inline Slice text_slice(const Text *text) {
    return (Slice){text_string(text), text->length};
}

// Lengthens the text by `length` bytes, which the caller fills through the returned pointer.
char *text_extend(Text *text, size_t length);

void text_add(Text *text, const char *string);
void text_add_slice(Text *text, Slice slice);
void text_add_char(Text *text, char byte);
void text_add_repeated(Text *text, const char *string, size_t times);
void text_add_unsigned(Text *text, uint64_t value);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// What goes before item `index` of `count` in a list such as "a, b or c".
void text_add_list_separator(Text *text, size_t index, size_t count, const char *conjunction);

void text_truncate(Text *text, size_t length);
void text_free(Text *text);

// The ending of an English noun that follows `count`.
static inline const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

#endif
