#include "video.h"

static const video_format formats[] = {
    {".mp4", "-f mp4 -movflags +faststart", "-c:v libx264 -preset veryfast -crf 16", "yuv420p",
     .even = true},
    {".webm", "-f webm", "-c:v libvpx-vp9 -b:v 0 -crf 20 -deadline good -cpu-used 5 -row-mt 1",
     "yuva420p", .alpha = true},
    {".mov", "-f mov", "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0", "yuva444p10le",
     .alpha = true},
};

const video_format *video_format_of(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (ingle_path_ends_in(path, formats[i].ending)) return &formats[i];
    return NULL;
}
