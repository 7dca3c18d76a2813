#ifndef CLI_TITLE_FEED_H
#define CLI_TITLE_FEED_H

#include <ingle/ingle.h>

/// The options with which ffmpeg reads a feed from its standard input.
#define FEED_INPUT "-f ivf -c:v rawvideo -i pipe:0"

/// A sink that sends ffmpeg only the frames that differ, as pal8 in IVF: the simplest container
/// that gives each frame a time. A title that stands still is then converted once.
typedef struct {
    ingle_sink sink;
    int pipe;
    ingle_rate fps;
} title_feed;

/// The sink owns nothing. It gives INGLE_CLOSED once ffmpeg wants no more.
title_feed feed_into(int pipe, ingle_rate fps);

#endif
