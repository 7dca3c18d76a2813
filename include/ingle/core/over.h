// Fire in its setting: on a picture that it lights, and behind the artwork that burns.

#ifndef INGLE_CORE_OVER_H
#define INGLE_CORE_OVER_H

#include <ingle/core/flow.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /// Gives frames of one palette, which never changes. Its alpha says where a picture shows
    /// through, so make it `transparent` for one. It is taken over, even on failure.
    ingle_source *fire;
    /// Optional: what the fire stands on, in any form. It is taken over, even on failure.
    ingle_source *picture;
    /// The pixel of the picture on which the middle of the fire's lowest row lies.
    int x, y;
    bool grounded;  ///< The light lies in a flat pool at the fire's foot, and not round its flame.
    /// Optional: packed colours at the fire's size; copied. Those that are at least half opaque
    /// stand in front of the flames, opaque and unlit.
    const ingle_color *artwork;
    ingle_report *report;
} ingle_over_desc;

/// Makes a source of the picture's size, or without one of the fire's. A fire that is partly off
/// the picture is clipped, and one wholly off is INGLE_INVALID. On failure `*source` is null.
///
/// The light has the colour of the flames, and swells and sways with them. Beyond it the picture
/// keeps its colours. If the picture's first frame is in true colour, light and flames are smooth.
/// Otherwise the light falls off in a few steps, and flames of over 32 colours are reduced.
///
/// A frame has one palette, in which the picture keeps its indices, if the picture's frame has one
/// with enough entries unused. Otherwise it has the same colours in true colour.
///
/// Input goes to the fire. A loop of no stated length holds whole loops of the picture, for about
/// 4 s or more; the picture's pace may change by up to 2% to end on a tenth of a second.
INGLE_API ingle_status ingle_over_create(const ingle_over_desc *desc, ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
