/* An error that a person can act on. The caller owns it; a function that fails fills it in and returns false. */
#pragma once

#include "common/base.h"

/* The codes are the protocol's, so an error crosses the wire as it is. */
#define ERROR_CODES(X)                        \
    X(ERROR_BAD_REQUEST, "bad_request")       \
    X(ERROR_UNKNOWN_METHOD, "unknown_method") \
    X(ERROR_NOT_FOUND, "not_found")           \
    X(ERROR_FORBIDDEN, "forbidden")           \
    X(ERROR_BUSY, "busy")                     \
    X(ERROR_UNSUPPORTED, "unsupported")       \
    X(ERROR_FAILED, "failed")

#define X(symbol, name) symbol,
typedef enum ErrorCode { ERROR_CODES(X) } ErrorCode;
#undef X

typedef enum ExitStatus { EXIT_DONE, EXIT_FAILED, EXIT_BAD_INPUT } ExitStatus;

typedef struct Error {
    ErrorCode code;
    char message[512];
} Error;

void error_set(Error *error, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);

/* As error_set, followed by ": " and the description of errno. */
void error_set_errno(Error *error, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts context, such as a file and line, in front of the message. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* `return FAIL(error, code, ...)`. These are macros so that compilers and analysers see the false. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_ERRNO(...) (error_set_errno(__VA_ARGS__), false)
#define FAIL_IN(...) (error_prefix(__VA_ARGS__), false)

const char *error_code_name(ErrorCode code);

/* Logs the error, and returns the status that a program then exits with. */
ExitStatus error_report(const Error *error);

/* Flushes standard output. Returns `status`, or a failure if some of the output was lost. */
ExitStatus exit_status_after_output(ExitStatus status);
