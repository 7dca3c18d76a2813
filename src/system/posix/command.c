#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for sched_getaffinity

#include "system/command.h"

#include <fcntl.h>
#include <iconv.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static volatile sig_atomic_t suspension_asked, continued;

// NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces them
bool ingle_command_begin(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    // A file opened as descriptor 2 would have messages written into it. Each closed one is filled
    // with the wrong direction of /dev/null, so that using it still fails.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    return true;
}

void ingle_command_end(bool linger) {
    (void)linger;
}

bool ingle_console_is_own(void) {
    return false;
}

bool ingle_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

/// Without SA_RESTART, a blocked read or write returns at once.
static void catch_signal(int number, void (*handler)(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

void ingle_stops_catch(void (*stop)(int signal)) {
    catch_signal(SIGINT, stop);
    catch_signal(SIGTERM, stop);
    catch_signal(SIGQUIT, stop);
    // Under nohup, a hang-up stays ignored.
    struct sigaction old;
    if (!sigaction(SIGHUP, NULL, &old) && old.sa_handler != SIG_IGN) catch_signal(SIGHUP, stop);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void ingle_die_of(int signal) {
    catch_signal(signal, SIG_DFL);
    raise(signal);
}

static void note_signal(int number) {
    if (number == SIGTSTP) suspension_asked = true;
    if (number == SIGCONT) continued = true;
}

void ingle_suspension_catch(void) {
    catch_signal(SIGTSTP, note_signal);
    catch_signal(SIGCONT, note_signal);
    // Catching a signal also ends the terminal's poll, which is all that this one needs.
    catch_signal(SIGWINCH, note_signal);
}

bool ingle_suspension_asked(void) {
    return suspension_asked;
}

void ingle_suspend(void) {
    suspension_asked = false;
    signal(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    catch_signal(SIGTSTP, note_signal);
    continued = true;
}

bool ingle_was_continued(void) {
    if (!continued) return false;
    continued = false;
    return true;
}

int ingle_processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

void ingle_threads_prepare(void) {
#ifdef M_ARENA_MAX
    // Each thread would reserve 64 MiB of addresses for a few allocations, and fail under a ulimit.
    mallopt(M_ARENA_MAX, 1);
#endif
}

void ingle_thread_interrupt(const void *thread, int signal) {
    pthread_kill(*(const pthread_t *)thread, signal);
}

const char ingle_encodings_hint[] = "'iconv -l' lists the names";

ingle_status ingle_text_decode(const char *bytes, size_t size, const char *encoding, char *text,
                               size_t *length) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return INGLE_INVALID;
    size_t room = 4 * size;
    char *in = (char *)bytes, *out = text;
    bool whole = iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *length = (size_t)(out - text);
    return whole ? INGLE_OK : INGLE_CORRUPT;
}
