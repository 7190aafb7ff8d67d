// Standard error and the terminal: colour, messages and the progress line.
#include "cli/posix/posix.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 500, REFRESH_MILLISECONDS = 100 };

#define ERASE_LINE "\r\033[K"

int write_fully(int descriptor, Slice bytes) {
    while (bytes.length > 0) {
        const ssize_t written = write(descriptor, bytes.bytes, bytes.length);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        bytes = slice_from(bytes, written < 0 ? 0 : (size_t)written);
    }
    return 0;
}

int64_t host_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool host_is_terminal(Host *host, Channel channel) {
    static const int descriptors[] = {[CHANNEL_INPUT] = STDIN_FILENO,
                                      [CHANNEL_OUTPUT] = STDOUT_FILENO,
                                      [CHANNEL_ERROR] = STDERR_FILENO};
    (void)host;
    return isatty(descriptors[channel]) == 1;
}

static bool understands_escapes(Host *host, Channel channel) {
    const char *terminal = getenv("TERM");
    return host_is_terminal(host, channel) && (terminal == NULL || strcmp(terminal, "dumb") != 0);
}

bool host_has_colour(Host *host, Channel channel) {
    const char *no_colour = getenv("NO_COLOR");
    return understands_escapes(host, channel) && (no_colour == NULL || no_colour[0] == '\0');
}

bool host_has_display(Host *host) {
    static const char *const settings[] = {"DISPLAY", "WAYLAND_DISPLAY", "GDK_BACKEND"};
    (void)host;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *value = getenv(settings[i]);
        if (value != NULL && value[0] != '\0') {
            return true;
        }
    }
    return false;
}

void host_clear_progress(Host *host) {
    if (atomic_exchange(&host->shows_progress, false)) {
        write_fully(STDERR_FILENO, slice_of(ERASE_LINE));
    }
}

void host_write_error(Host *host, Slice bytes) {
    host_clear_progress(host);
    write_fully(STDERR_FILENO, bytes);
}

static void show_progress(void *context, const char *line) {
    Host *host = context;
    const int64_t now = host_milliseconds();
    if (now >= host->next_progress) {
        host->next_progress = now + REFRESH_MILLISECONDS;
        host->shows_progress = true;
        write_fully(STDERR_FILENO, slice_of(ERASE_LINE));
        write_fully(STDERR_FILENO, slice_of(line));
    }
}

static bool is_interrupted(void *context) { return ((Host *)context)->is_interrupted; }

Monitor host_monitor(Host *host) {
    if (host->next_progress == 0) {
        host->next_progress = host_milliseconds() + QUIET_MILLISECONDS;
    }
    const bool is_watched = understands_escapes(host, CHANNEL_ERROR);
    return (Monitor){is_interrupted, is_watched ? show_progress : NULL, host};
}
