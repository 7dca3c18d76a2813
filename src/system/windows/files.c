// The C library takes names in the local code page and up to 260 bytes, so it is not asked.

#include "system/files.h"

#include <stdlib.h>
#include <wchar.h>

#include "win32.h"

enum { WIDE_SIZE = 2 * PATH_SIZE, LONGEST_PLAIN_PATH = 240 };

const char ingle_separators[] = "/\\";

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

int ingle_root_length(const char *path) {
    char drive = path[0] | 0x20;
    if (drive >= 'a' && drive <= 'z' && path[1] == ':') return 2 + is_separator(path[2]);
    if (!is_separator(path[0]) || !is_separator(path[1])) return is_separator(path[0]);
    // "\\?\C:\" has the shape of "\\server\share\", and "\\?\UNC\" comes before one.
    const char *at = path + (strncmp(path, "\\\\?\\UNC\\", 8) ? 2 : 8);
    for (int part = 0; part < 2; part++) {
        at += strcspn(at, ingle_separators);
        at += *at != '\0';
    }
    return (int)(at - path);
}

bool ingle_names_match(const char *first, const char *second, size_t most) {
    wchar_t a[PATH_SIZE], b[PATH_SIZE];
    int a_length = MultiByteToWideChar(CP_UTF8, 0, first, (int)strnlen(first, most), a, PATH_SIZE);
    int b_length =
        MultiByteToWideChar(CP_UTF8, 0, second, (int)strnlen(second, most), b, PATH_SIZE);
    return CompareStringOrdinal(a, a_length, b, b_length, TRUE) == CSTR_EQUAL;
}

/// Gives `path` in full, and if it is long, with the prefix that lifts the limit on its length.
static bool widen_path(const char *path, wchar_t wide[WIDE_SIZE]) {
    enum { PREFIX_ROOM = 8 };
    wchar_t given[PATH_SIZE];
    errno = ENOENT;
    if (!*path || !widen(path, given, PATH_SIZE)) return false;
    DWORD length = GetFullPathNameW(given, WIDE_SIZE - PREFIX_ROOM, wide, NULL);
    if (!length) return fail_as_windows_did();
    errno = ENAMETOOLONG;
    if (length >= WIDE_SIZE - PREFIX_ROOM) return false;
    bool shared = wide[0] == '\\';
    if (length <= LONGEST_PLAIN_PATH || (shared && (wide[2] == '?' || wide[2] == '.'))) return true;
    const wchar_t *prefix = shared ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(wide + wcslen(prefix), wide + shared, length + 1 - shared);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t wide[WIDE_SIZE];
    if (!widen_path(path, wide)) return NULL;
    HANDLE file = CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags, NULL);
    if (file != INVALID_HANDLE_VALUE) return file;
    fail_as_windows_did();
    DWORD found = errno == EACCES ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (found != INVALID_FILE_ATTRIBUTES && found & FILE_ATTRIBUTE_DIRECTORY) errno = EISDIR;
    return NULL;
}

/// Opens a file or a folder only to ask about it.
static HANDLE look_at(const char *path) {
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool get_attributes(const char *path, DWORD *attributes) {
    wchar_t wide[WIDE_SIZE];
    if (!widen_path(path, wide)) return false;
    *attributes = GetFileAttributesW(wide);
    return *attributes != INVALID_FILE_ATTRIBUTES || fail_as_windows_did();
}

bool ingle_follow_links(char path[PATH_SIZE]) {
    DWORD attributes;
    if (!get_attributes(path, &attributes) || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return true;
    HANDLE file = look_at(path);
    if (!file) return false;
    wchar_t wide[PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleW(file, wide, PATH_SIZE, 0);
    if (length >= PATH_SIZE) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    bool found =
        length && length < PATH_SIZE ? narrow(wide, path, PATH_SIZE) : fail_as_windows_did();
    CloseHandle(file);
    return found;
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static bool handle_facts(HANDLE handle, file_facts *facts) {
    *facts = (file_facts){0};
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_PIPE || type == FILE_TYPE_CHAR) return true;
    BY_HANDLE_FILE_INFORMATION file;
    // What is on no volume may still be read, as a device is.
    if (!GetFileInformationByHandle(handle, &file))
        return type == FILE_TYPE_DISK || fail_as_windows_did();
    bool folder = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *facts = (file_facts){
        .regular = !folder,
        .folder = folder,
        .size = (int64_t)join(file.nFileSizeHigh, file.nFileSizeLow),
        .device = file.dwVolumeSerialNumber,
        .number = join(file.nFileIndexHigh, file.nFileIndexLow),
        .written = join(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime)};
    return true;
}

bool ingle_file_facts(const char *path, file_facts *facts) {
    if (!strcmp(path, STANDARD_INPUT_PATH)) return ingle_stream_facts(stdin, facts);
    *facts = (file_facts){0};
    HANDLE file = look_at(path);
    bool found = file && handle_facts(file, facts);
    if (file) CloseHandle(file);
    return found;
}

bool ingle_stream_facts(FILE *stream, file_facts *facts) {
    return handle_facts(handle_of(stream), facts);
}

bool ingle_file_exists(const char *path) {
    return get_attributes(path, &(DWORD){0});
}

bool ingle_file_writable(const char *path) {
    DWORD attributes;
    if (!get_attributes(path, &attributes)) return false;
    errno = EACCES;
    return !(attributes & FILE_ATTRIBUTE_READONLY);
}

FILE *ingle_file_open(const char *path, open_mode mode) {
    static const struct {
        DWORD access, creation;
        const char *letters;
    } ways[] = {[OPEN_TO_READ] = {GENERIC_READ, OPEN_EXISTING, "rb"},
                [OPEN_TO_WRITE] = {GENERIC_WRITE, CREATE_ALWAYS, "wb"},
                [OPEN_TO_UPDATE] = {GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, "r+b"},
                [OPEN_NEW] = {GENERIC_READ | GENERIC_WRITE, CREATE_NEW, "w+b"}};
    if (!strcmp(path, STANDARD_INPUT_PATH)) return ingle_standard_input_open();
    HANDLE file = open_handle(path, ways[mode].access, ways[mode].creation, FILE_ATTRIBUTE_NORMAL);
    return file ? stream_of(file, ways[mode].letters) : NULL;
}

FILE *ingle_standard_input_open(void) {
    HANDLE self = GetCurrentProcess(), input = handle_of(stdin), copy;
    // With no input the handle is -1 or -2, which Windows would take for this process or thread.
    errno = EBADF;
    if ((intptr_t)input < 0) return NULL;
    if (DuplicateHandle(self, input, self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return stream_of(copy, "rb");
    fail_as_windows_did();
    return NULL;
}

/// `tmpfile` would try the root of the drive, where few users may write.
FILE *ingle_temporary_open(void) {
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH + 1];
    bool named = GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"ing", 0, name);
    HANDLE file =
        named ? CreateFileW(name, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, CREATE_ALWAYS,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL)
              : INVALID_HANDLE_VALUE;
    if (file != INVALID_HANDLE_VALUE) return stream_of(file, "w+b");
    fail_as_windows_did();
    if (named) DeleteFileW(name);
    return NULL;
}

const void *ingle_stream_map(FILE *stream, size_t size) {
    HANDLE mapping = CreateFileMappingW(handle_of(stream), NULL, PAGE_READONLY, 0, 0, NULL);
    const void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
    if (!bytes) fail_as_windows_did();
    if (mapping) CloseHandle(mapping);
    return bytes;
}

bool ingle_stream_sync(FILE *stream) {
    return FlushFileBuffers(handle_of(stream)) || GetLastError() == ERROR_INVALID_FUNCTION ||
           GetLastError() == ERROR_NOT_SUPPORTED || fail_as_windows_did();
}

int ingle_write_errno(void) {
    bool gone = _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED;
    return errno == EINVAL && gone ? EPIPE : errno;
}

/// A new file takes its permissions from its folder.
void ingle_file_permit(const char *path, unsigned permissions) {
    (void)path;
    (void)permissions;
}

bool ingle_file_rename(const char *from, const char *to) {
    enum { ATTEMPTS = 6 };
    wchar_t old[WIDE_SIZE], fresh[WIDE_SIZE];
    if (!widen_path(from, fresh) || !widen_path(to, old)) return false;
    // A virus scanner or an indexer often holds a new file for a moment.
    for (DWORD attempt = 0;; Sleep(5UL << attempt++)) {
        if (MoveFileExW(fresh, old, MOVEFILE_REPLACE_EXISTING)) return true;
        fail_as_windows_did();
        if ((errno != EACCES && errno != EBUSY) || attempt == ATTEMPTS) return false;
        // Only this can replace a file that is open, but it takes two steps.
        if (ReplaceFileW(old, fresh, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL))
            return true;
    }
}

bool ingle_file_remove(const char *path) {
    wchar_t wide[WIDE_SIZE];
    return widen_path(path, wide) && (DeleteFileW(wide) || fail_as_windows_did());
}

bool ingle_folder_make(const char *path) {
    wchar_t wide[WIDE_SIZE];
    return widen_path(path, wide) && (CreateDirectoryW(wide, NULL) || fail_as_windows_did());
}

bool ingle_folder_make_unique(char *path) {
    char *mark = path + strlen(path) - 6;
    for (DWORD number = GetCurrentProcessId();; number++) {
        snprintf(mark, 7, "%06lx", number & 0xffffff);
        if (ingle_folder_make(path)) return true;
        if (errno != EEXIST) return false;
    }
}

bool ingle_folder_remove(const char *path) {
    wchar_t wide[WIDE_SIZE];
    return widen_path(path, wide) && (RemoveDirectoryW(wide) || fail_as_windows_did());
}

bool ingle_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
    wchar_t wide[WIDE_SIZE + 2];
    if (!widen_path(path, wide)) return false;
    wcscat(wide, wide[wcslen(wide) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW file;
    HANDLE search = FindFirstFileW(wide, &file);
    // The root of an empty drive has not even a "." in it.
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_as_windows_did();
    do {
        char name[3 * MAX_PATH];
        if (narrow(file.cFileName, name, sizeof name)) visit(user, name);
    } while (FindNextFileW(search, &file));
    FindClose(search);
    return true;
}
