#include "system/command.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <wchar.h>

#include "core/numbers.h"
#include "win32.h"

#include <shellapi.h>

enum { UTF16_LE = 1200, UTF16_BE = 1201, UTF16_MARKED = 1202 };

static struct {
    UINT page;
    HANDLE screen;
    DWORD mode;
} console;
static void (*on_stop)(int signal);

/// Gets the arguments as UTF-8. Those of `main` are in the local code page, which lacks most
/// letters.
static bool read_arguments(int *argc, char ***argv) {
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), argc);
    if (!words) return false;
    size_t size = 0;
    for (int i = 0; i < *argc; i++) size += 3 * wcslen(words[i]) + 1;
    char **list = calloc(1, (size_t)(*argc + 1) * sizeof *list + size);
    char *text = list ? (char *)(list + *argc + 1) : NULL;
    for (int i = 0; list && i < *argc; i++, text += strlen(text) + 1)
        narrow(words[i], list[i] = text, (int)(3 * wcslen(words[i]) + 1));
    LocalFree(words);
    *argv = list;
    return list;
}

bool ingle_command_begin(int *argc, char ***argv) {
    FILE *streams[] = {stdin, stdout, stderr};
    for (int i = 0; i < 3; i++) {
        _setmode(_fileno(streams[i]), _O_BINARY);
        // With no buffer bytes go one at a time, and not every console joins them into letters.
        if (i && ingle_is_terminal(streams[i])) setvbuf(streams[i], NULL, _IOFBF, 1 << 15);
    }
    HANDLE screen = handle_of(ingle_is_terminal(stderr) ? stderr : stdout);
    if (GetConsoleMode(screen, &console.mode)) {
        console.screen = screen;
        console.page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        SetConsoleMode(screen,
                       console.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    return read_arguments(argc, argv);
}

static void restore_console(void) {
    if (!console.screen) return;
    SetConsoleOutputCP(console.page);
    SetConsoleMode(console.screen, console.mode);
}

void ingle_command_end(bool linger) {
    fflush(stdout);
    fflush(stderr);
    if (linger && ingle_console_is_own()) {
        fputs("\nPress any key to close this window.", stderr);
        fflush(stderr);
        HANDLE keys = handle_of(stdin);
        FlushConsoleInputBuffer(keys);
        INPUT_RECORD event;
        while (ReadConsoleInputW(keys, &event, 1, &(DWORD){0}))
            if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown) break;
    }
    restore_console();
}

bool ingle_console_is_own(void) {
    if (!ingle_is_terminal(stdin) || !ingle_is_terminal(stderr)) return false;
    // A console that is hidden, or that has no window on the desktop, has nobody to read it.
    STARTUPINFOW start;
    GetStartupInfoW(&start);
    if (start.dwFlags & STARTF_USESHOWWINDOW && start.wShowWindow == SW_HIDE) return false;
    HWND window = GetConsoleWindow();
    return window && GetAncestor(window, GA_PARENT) == GetDesktopWindow() &&
           GetConsoleProcessList((DWORD[2]){0}, 2) == 1;
}

/// `isatty` would count NUL too.
bool ingle_is_terminal(FILE *stream) {
    return GetConsoleMode(handle_of(stream), &(DWORD){0});
}

static BOOL WINAPI on_console_event(DWORD event) {
    bool key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    on_stop(key ? SIGINT : SIGTERM);
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
    CancelIoEx(GetStdHandle(STD_OUTPUT_HANDLE), NULL);
    // When the window is closed, the program ends as soon as this returns, or in five seconds.
    if (!key) Sleep(INFINITE);
    return TRUE;
}

void ingle_stops_catch(void (*stop)(int signal)) {
    on_stop = stop;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void ingle_die_of(int signal) {
    (void)signal;
    restore_console();
    // `exit` would flush streams, in which another thread may be blocked.
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

// No key suspends a program here.

void ingle_suspension_catch(void) {}

bool ingle_suspension_asked(void) {
    return false;
}

void ingle_suspend(void) {}

bool ingle_was_continued(void) {
    return false;
}

int ingle_processor_count(void) {
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    int count = 0;
    for (; allowed; allowed &= allowed - 1) count++;
    return count ? count : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

void ingle_threads_prepare(void) {}

/// Only standard output can block for long: writes to ffmpeg do not block at all.
void ingle_thread_interrupt(const void *thread, int signal) {
    (void)thread;
    (void)signal;
    CancelIoEx(GetStdHandle(STD_OUTPUT_HANDLE), NULL);
}

const char ingle_encodings_hint[] =
    "give UTF-16, a code page such as CP1252, or a name such as ISO-8859-2 or SHIFT_JIS";

/// The code page that iconv would know as `encoding`, or 0.
static UINT page_of(const char *encoding) {
    static const struct {
        const char *name;
        UINT page;
    } named[] = {{"UTF8", CP_UTF8},     {"UTF16", UTF16_MARKED}, {"UTF16LE", UTF16_LE},
                 {"UTF16BE", UTF16_BE}, {"ASCII", 20127},        {"USASCII", 20127},
                 {"LATIN1", 28591},     {"LATIN2", 28592},       {"LATIN9", 28605},
                 {"SHIFTJIS", 932},     {"SJIS", 932},           {"EUCJP", 20932},
                 {"GBK", 936},          {"GB2312", 936},         {"GB18030", 54936},
                 {"BIG5", 950},         {"EUCKR", 949},          {"TIS620", 874},
                 {"KOI8R", 20866},      {"KOI8U", 21866},        {"MACINTOSH", 10000}},
      numbered[] = {{"CP", 0}, {"WINDOWS", 0}, {"IBM", 0}, {"ISO8859", 28590}};
    char name[32] = "";
    for (size_t length = 0; *encoding && length + 1 < sizeof name; encoding++)
        if (*encoding != '-' && *encoding != '_')
            name[length++] = (char)toupper((unsigned char)*encoding);
    for (int i = 0; i < COUNT_OF(named); i++)
        if (!strcmp(name, named[i].name)) return named[i].page;
    for (int i = 0; i < COUNT_OF(numbered); i++) {
        size_t length = strlen(numbered[i].name);
        if (strncmp(name, numbered[i].name, length) != 0) continue;
        char *end;
        UINT number = strtoul(name + length, &end, 10), page = numbered[i].page + number;
        if (number && !*end && page > CP_THREAD_ACP && IsValidCodePage(page)) return page;
    }
    return 0;
}

/// Reads `size` bytes into `*count` units, as far as they are sound, and says whether all were.
static bool read_utf16(const uint8_t *bytes, int size, UINT page, wchar_t *units, int *count) {
    bool marked = page == UTF16_MARKED && size >= 2 &&
                  (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
    int high = !(page == UTF16_BE || (marked && bytes[0] == 0xfe)), at = marked ? 2 : 0;
    bool half = false;
    for (*count = 0; at + 1 < size; at += 2) {
        wchar_t unit = (wchar_t)(bytes[at + high] << 8 | bytes[at + !high]);
        if (half != IS_LOW_SURROGATE(unit)) break;
        half = IS_HIGH_SURROGATE(unit);
        units[(*count)++] = unit;
    }
    *count -= half;
    return at == size && !half;
}

/// Likewise for any other code page.
static bool read_page(const char *bytes, int size, UINT page, wchar_t *units, int *count) {
    *count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, size, units, size);
    // A few pages cannot be checked.
    if (!*count && GetLastError() == ERROR_INVALID_FLAGS)
        *count = MultiByteToWideChar(page, 0, bytes, size, units, size);
    if (*count || !size) return true;
    // Windows does not say where the fault is, so the text is taken a character at a time.
    for (int at = 0, length = 1; length <= 4 && at + length <= size; length++) {
        int made = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes + at, length,
                                       units + *count, size - *count);
        if (!made) continue;
        *count += made;
        at += length;
        length = 0;
    }
    return false;
}

ingle_status ingle_text_decode(const char *bytes, size_t size, const char *encoding, char *text,
                               size_t *length) {
    UINT page = page_of(encoding);
    if (!page) return INGLE_INVALID;
    wchar_t *units = size < INT_MAX / 4 ? calloc(size + 1, sizeof *units) : NULL;
    if (!units) return INGLE_NO_MEMORY;
    int count;
    bool whole = page >= UTF16_LE && page <= UTF16_MARKED
                     ? read_utf16((const uint8_t *)bytes, (int)size, page, units, &count)
                     : read_page(bytes, (int)size, page, units, &count);
    *length =
        (size_t)WideCharToMultiByte(CP_UTF8, 0, units, count, text, 4 * (int)size, NULL, NULL);
    free(units);
    return whole ? INGLE_OK : INGLE_CORRUPT;
}
