#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ

#include "system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

const char ingle_ffmpeg_standard_input[] = "file:/dev/stdin";
const char ingle_ffmpeg_sources[] =
    "with 'sudo apt install ffmpeg' or 'brew install ffmpeg', or from ffmpeg.org";

long ingle_process_number(void) {
    return getpid();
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

static int spawn(const process_desc *desc, int data, int log, child_process *child) {
    if (!desc->follows_log) fcntl(log, F_SETFL, O_NONBLOCK);
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, data,
                                             desc->feeds ? STDIN_FILENO : STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    if (!error && desc->source) {
        // On some systems /dev/stdin shares its place in the file with ours.
        lseek(fileno(desc->source), 0, SEEK_SET);
        error = posix_spawn_file_actions_adddup2(&actions, fileno(desc->source), STDIN_FILENO);
    }
    pid_t id = 0;
    if (!error)
        error = posix_spawnp(&id, desc->arguments[0], &actions, NULL, desc->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (!error) child->id = id;
    return error;
}

int ingle_process_start(const process_desc *desc, child_process *child, FILE **stream, FILE **log) {
    *child = (child_process){0};
    int their_data = -1, their_log = -1;
    *stream = open_pipe(desc->feeds, &their_data);
    if (*stream) ingle_pipe_widen(*stream);
    *log = *stream ? open_pipe(false, &their_log) : NULL;
    int error = *log ? spawn(desc, their_data, their_log, child) : errno;
    if (their_data >= 0) close(their_data);
    if (their_log >= 0) close(their_log);
    return error;
}

void ingle_process_kill(child_process *child) {
    kill((pid_t)child->id, SIGKILL);
}

const char *ingle_process_wait(child_process *child) {
    int result = 0;
    while (waitpid((pid_t)child->id, &result, 0) < 0 && errno == EINTR) continue;
    *child = (child_process){0};
    return !result ? NULL : WIFSIGNALED(result) ? strsignal(WTERMSIG(result)) : "";
}

void ingle_pipe_widen(FILE *stream) {
#ifdef F_SETPIPE_SZ
    fcntl(fileno(stream), F_SETPIPE_SZ, 1 << 20);
#else
    (void)stream;
#endif
}

void ingle_pipe_stop_blocking(FILE *pipe) {
    fcntl(fileno(pipe), F_SETFL, O_NONBLOCK);
}

pipe_state ingle_pipe_await(FILE *pipe) {
    if (feof(pipe) || (errno != EAGAIN && errno != EINTR)) return PIPE_ENDED;
    clearerr(pipe);
    struct pollfd watch = {.fd = fileno(pipe), .events = POLLIN};
    return poll(&watch, 1, 100) > 0 ? PIPE_READY : PIPE_IDLE;
}

static int write_all(FILE *pipe, const char *bytes, size_t size, ingle_report *report) {
    struct pollfd watch = {.fd = fileno(pipe), .events = POLLOUT};
    while (size) {
        ssize_t count = write(watch.fd, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (errno != EAGAIN && errno != EINTR) {
            return errno;
        } else if (poll(&watch, 1, 100) < 1 && ingle_progress(report, "writing", 0, 0)) {
            return ECANCELED;
        }
    }
    return 0;
}

int ingle_pipe_write(FILE *pipe, const char *bytes, size_t size, ingle_report *report) {
    sigset_t broken, usual, pending;
    sigemptyset(&broken);
    sigaddset(&broken, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken, &usual);
    int error = write_all(pipe, bytes, size, report);
    if (error == EPIPE && !sigpending(&pending) && sigismember(&pending, SIGPIPE))
        sigwait(&broken, &(int){0});
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return error;
}
