// Reading video, and animations kept as one numbered file for each frame.
//
// Unlike `ingle_open`, these may run the programs ffprobe and ffmpeg, found on the PATH.

#ifndef INGLE_FORMATS_VIDEO_H
#define INGLE_FORMATS_VIDEO_H

#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

/// As `ingle_recognize`, for what `ingle_open_video` reads: "mp4", "mov", "webm", "mkv", "avi",
/// "mpeg-ts", "mpeg", "ogg", "flv", "asf", "mxf", "nut", "ivf", "y4m", "jpeg" or "webp".
INGLE_API const char *ingle_recognize_video(const void *data, size_t size);

/// As `ingle_open`, for the first video stream of a file, or a JPEG or WebP still.
///
/// The reel has each of the stream's frames once, upright and in true colour, at its own time
/// counted from the first. It keeps an ffmpeg process until it is destroyed. Damage that ffmpeg can
/// pass over is a warning. Gives INGLE_UNAVAILABLE if the programs are not installed.
INGLE_API ingle_status ingle_open_video(const ingle_open_desc *desc, ingle_reel **reel);

/// Writes the name of file `number` of `pattern`, whose last part holds %d or the like of %04d.
/// Gives false if it holds neither, or the name needs more than `size` bytes.
INGLE_API bool ingle_numbered_path(const char *pattern, int number, char *path, size_t size);

/// Finds the numbers of the files that `pattern` stands for: `count` of them, from `first` on.
/// It is an error if there are none, or one between them is missing.
INGLE_API ingle_status ingle_numbered_find(const char *pattern, int *first, int *count,
                                           ingle_report *report);

/// As `ingle_open`, for the files that the pattern `desc->path` stands for, shown at `rate` frames
/// a second (0 is 25). Each keeps its indices and palette; ranges and aspect are the first's.
/// A file is read when its frame is sought, and is an error if its size is not the first's.
INGLE_API ingle_status ingle_open_numbered(const ingle_open_desc *desc, ingle_rate rate,
                                           ingle_reel **reel);

#ifdef __cplusplus
}
#endif

#endif
