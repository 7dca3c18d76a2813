#include "system/ffmpeg.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "system/files.h"

const video_format *ingle_video_format(const char *name) {
    static const video_format formats[] = {
        {"mp4", "-f mp4 -movflags +faststart", "-c:v libx264 -preset veryfast", "yuv420p", true, 16,
         51},
        {"mkv", "-f matroska", "-c:v libx264 -preset veryfast", "yuv420p", true, 16, 51},
        {"webm", "-f webm", "-c:v libvpx-vp9 -b:v 0 -deadline good -cpu-used 5 -row-mt 1",
         "yuva420p", false, 20, 63},
        {"mov", "-f mov", "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0", "yuva444p10le",
         false, 0, 0},
    };
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (!strcmp(name, formats[i].name)) return &formats[i];
    return NULL;
}

ingle_status ingle_check_crf(const video_format *format, int crf, ingle_report *report) {
    if (!format->worst_crf || (unsigned)or_default(crf, 0) <= (unsigned)format->worst_crf)
        return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "the crf of a .%s runs from 0 to %d", format->name,
                      format->worst_crf);
}

void ingle_ffmpeg_encoder(ffmpeg *job, const video_format *format, int crf) {
    ingle_ffmpeg_options(job, "%s", format->codec);
    if (format->worst_crf) ingle_ffmpeg_options(job, "-crf %d", or_default(crf, format->usual_crf));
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

void ingle_ffmpeg_input_stream(ffmpeg *job, FILE *file) {
    ingle_ffmpeg_options(job, "-i %s", ingle_ffmpeg_standard_input);
    job->source = file;
}

ingle_status ingle_ffmpeg_output(ffmpeg *job, const char *path, ingle_report *report) {
    ingle_status status = ingle_output_open(path, &job->output, report);
    if (status) return status;
    const char *name = job->output.temporary ? job->output.temporary : path;
    add(job, "file:", name, strlen(name));
    return INGLE_OK;
}

/// Puts the job's subject before the message of a failure, and gives `status` back.
static ingle_status name_subject(const ffmpeg *job, ingle_status status, ingle_report *report) {
    if (job->subject && report) ingle_explain(report, "%s: %s", job->subject, report->message);
    return status;
}

ingle_status ingle_ffmpeg_start(ffmpeg *job, ffmpeg_pipe direction, ingle_report *report) {
    if (job->incomplete) return ingle_no_memory(report);
    process_desc desc = {.arguments = job->arguments,
                         .feeds = direction == FFMPEG_FEED,
                         .follows_log = direction == FFMPEG_READ_BOTH,
                         .source = job->source};
    int error = ingle_process_start(&desc, &job->process, &job->stream, &job->log);
    if (!error) return INGLE_OK;
    if (error == ENOENT)
        ingle_explain(report, "this needs the %s program, which is not on the PATH; get it %s",
                      job->program, ingle_ffmpeg_sources);
    else
        ingle_explain(report, "cannot run %s: %s", job->program, strerror(error));
    return name_subject(job, INGLE_UNAVAILABLE, report);
}

/// ffmpeg may take seconds to read more, so the job's report can cancel the wait.
static int feed(void *user, const void *bytes, size_t size) {
    ffmpeg *job = user;
    return ingle_pipe_write(job->stream, bytes, size, job->report);
}

ingle_writer ingle_ffmpeg_writer(ffmpeg *job) {
    if (job->stream) ingle_pipe_stop_blocking(job->stream);
    return (ingle_writer){feed, NULL, job};
}

/// After a read from `from` came short, waits for more. Gives INGLE_CLOSED if there will be none.
static ingle_status await_bytes(FILE *from, const char *task, ingle_report *report) {
    pipe_state state = ingle_pipe_await(from);
    if (state == PIPE_READY) return INGLE_OK;
    // Ctrl-C reaches ffmpeg too. Asking progress first reports that as a cancellation, and not as
    // ffmpeg's failure.
    ingle_status status = ingle_progress(report, task, 0, 0);
    return status || state == PIPE_IDLE ? status : INGLE_CLOSED;
}

ingle_status ingle_ffmpeg_read(ffmpeg *job, void *bytes, size_t size) {
    ingle_pipe_stop_blocking(job->stream);
    ingle_status status = INGLE_OK;
    for (size_t done = 0; !status && done < size;) {
        done += fread((char *)bytes + done, 1, size - done, job->stream);
        if (done < size) status = await_bytes(job->stream, "reading", job->report);
    }
    return status;
}

static ingle_status read_line(FILE *from, char *line, size_t size, const char *task,
                              ingle_report *report) {
    ingle_status status = INGLE_OK;
    size_t length = 0;
    for (int next; !status && (next = getc(from)) != '\n';) {
        if (next == EOF)
            status = await_bytes(from, task, report);
        else if (next != '\r' && length + 1 < size)
            line[length++] = (char)next;
    }
    line[length] = '\0';
    return status == INGLE_CLOSED && length ? INGLE_OK : status;
}

ingle_status ingle_ffmpeg_read_line(ffmpeg *job, FILE *from, char *line, size_t size) {
    ingle_pipe_stop_blocking(from);
    return read_line(from, line, size, "reading", job->report);
}

/// Keeps the first line, which names the cause; those after it tell of its effects.
void ingle_ffmpeg_hear(ffmpeg *job, const char *line) {
    // ffmpeg 5 exits with 0 even when the end of its file could not be written.
    bool fatal = strstr(line, "Error writing trailer") || strstr(line, "Error closing file");
    // Such a prefix as "[libx264 @ 0x55d0]" and the temporary file's name mean nothing to a user.
    const char *text = line;
    while (text[0] == '[' && strstr(text, "] ")) text = strstr(text, "] ") + 2;
    if (strstr(text, "file:") && strstr(text, ": ")) text = strrchr(text, ':') + 1;
    if (!job->complaint[0] || (fatal && !job->fatal))
        snprintf(job->complaint, sizeof job->complaint, "%s", text + strspn(text, " "));
    job->fatal |= fatal;
}

/// Reads the log until the program closes it, or progress says to stop.
static ingle_status read_log(ffmpeg *job, ingle_report *report) {
    ingle_pipe_stop_blocking(job->log);
    char line[1024];
    ingle_status status = INGLE_OK;
    while (!status) {
        status = read_line(job->log, line, sizeof line, "finishing", report);
        ingle_ffmpeg_hear(job, line);
        if (!status) status = ingle_progress(report, "finishing", 0, 0);
    }
    return status == INGLE_CLOSED ? INGLE_OK : status;
}

/// What to do about a complaint, if it is that ffmpeg was built without an encoder.
static const char *remedy(const char *complaint) {
    // Such a build may not know the encoder's options either, and says so first.
    static const char *const signs[] = {"Unknown encoder", "Unrecognized option 'crf'",
                                        "Unrecognized option 'preset'",
                                        "Unrecognized option 'deadline'"};
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (strstr(complaint, signs[i]))
            return "; write a .mov file, which needs no outside encoder, or get an ffmpeg with "
                   "libx264 and libvpx by 'sudo apt install ffmpeg', by 'brew install ffmpeg' or "
                   "from ffmpeg.org";
    return "";
}

static ingle_status await(ffmpeg *job, bool cut_short, ingle_report *report) {
    cut_short |= fclose(job->stream) != 0;
    job->stream = NULL;
    ingle_status status = read_log(job, report);
    if (status) return status;
    const char *failure = ingle_process_wait(&job->process);
    if (!failure && !job->fatal && !cut_short) return INGLE_OK;
    const char *cause = job->complaint[0] ? job->complaint
                        : !failure        ? "it stopped before the last frame"
                        : *failure        ? failure
                                          : "it gave no reason";
    ingle_explain(report, "%s failed: %s%s", job->program, cause, remedy(cause));
    return name_subject(job, remedy(cause)[0] ? INGLE_UNAVAILABLE : INGLE_IO, report);
}

ingle_status ingle_ffmpeg_end(ffmpeg *job, ingle_status status, ingle_report *report) {
    if (job->process.id && (!status || status == INGLE_CLOSED))
        status = await(job, status == INGLE_CLOSED, report);
    if (job->process.id) {
        ingle_process_kill(&job->process);
        ingle_process_wait(&job->process);
    }
    if (job->stream) fclose(job->stream);
    if (job->log) fclose(job->log);
    file_facts file = {0};
    if (!status && job->output.stream) {
        ingle_stream_facts(job->output.stream, &file);
        status = ingle_output_commit(&job->output, report);
    }
    ingle_output_discard(&job->output);
    for (int i = 0; i < job->count; i++) free(job->arguments[i]);
    ffmpeg ended = {.bytes_written = job->bytes_written + (uint64_t)file.size};
    memcpy(ended.complaint, job->complaint, sizeof ended.complaint);
    *job = ended;
    return status;
}
