// How an operation ended. The values are the program's exit codes.
#ifndef BASE_STATUS_H
#define BASE_STATUS_H

typedef enum {
    STATUS_OK = 0,        // done, or "yes"
    STATUS_NO = 1,        // "no": the circuits differ, a vector failed, the program does not fit
    STATUS_BAD_INPUT = 2, // bad input or usage
    STATUS_LIMIT = 3,     // a stated limit was reached, or the question stayed undecided
    STATUS_FAILED = 4,    // an outside tool is missing or failed, or a result could not be written
    STATUS_INTERRUPTED = 130,
} Status;

// Returns from the calling function unless `call` succeeds. Use it only where nothing needs
// freeing: an outer function owns the memory, and an inner one does the work that can fail.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const Status tried_status = (call);                                                        \
        if (tried_status != STATUS_OK) {                                                           \
            return tried_status;                                                                   \
        }                                                                                          \
    } while (0)

#endif
