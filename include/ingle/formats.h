// Ingle's file formats. Link with `ingle-formats`.
//
// The message of a failure starts with the file's name.

#ifndef INGLE_FORMATS_H
#define INGLE_FORMATS_H

#include <ingle/formats/budget.h>
#include <ingle/formats/engine.h>
#include <ingle/formats/export.h>
#include <ingle/formats/files.h>
#include <ingle/formats/fonts.h>
#include <ingle/formats/output.h>
#include <ingle/formats/page.h>
#include <ingle/formats/palettes.h>
#include <ingle/formats/sprites.h>
#include <ingle/formats/subtitles.h>
#include <ingle/formats/tiled.h>
#include <ingle/formats/video.h>

#endif
