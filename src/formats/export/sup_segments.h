// The bytes of one display set of a Blu-ray's presentation graphics.

#ifndef INGLE_EXPORT_SUP_SEGMENTS_H
#define INGLE_EXPORT_SUP_SEGMENTS_H

#include "formats/byte_writer.h"
#include "sup_shot.h"

typedef enum {
    SUP_EPOCH_START,  ///< Empties the player, and sends windows, palette and objects.
    SUP_ACQUISITION,  ///< Sends all of them again.
    SUP_PALETTE_ONLY,
    SUP_CLEAR,
} sup_form;

typedef struct {
    int id, version, window;
    box area;
    int64_t decoding;  ///< How long it takes, in ticks of the 90 kHz clock.
    const uint8_t *code;
    size_t size;
} sup_object;

typedef struct {
    sup_form form;
    int width, height, rate_code;
    int number, palette_version;  ///< They are written modulo what their fields hold.
    /// In ticks: when decoding begins, how long the windows take to draw, and when it is shown.
    int64_t decoded, drawing, shown;
    box windows[2];
    sup_object objects[2];
    int window_count, object_count;
    const sup_step *step;
} sup_set;

/// The format's code for the nearest rate to `fps` that a disc may have, and whether it is `exact`.
int ingle_sup_rate_code(ingle_rate fps, bool *exact);

void ingle_sup_emit_set(byte_writer *out, const sup_set *set);

#endif
