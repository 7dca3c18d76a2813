// The files of assets/, which the build compiles in.

#ifndef DEMOS_ASSETS_H
#define DEMOS_ASSETS_H

#include <ingle/ingle.h>

/// Reads the picture called `name`, a path within assets/.
ingle_status asset_load(const char *name, ingle_picture *picture, ingle_report *report);

/// Gives `picture` a key for each file in `folder`, whose name is its time: "day/0630.png".
ingle_status asset_load_day(const char *folder, ingle_picture *picture, ingle_report *report);

#endif
