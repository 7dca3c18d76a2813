#include "system/process.h"

#include <stdlib.h>
#include <wchar.h>

#include "win32.h"

enum { MAX_LINE = 32767, PIPE_BYTES = 1 << 20, PIECE_BYTES = 1 << 16, PATIENCE_MS = 100 };
enum { INPUT_END, OUTPUT_END, LOG_END, END_COUNT };

// There is no /dev/stdin, and "pipe:0" cannot seek. This came with ffmpeg 6.
const char ingle_ffmpeg_standard_input[] = "fd:";
const char ingle_ffmpeg_sources[] =
    "with 'winget install ffmpeg', or from ffmpeg.org (version 6 or later)";

long ingle_process_number(void) {
    return (long)GetCurrentProcessId();
}

/// Writes `word` so that a C program's start-up code reads it back, in up to twice its length and
/// three bytes more. Gives the end.
static char *quote(const char *word, char *to) {
    *to++ = '"';
    for (size_t backslashes = 0;; word++) {
        // Backslashes are themselves, except before a quotation mark.
        if (*word == '"' || !*word) {
            size_t added = backslashes + (*word == '"');
            to = (char *)memset(to, '\\', added) + added;
        }
        if (!*word) break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *to++ = *word;
    }
    *to++ = '"';
    return to;
}

static bool write_line(char *const *arguments, wchar_t line[MAX_LINE]) {
    size_t size = 1;
    for (char *const *word = arguments; *word; word++) size += 2 * strlen(*word) + 3;
    char *text = malloc(size), *end = text;
    errno = ENOMEM;
    if (!text) return false;
    for (char *const *word = arguments; *word; word++) {
        if (word > arguments) *end++ = ' ';
        end = quote(*word, end);
    }
    *end = '\0';
    bool written = widen(text, line, MAX_LINE);
    free(text);
    return written;
}

/// Looks beside our own program and then on the PATH. Windows' own search includes the current
/// folder, so it would run an ffmpeg.exe that came with a folder of pictures.
static bool find_program(const char *name, wchar_t found[MAX_LINE]) {
    wchar_t wide[MAX_PATH], *folders = calloc(MAX_LINE, sizeof *folders);
    errno = ENOMEM;
    bool ready = folders && widen(name, wide, MAX_PATH);
    DWORD length = 0;
    if (ready && GetModuleFileNameW(NULL, folders, MAX_LINE - 1) && wcsrchr(folders, '\\')) {
        wcsrchr(folders, '\\')[1] = '\0';
        length = SearchPathW(folders, wide, L".exe", MAX_LINE, found, NULL);
    }
    if (ready && !length && GetEnvironmentVariableW(L"PATH", folders, MAX_LINE))
        length = SearchPathW(folders, wide, L".exe", MAX_LINE, found, NULL);
    free(folders);
    if (ready) errno = ENOENT;
    return length;
}

/// Makes a pipe. Gives our end, and in `theirs` the end for the program.
static FILE *open_pipe(bool writing, HANDLE *theirs) {
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], NULL, PIPE_BYTES)) {
        fail_as_windows_did();
        return NULL;
    }
    *theirs = ends[!writing];
    return stream_of(ends[writing], writing ? "wb" : "rb");
}

static void stop_blocking(HANDLE pipe) {
    SetNamedPipeHandleState(pipe, &(DWORD){PIPE_NOWAIT}, NULL, NULL);
}

/// Opens whichever of the program's standard input and output is not the pipe: `source`, or NUL.
static bool open_other_end(FILE *source, HANDLE *end) {
    // A file that is opened again has its own position, which no earlier program has moved.
    *end = source ? ReOpenFile(handle_of(source), GENERIC_READ, SHARE_ALL, 0)
                  : CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL,
                                OPEN_EXISTING, 0, NULL);
    if (*end != INVALID_HANDLE_VALUE) return true;
    *end = NULL;
    HANDLE self = GetCurrentProcess();
    if (!source ||
        !DuplicateHandle(self, handle_of(source), self, end, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return fail_as_windows_did();
    return SetFilePointerEx(*end, (LARGE_INTEGER){0}, NULL, FILE_BEGIN) || fail_as_windows_did();
}

/// Package managers install a small program that starts the real one, so a whole job is killed.
static HANDLE make_job(HANDLE process) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (!job) return NULL;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
    return job;
}

/// The program inherits only `ends`, so that it cannot hold another's pipe open.
static bool create(const wchar_t *program, wchar_t *line, HANDLE ends[END_COUNT],
                   child_process *child) {
    for (int i = 0; i < END_COUNT; i++)
        SetHandleInformation(ends[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = ends[INPUT_END],
                                            .hStdOutput = ends[OUTPUT_END],
                                            .hStdError = ends[LOG_END]},
                            .lpAttributeList = malloc(size)};
    errno = ENOMEM;
    if (!start.lpAttributeList) return false;
    bool listed = InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    // For a game, which has no console, Windows would open one.
    DWORD flags =
        EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    PROCESS_INFORMATION made;
    bool started =
        listed &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, ends,
                                  END_COUNT * sizeof *ends, NULL, NULL) &&
        CreateProcessW(program, line, NULL, NULL, TRUE, flags, NULL, NULL, &start.StartupInfo,
                       &made);
    if (!started) fail_as_windows_did();
    if (listed) DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    if (!started) return false;
    *child = (child_process){(intptr_t)made.hProcess, (intptr_t)make_job(made.hProcess)};
    ResumeThread(made.hThread);
    CloseHandle(made.hThread);
    return true;
}

int ingle_process_start(const process_desc *desc, child_process *child, FILE **stream, FILE **log) {
    *child = (child_process){0};
    *stream = *log = NULL;
    wchar_t *program = calloc(2, MAX_LINE * sizeof *program);
    if (!program) return ENOMEM;
    wchar_t *line = program + MAX_LINE;
    HANDLE ends[END_COUNT] = {0};
    if (find_program(desc->arguments[0], program) && write_line(desc->arguments, line))
        *stream = open_pipe(desc->feeds, &ends[desc->feeds ? INPUT_END : OUTPUT_END]);
    if (*stream) *log = open_pipe(false, &ends[LOG_END]);
    if (*log && !desc->follows_log) stop_blocking(ends[LOG_END]);
    bool started = *log &&
                   open_other_end(desc->source, &ends[desc->feeds ? OUTPUT_END : INPUT_END]) &&
                   create(program, line, ends, child);
    int error = started ? 0 : errno;
    for (int i = 0; i < END_COUNT; i++)
        if (ends[i]) CloseHandle(ends[i]);
    free(program);
    return error;
}

void ingle_process_kill(child_process *child) {
    if (child->group) TerminateJobObject((HANDLE)child->group, 1);
    TerminateProcess((HANDLE)child->id, 1);
}

const char *ingle_process_wait(child_process *child) {
    DWORD code = 1;
    WaitForSingleObject((HANDLE)child->id, INFINITE);
    GetExitCodeProcess((HANDLE)child->id, &code);
    CloseHandle((HANDLE)child->id);
    if (child->group) CloseHandle((HANDLE)child->group);
    *child = (child_process){0};
    return !code                          ? NULL
           : code == STATUS_DLL_NOT_FOUND ? "a DLL that it needs is missing"
           : code >> 16 == 0xc000         ? "it crashed"
                                          : "";
}

/// A pipe's size is settled when it is made.
void ingle_pipe_widen(FILE *stream) {
    (void)stream;
}

void ingle_pipe_stop_blocking(FILE *pipe) {
    stop_blocking(handle_of(pipe));
}

/// Windows cannot wait on an anonymous pipe, so it is polled. A sleep may last 16 ms, so the first
/// turns only yield, which is enough while the other side is in the middle of a frame.
static void give_way(int turn) {
    Sleep(turn < 256 ? 0 : 1);
}

pipe_state ingle_pipe_await(FILE *pipe) {
    if (feof(pipe)) return PIPE_ENDED;
    clearerr(pipe);
    ULONGLONG until = GetTickCount64() + PATIENCE_MS;
    for (int turn = 0; GetTickCount64() < until; give_way(turn++)) {
        DWORD waiting;
        if (!PeekNamedPipe(handle_of(pipe), NULL, 0, NULL, &waiting, NULL)) return PIPE_ENDED;
        if (waiting) return PIPE_READY;
    }
    return PIPE_IDLE;
}

int ingle_pipe_write(FILE *pipe, const char *bytes, size_t size, ingle_report *report) {
    ULONGLONG due = GetTickCount64() + PATIENCE_MS;
    for (int turn = 0; size;) {
        // A piece that does not fit may be refused whole, so each is far smaller than the pipe.
        DWORD count, piece = size < PIECE_BYTES ? (DWORD)size : PIECE_BYTES;
        if (!WriteFile(handle_of(pipe), bytes, piece, &count, NULL)) {
            if (GetLastError() == ERROR_PIPE_NOT_CONNECTED) return EPIPE;
            fail_as_windows_did();
            return errno;
        }
        bytes += count;
        size -= count;
        turn = count ? 0 : turn + 1;
        if (count) continue;
        give_way(turn);
        if (GetTickCount64() < due) continue;
        if (ingle_progress(report, "writing", 0, 0)) return ECANCELED;
        due = GetTickCount64() + PATIENCE_MS;
    }
    return 0;
}
