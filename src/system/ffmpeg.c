#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ

#include "system/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/numbers.h"

extern char **environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

const video_format *ingle_video_format(const char *name) {
    static const video_format formats[] = {
        {"mp4", "-f mp4 -movflags +faststart", "-c:v libx264 -preset veryfast -crf 16", "yuv420p",
         true},
        {"webm", "-f webm", "-c:v libvpx-vp9 -b:v 0 -crf 20 -deadline good -cpu-used 5 -row-mt 1",
         "yuva420p", false},
        {"mov", "-f mov", "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0", "yuva444p10le",
         false},
    };
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (!strcmp(name, formats[i].name)) return &formats[i];
    return NULL;
}

void ingle_pipe_widen(FILE *stream) {
#ifdef F_SETPIPE_SZ
    fcntl(fileno(stream), F_SETPIPE_SZ, 1 << 20);
#else
    (void)stream;
#endif
}

/// Adds one argument: `prefix`, then `length` bytes of `text`.
static void add(ffmpeg *job, const char *prefix, const char *text, size_t length) {
    size_t size = strlen(prefix) + length + 1;
    char *argument = job->count < FFMPEG_MAX_ARGUMENTS ? malloc(size) : NULL;
    if (!argument) {
        job->incomplete = true;
        return;
    }
    snprintf(argument, size, "%s%s", prefix, text);
    job->arguments[job->count++] = argument;
}

void ingle_ffmpeg_options(ffmpeg *job, const char *format, ...) {
    char line[1024];
    va_list values;
    va_start(values, format);
    if (vsnprintf(line, sizeof line, format, values) >= (int)sizeof line) job->incomplete = true;
    va_end(values);
    for (const char *word = line; *(word += strspn(word, " ")); word += strcspn(word, " "))
        add(job, "", word, strcspn(word, " "));
}

void ingle_ffmpeg_begin(ffmpeg *job, const char *program, const char *subject) {
    *job = (ffmpeg){.program = program, .subject = subject};
    ingle_ffmpeg_options(job, "%s -loglevel error%s", program,
                         strcmp(program, "ffmpeg") ? "" : " -nostdin -y");
}

void ingle_ffmpeg_input(ffmpeg *job, const char *path) {
    ingle_ffmpeg_options(job, "-i");
    add(job, "file:", path, strlen(path));
}

ingle_status ingle_ffmpeg_output(ffmpeg *job, const char *path, ingle_report *report) {
    ingle_status status = ingle_output_open(path, &job->output, report);
    if (status) return status;
    const char *name = job->output.temporary ? job->output.temporary : path;
    add(job, "file:", name, strlen(name));
    return INGLE_OK;
}

/// Makes a pipe. Gives our end, and in `theirs` the end for the program.
static FILE *open_pipe(bool writing, int *theirs) {
    int ends[2];
    if (pipe(ends)) return NULL;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    *theirs = ends[!writing];
    FILE *ours = fdopen(ends[writing], writing ? "wb" : "rb");
    if (!ours) close(ends[writing]);
    return ours;
}

/// Gives 0 or an errno value.
static int spawn(ffmpeg *job, ffmpeg_pipe direction, int data, int log) {
    // The log is read only at the end. Until then, what does not fit is lost and blocks nothing.
    fcntl(log, F_SETFL, O_NONBLOCK);
    bool feeds = direction == FFMPEG_FEED;
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, data, feeds ? STDIN_FILENO : STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    if (!error)
        error = posix_spawnp(&job->process, job->program, &actions, NULL, job->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) job->process = 0;
    return error;
}

ingle_status ingle_ffmpeg_start(ffmpeg *job, ffmpeg_pipe direction, ingle_report *report) {
    if (job->incomplete) return ingle_no_memory(report);
    int data = -1, log = -1;
    job->stream = open_pipe(direction == FFMPEG_FEED, &data);
    if (job->stream) ingle_pipe_widen(job->stream);
    if (job->stream) job->log = open_pipe(false, &log);
    int error = job->log ? spawn(job, direction, data, log) : errno;
    if (data >= 0) close(data);
    if (log >= 0) close(log);
    if (job->process) return INGLE_OK;
    if (error == ENOENT)
        return ingle_fail(report, INGLE_UNAVAILABLE,
                          "%s: video needs the %s program, which is not on the PATH; get it with "
                          "'sudo apt install ffmpeg' or 'brew install ffmpeg', or from ffmpeg.org",
                          job->subject, job->program);
    return ingle_fail(report, INGLE_UNAVAILABLE, "%s: cannot run %s: %s", job->subject,
                      job->program, strerror(error));
}

/// ffmpeg may take seconds to want more, so the wait for room asks progress whether to go on.
static int write_all(ffmpeg *job, const char *bytes, size_t size) {
    struct pollfd watch = {.fd = fileno(job->stream), .events = POLLOUT};
    while (size) {
        ssize_t count = write(watch.fd, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (errno != EAGAIN && errno != EINTR) {
            return errno;
        } else if (poll(&watch, 1, 100) < 1 && ingle_progress(job->report, "writing", 0, 0)) {
            return ECANCELED;
        }
    }
    return 0;
}

static int feed(void *job, const void *bytes, size_t size) {
    sigset_t broken, usual, pending;
    sigemptyset(&broken);
    sigaddset(&broken, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken, &usual);
    int error = write_all(job, bytes, size);
    if (error == EPIPE && !sigpending(&pending) && sigismember(&pending, SIGPIPE))
        sigwait(&broken, &(int){0});
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return error;
}

ingle_writer ingle_ffmpeg_writer(ffmpeg *job) {
    if (job->stream) fcntl(fileno(job->stream), F_SETFL, O_NONBLOCK);
    return (ingle_writer){feed, NULL, job};
}

typedef struct {
    char text[300];
    bool fatal;
} complaint;

/// Keeps the first line, which names the cause; those after it tell of its effects.
static void hear(complaint *heard, char *line) {
    // ffmpeg 5 exits with 0 even when the end of its file could not be written.
    bool fatal = strstr(line, "Error writing trailer") || strstr(line, "Error closing file");
    line[strcspn(line, "\r\n")] = '\0';
    // Such a prefix as "[libx264 @ 0x55d0]" and the temporary file's name mean nothing to a user.
    const char *text = line[0] == '[' && strstr(line, "] ") ? strstr(line, "] ") + 2 : line;
    if (strstr(text, "file:") && strstr(text, ": ")) text = strrchr(text, ':') + 1;
    if (!heard->text[0] || (fatal && !heard->fatal))
        snprintf(heard->text, sizeof heard->text, "%s", text + strspn(text, " "));
    heard->fatal |= fatal;
}

/// Reads the log until the program closes it, or progress says to stop.
static ingle_status read_log(FILE *log, complaint *heard, ingle_report *report) {
    struct pollfd watch = {.fd = fileno(log), .events = POLLIN};
    setvbuf(log, NULL, _IONBF, 0);
    char line[1024];
    ingle_status status = INGLE_OK;
    while (!status && !feof(log) && !ferror(log)) {
        if (poll(&watch, 1, 100) > 0 && fgets(line, sizeof line, log)) hear(heard, line);
        status = ingle_progress(report, "finishing", 0, 0);
    }
    return status;
}

/// Waits for the program, and gives its wait status.
static int reap(ffmpeg *job) {
    int result = 0;
    while (waitpid(job->process, &result, 0) < 0 && errno == EINTR) continue;
    job->process = 0;
    return result;
}

static ingle_status await(ffmpeg *job, bool cut_short, ingle_report *report) {
    cut_short |= fclose(job->stream) != 0;
    job->stream = NULL;
    complaint heard = {0};
    ingle_status status = read_log(job->log, &heard, report);
    if (status) return status;
    int result = reap(job);
    if (!result && !heard.fatal && !cut_short) return INGLE_OK;
    const char *cause = heard.text[0]         ? heard.text
                        : WIFSIGNALED(result) ? strsignal(WTERMSIG(result))
                        : result              ? "it gave no reason"
                                              : "it stopped before the last frame";
    return ingle_fail(report, INGLE_IO, "%s: %s failed: %s", job->subject, job->program, cause);
}

ingle_status ingle_ffmpeg_end(ffmpeg *job, ingle_status status, ingle_report *report) {
    if (job->process && (!status || status == INGLE_CLOSED))
        status = await(job, status == INGLE_CLOSED, report);
    if (job->process) {
        kill(job->process, SIGKILL);
        reap(job);
    }
    if (job->stream) fclose(job->stream);
    if (job->log) fclose(job->log);
    struct stat file = {0};
    if (!status && job->output.stream) {
        fstat(fileno(job->output.stream), &file);
        status = ingle_output_commit(&job->output, report);
    }
    ingle_output_discard(&job->output);
    for (int i = 0; i < job->count; i++) free(job->arguments[i]);
    *job = (ffmpeg){.bytes_written = job->bytes_written + (uint64_t)file.st_size};
    return status;
}
