// Recording at a steady rate without the frames in which nothing happens.

#ifndef CLI_CHANGES_H
#define CLI_CHANGES_H

#include <ingle/ingle.h>

/// As `ingle_record` with an `fps`, to a sink that keeps times. A frame that the source holds is
/// asked for and put once, and lasts as long as it is held.
ingle_status record_changes(ingle_record_desc job);

#endif
