#include "common/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/log.h"
#include "common/text.h"

static void append(Error *error, const char *text) {
    size_t used = strlen(error->message);
    size_t size = MIN(strlen(text), sizeof error->message - 1 - used);
    memcpy(error->message + used, text, size);
    error->message[used + size] = '\0';
}

/* Messages quote their input and may be cut short, yet must reach a terminal or a client as clean UTF-8. */
static PRINTF_LIKE(2, 0) void write_message(Error *error, const char *format, va_list arguments, const char *rest) {
    vsnprintf(error->message, sizeof error->message, format, arguments);
    append(error, rest);
    text_make_printable(error->message);
}

void error_set(Error *error, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, "");
    va_end(arguments);
    error->code = code;
}

void error_set_errno(Error *error, ErrorCode code, const char *format, ...) {
    char cause[128] = ": ";
    strerror_r(errno, cause + 2, sizeof cause - 2);
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, cause);
    va_end(arguments);
    error->code = code;
}

void error_prefix(Error *error, const char *format, ...) {
    const Error inner = *error;
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, inner.message);
    va_end(arguments);
}

const char *error_code_name(ErrorCode code) {
#define X(symbol, name) name,
    static const char *const names[] = {ERROR_CODES(X)};
#undef X
    return names[code];
}

ExitStatus error_report(const Error *error) {
    log_error("%s", error->message);
    return error->code == ERROR_FAILED || error->code == ERROR_BUSY ? EXIT_FAILED : EXIT_BAD_INPUT;
}

ExitStatus exit_status_after_output(ExitStatus status) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status != EXIT_DONE) {
        return status;
    }
    if (errno != EPIPE) { /* a reader that has seen enough needs no telling */
        log_error("cannot write to standard output");
    }
    return EXIT_FAILED;
}
