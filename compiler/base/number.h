// Unsigned numbers of any width, as bit sets with the least significant bit first.
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/text.h"

typedef enum { RADIX_BINARY = 2, RADIX_DECIMAL = 10, RADIX_HEX = 16 } Radix;

typedef enum { NUMBER_OK, NUMBER_MALFORMED, NUMBER_TOO_WIDE } NumberReading;

// Reads bare digits, with no prefix, into bits_words(width) words. `_` may separate digits.
NumberReading number_parse(Slice digits, Radix radix, uint64_t *bits, uint32_t width);

// Writes bare digits; binary and hex are padded to the width. Bits past the width must be 0.
void number_write(Text *out, const uint64_t *bits, uint32_t width, Radix radix);

#endif
