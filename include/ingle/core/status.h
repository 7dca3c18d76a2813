// The version, the limits, and how a call tells its caller what went wrong.

#ifndef INGLE_CORE_STATUS_H
#define INGLE_CORE_STATUS_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define INGLE_VERSION "0.2.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define INGLE_API __attribute__((visibility("default")))
#define INGLE_PRINTF(text, first) __attribute__((format(printf, text, first)))
#elif defined(INGLE_BUILDING_DLL)
#define INGLE_API __declspec(dllexport)
#define INGLE_PRINTF(text, first)
#else
#define INGLE_API
#define INGLE_PRINTF(text, first)
#endif

/// In a descriptor, zero means the default. Where zero is also a meaningful value, pass this to get
/// it.
#define INGLE_NONE INT_MIN

/// The most pixels a side, after scaling too.
#define INGLE_MAX_SIDE 16384

/// The most bytes of decoded pixels that one object holds at once.
#define INGLE_MAX_BYTES (INT64_C(1) << 30)

typedef enum {
    INGLE_OK = 0,
    INGLE_INVALID,      ///< An argument is missing or out of range.
    INGLE_NO_MEMORY,    ///< An allocation failed.
    INGLE_TOO_LARGE,    ///< A stated limit would be passed; nothing was allocated for it.
    INGLE_TRUNCATED,    ///< The data ends too soon.
    INGLE_CORRUPT,      ///< The data contradicts its format.
    INGLE_UNSUPPORTED,  ///< The data or the request is sound, but of a kind Ingle does not handle.
    INGLE_IO,           ///< The system refused a read or a write.
    INGLE_UNAVAILABLE,  ///< There is no display, device or program to do the job.
    INGLE_CANCELLED,    ///< The caller's progress function asked to stop.
    INGLE_CLOSED,       ///< The reader of a pipe has gone.
} ingle_status;

/// Where a call leaves the cause of its failure, its warnings and its progress.
///
/// A null report is accepted everywhere. One report serves one thread at a time.
typedef struct {
    /// After a failure: one line of cause. It may quote file names and content, unescaped.
    char message[512];
    /// Optional. Called with a warning when a call drops or changes something, but carries on.
    void (*warn)(void *user, const char *message);
    /// Optional. Called now and then during a long task; returning false cancels it.
    /// `total` is 0 when it is not known.
    bool (*progress)(void *user, const char *task, int64_t done, int64_t total);
    void *user;
} ingle_report;

/// The INGLE_VERSION of the library that is running, which may be newer than the headers.
INGLE_API const char *ingle_version(void);

/// A few words for `status`, in static storage.
INGLE_API const char *ingle_status_text(ingle_status status);

/// Sets the report's message. The arguments may point into the message that it replaces.
INGLE_API void ingle_explain(ingle_report *report, const char *format, ...) INGLE_PRINTF(2, 3);

/// Explains a failure, printf style, and gives `status`: `return ingle_fail(report, ...)`.
#define ingle_fail(report, status, ...)                                                            \
    (ingle_explain((report), __VA_ARGS__), (ingle_status)(status))

/// Explains a failed allocation and gives INGLE_NO_MEMORY.
#define ingle_no_memory(report) ingle_fail((report), INGLE_NO_MEMORY, "out of memory")

/// Formats a warning, printf style, and passes it to the report's `warn`, if it has one.
INGLE_API void ingle_warn(ingle_report *report, const char *format, ...) INGLE_PRINTF(2, 3);

/// Calls the report's `progress`, if it has one. Gives INGLE_CANCELLED if that asks to stop.
INGLE_API ingle_status ingle_progress(ingle_report *report, const char *task, int64_t done,
                                      int64_t total);

/// A report that puts a name, such as a file's, before every message.
typedef struct {
    ingle_report report;
    const char *name;
    ingle_report *outer;
} ingle_named_report;

/// Sets `named` up, and gives the report to pass to calls. Its warnings and progress are forwarded
/// to `outer`. Afterwards, call `ingle_named_report_end`.
INGLE_API ingle_report *ingle_named_report_begin(ingle_named_report *named, const char *name,
                                                 ingle_report *outer);

/// Passes the message on to the outer report if `status` is a failure, and gives `status`.
INGLE_API ingle_status ingle_named_report_end(ingle_named_report *named, ingle_status status);

/// The kernels in use: "scalar", "avx2", "avx512", "neon" or "simd128".
///
/// They are chosen once, on first use, from what the CPU has; the environment variable INGLE_CPU
/// caps the choice. Every level gives the same bytes.
INGLE_API const char *ingle_kernels_name(void);

#ifdef __cplusplus
}
#endif

#endif
