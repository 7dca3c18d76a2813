// Fire in its setting: on a picture that it lights, and behind the artwork that burns.

#ifndef INGLE_CORE_OVER_H
#define INGLE_CORE_OVER_H

#include <ingle/core/flow.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /// The fire. Its frames must have one palette, which never changes. The picture shows through
    /// where that palette's alpha is low, so make the fire `transparent` if there is a picture. It
    /// is taken over, even on failure.
    ingle_source *fire;
    /// Optional: the background, whose frames may have any form. It is taken over, even on failure.
    ingle_source *picture;
    /// The pixel of the picture on which the middle of the fire's lowest row lies.
    int x, y;
    /// The light falls in a flat pool at the fire's foot, as a camp fire's does. Default: it
    /// surrounds the flames.
    bool grounded;
    /// Optional: packed colours at the fire's size; copied. Those that are at least half opaque
    /// stand in front of the flames, opaque and unlit.
    const ingle_color *artwork;
    ingle_report *report;
} ingle_over_desc;

/// Makes a source that shows the fire in its setting. It has the picture's size, or the fire's if
/// there is no picture. A fire that is partly off the picture is clipped, and one wholly off is
/// INGLE_INVALID. On failure `*source` is null.
///
/// The light has the colour of the flames, and swells and sways with them. Beyond the light's reach
/// the picture keeps its colours. If the picture's first frame is in true colour, light and flames
/// are smooth. Otherwise the light falls off in a few steps, and flames of over 32 colours are
/// reduced.
///
/// If the picture's frame has one palette with enough entries unused, the result has one palette
/// too, and the picture keeps its indices. Otherwise the result is in true colour, and looks the
/// same.
///
/// Input goes to the fire. If `ingle_source_loop` is given no length, the loop holds whole loops of
/// the picture, for about 4 s or more; the picture's pace may change by up to 2% to end on a tenth
/// of a second.
INGLE_API ingle_status ingle_over_create(const ingle_over_desc *desc, ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
