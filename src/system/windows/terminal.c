// The console, in the virtual terminal modes that it has had since Windows 10.

#include "system/terminal.h"

#include <errno.h>
#include <io.h>
#include <string.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct {
    HANDLE input;  ///< A console is written through one handle, and read through another.
    DWORD input_mode, output_mode;
    UINT code_page;
} console;

_Static_assert(sizeof(console) <= sizeof((tty_device *)0)->found, "the modes must fit");

static HANDLE output_of(const tty_device *device) {
    return (HANDLE)_get_osfhandle(device->fd);
}

static console console_of(const tty_device *device) {
    console found;
    memcpy(&found, device->found, sizeof found);
    return found;
}

void ingle_tty_take(tty_device *device) {
    HANDLE output = output_of(device);
    if (!device->raw) {
        console found = {.code_page = GetConsoleOutputCP()};
        if (!GetConsoleMode(output, &found.output_mode)) return;
        // Standard input may be a file or a pipe.
        found.input = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
        if (found.input == INVALID_HANDLE_VALUE) return;
        GetConsoleMode(found.input, &found.input_mode);
        memcpy(device->found, &found, sizeof found);
        device->raw = true;
    }
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(output, ENABLE_PROCESSED_OUTPUT | ENABLE_WRAP_AT_EOL_OUTPUT |
                               ENABLE_VIRTUAL_TERMINAL_PROCESSING | DISABLE_NEWLINE_AUTO_RETURN);
    // The extended flags turn off Quick Edit, which would keep the mouse for selecting text.
    SetConsoleMode(console_of(device).input, ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT |
                                                 ENABLE_MOUSE_INPUT | ENABLE_EXTENDED_FLAGS |
                                                 ENABLE_VIRTUAL_TERMINAL_INPUT);
}

void ingle_tty_give_back(tty_device *device) {
    if (!device->raw) return;
    console found = console_of(device);
    SetConsoleMode(found.input, found.input_mode);
    SetConsoleMode(output_of(device), found.output_mode);
    SetConsoleOutputCP(found.code_page);
    CloseHandle(found.input);
    device->raw = false;
}

int ingle_tty_wait(const tty_device *device, int wanted, int milliseconds) {
    // A write waits until all of it is taken, so there is always room.
    int room = wanted & TTY_ROOM;
    // A change of size does not always send a record, so the caller gets a turn to look.
    DWORD wait = room ? 0 : milliseconds < 100 ? (DWORD)milliseconds : 100;
    if (!(wanted & TTY_INPUT) || !device->raw) {
        Sleep(wait);
        return room;
    }
    DWORD result = WaitForSingleObject(console_of(device).input, wait);
    return room | (result == WAIT_OBJECT_0 ? TTY_INPUT : result == WAIT_FAILED ? TTY_HUNG_UP : 0);
}

/// Reads records, since reading text would block when only the focus or the size had changed. Keys,
/// the mouse and answers all come as typed sequences, and the display has no use for more than
/// ASCII.
int ingle_tty_read(const tty_device *device, char *bytes, int room) {
    enum { MOST = 64 };
    INPUT_RECORD records[MOST];
    HANDLE input = console_of(device).input;
    DWORD count;
    if (!GetNumberOfConsoleInputEvents(input, &count)) return -1;
    if (count && !ReadConsoleInputW(input, records, room < MOST ? (DWORD)room : MOST, &count))
        return -1;
    int size = 0;
    for (DWORD i = 0; i < count; i++) {
        const KEY_EVENT_RECORD *key = &records[i].Event.KeyEvent;
        if (records[i].EventType != KEY_EVENT || !key->bKeyDown) continue;
        WCHAR letter = key->uChar.UnicodeChar;
        if (letter && letter < 0x80) bytes[size++] = (char)letter;
    }
    return size;
}

int ingle_tty_write(const tty_device *device, const char *bytes, size_t size, size_t *count) {
    DWORD taken = 0;
    bool wrote =
        WriteFile(output_of(device), bytes, size < MAXLONG ? (DWORD)size : MAXLONG, &taken, NULL);
    *count = taken;
    if (wrote) return 0;
    DWORD error = GetLastError();
    bool closed =
        error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED;
    return closed ? EPIPE : error == ERROR_DISK_FULL ? ENOSPC : EIO;
}

void ingle_tty_discard(const tty_device *device) {
    (void)device;  // Nothing is ever left waiting.
}

tty_size ingle_tty_size(const tty_device *device) {
    CONSOLE_SCREEN_BUFFER_INFO buffer;
    if (!GetConsoleScreenBufferInfo(output_of(device), &buffer)) return (tty_size){0};
    // The buffer's own size counts the lines that have scrolled away.
    SMALL_RECT seen = buffer.srWindow;
    return (tty_size){.columns = seen.Right - seen.Left + 1, .rows = seen.Bottom - seen.Top + 1};
}

/// Every console since Windows 10's of 2017 does, and none sets COLORTERM.
bool ingle_tty_true_color(const tty_device *device) {
    return device->raw;
}

int64_t ingle_tty_clock(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return now.QuadPart / rate.QuadPart * 1000 +
           now.QuadPart % rate.QuadPart * 1000 / rate.QuadPart;
}
