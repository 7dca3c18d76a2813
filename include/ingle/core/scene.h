// A retained scene: sprites and tile layers in depth order, seen through viewports.
//
// Describe the world once, change what moves, and ask for a frame: only what changed is drawn.
// Tile layers are in tiles.h, and effects that change from line to line in raster.h.
//
// The things in a scene are known by ids, which count from 1 within each kind, so 0 is "none". A
// scene copies all that it is given. A call that fails changes nothing; an unknown id or a value
// out of range is INGLE_INVALID. Setting anything to what it already is causes no drawing. One
// thread at a time may use a scene.

#ifndef INGLE_CORE_SCENE_H
#define INGLE_CORE_SCENE_H

#include <ingle/core/draw.h>
#include <ingle/core/failure.h>
#include <ingle/core/flow.h>
#include <ingle/core/workers.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The world runs this many pixels each way from its origin.
#define INGLE_MAX_WORLD (1 << 28)

#define INGLE_MIN_ZOOM (INGLE_ONE / 8)
#define INGLE_MAX_ZOOM (INGLE_ONE * 64)
#define INGLE_MAX_VIEWPORTS 16

/// The most sprites and tiles that one viewport shows at once.
#define INGLE_MAX_QUADS (1 << 22)

typedef struct {
    int width, height;   ///< Of the screen.
    uint8_t background;  ///< The index that shows where nothing is drawn.
    ingle_report *report;
} ingle_scene_desc;

/// Makes an empty scene with a black palette. Its viewport 1 fills the screen and shows the world
/// from its origin at 1:1.
INGLE_API ingle_status ingle_scene_create(const ingle_scene_desc *desc, ingle_scene **scene);

/// Frees `scene`, which may be null.
INGLE_API void ingle_scene_destroy(ingle_scene *scene);

/// Changes the size of the screen.
INGLE_API ingle_status ingle_scene_resize(ingle_scene *scene, int width, int height,
                                          ingle_report *report);

/// Lends the scene threads, which share the rows of each large area that it repaints. All zeros
/// takes them back.
INGLE_API void ingle_scene_set_workers(ingle_scene *scene, ingle_workers workers);

INGLE_API void ingle_scene_set_background(ingle_scene *scene, uint8_t index);

/// Gives the next frames these colours. That draws no pixels.
INGLE_API void ingle_scene_set_palette(ingle_scene *scene, const ingle_palette *palette);

/// Sets the time of the next frames, at least 0, and moves animated tiles and clips to it.
INGLE_API void ingle_scene_set_time(ingle_scene *scene, ingle_time time);

// Art

/// A picture that sprites and tiles are cut from.
typedef struct {
    ingle_surface surface;
    bool keyed;  ///< Whether the pixels that hold `key` are left undrawn.
    uint8_t key;
} ingle_art;

/// Copies a picture into the scene. Together, pictures may hold INGLE_MAX_BYTES.
INGLE_API ingle_status ingle_scene_add_picture(ingle_scene *scene, const ingle_art *art,
                                               int *picture, ingle_report *report);

/// Copies new pixels and a key over a picture of the same size, such as a score board.
INGLE_API ingle_status ingle_scene_set_picture(ingle_scene *scene, int picture,
                                               const ingle_art *art);

/// Copies a table that sprites and layers may look their indices up in, for team colours or shade.
INGLE_API ingle_status ingle_scene_add_remap(ingle_scene *scene, const uint8_t table[256],
                                             int *remap, ingle_report *report);

/// Copies a table that sprites and layers may be drawn through, for translucency or light.
INGLE_API ingle_status ingle_scene_add_blend(ingle_scene *scene, const ingle_blend_table *table,
                                             int *blend, ingle_report *report);

/// Copies new entries over a table, as when the palette has changed.
INGLE_API ingle_status ingle_scene_set_blend(ingle_scene *scene, int blend,
                                             const ingle_blend_table *table);

typedef struct {
    int picture;
    ingle_rect rect;  ///< The part of the picture to show, within it. Default: all of it.
    int x, y;  ///< Its place in the clip's box, for a frame whose clear margins were trimmed.
    ingle_time duration;  ///< From 0 to INGLE_DAY.
} ingle_clip_frame;

typedef struct {
    const ingle_clip_frame *frames;  ///< Together they must last longer than 0.
    int count;
    /// The box that a sprite places and flips, which holds every frame. Default: the smallest that
    /// does.
    int width, height;
    int plays;  ///< After this many it stays on its last frame. Default: it plays for ever.
    ingle_report *report;
} ingle_clip_desc;

/// Adds an animation that sprites may play.
INGLE_API ingle_status ingle_scene_add_clip(ingle_scene *scene, const ingle_clip_desc *desc,
                                            int *clip);

// Sprites

/// How far something scrolls when the camera moves, as a fraction of how far the world does. The
/// default, INGLE_ONE, moves it with the world, and less makes it seem distant. It may be up to 256
/// times INGLE_ONE either way. INGLE_NONE pins it to the viewport.
typedef struct {
    int x, y;
} ingle_parallax;

typedef struct {
    int picture;
    ingle_rect rect;  ///< The part of the picture to show, within it. Default: all of it.
    int x, y;         ///< Where its top left corner lies in the world, after flipping.
    /// Higher is in front. At equal depths, the sprite or layer added last is in front.
    int depth;
    int flip;    ///< INGLE_FLIP_ bits.
    int remap;   ///< A table for the indices that are not the key. Default: none.
    int offset;  ///< Added to those indices after `remap`, modulo 256.
    bool hidden;
    ingle_parallax parallax;
    /// Optional: a clip to play in place of `picture` and `rect`. It starts when the scene's time
    /// reaches `clip_start`, and shows its first frame until then. Its box is what is placed,
    /// flipped and transformed.
    int clip;
    ingle_time clip_start;
    ingle_transform transform;
    int blend;        ///< A blend table that mixes it with what lies under it. Default: none.
    int mosaic;       ///< As a blit's: squares laid from its top left corner, untransformed.
    int clip_window;  ///< A clip window that limits where it shows: see raster.h. Default: none.
} ingle_sprite;

/// Adds a sprite and gives its id in `id`, which may be null.
INGLE_API ingle_status ingle_scene_add_sprite(ingle_scene *scene, const ingle_sprite *sprite,
                                              int *id, ingle_report *report);

/// The sprite as it was last set; all zeros for an unknown id.
INGLE_API ingle_sprite ingle_scene_sprite(const ingle_scene *scene, int id);

/// Changes anything about a sprite. Allocates nothing.
INGLE_API ingle_status ingle_scene_set_sprite(ingle_scene *scene, int id,
                                              const ingle_sprite *sprite);

/// Changes only its position.
INGLE_API ingle_status ingle_scene_move_sprite(ingle_scene *scene, int id, int x, int y);

/// Removes a sprite. A later one may be given its id.
INGLE_API ingle_status ingle_scene_remove_sprite(ingle_scene *scene, int id);

/// The frontmost sprite with a pixel other than its key at a point of the screen, or 0.
/// It finds sprites as they are drawn, with all their effects. Tiles hide no sprite from it.
INGLE_API int ingle_scene_pick(const ingle_scene *scene, int x, int y);

/// The smallest rectangle of the world that holds all that a sprite may draw, as it is now flipped,
/// transformed and animated, give or take a pixel; all zeros for an unknown id. Mosaic plays no
/// part.
INGLE_API ingle_rect ingle_scene_sprite_bounds(const ingle_scene *scene, int id);

/// Whether two sprites both draw some pixel of the world. Hidden sprites and unknown ids touch
/// nothing. Parallax, mosaic and clip windows play no part. It may read each pixel that both cover.
INGLE_API bool ingle_scene_sprites_touch(const ingle_scene *scene, int first, int second);

// Viewports

/// Each pixel of a viewport shows the world's pixel under its centre.
typedef struct {
    int64_t x, y;  ///< The world's point at the viewport's top left corner; INGLE_ONE is a pixel.
    int zoom;      ///< The magnification. The default, INGLE_ONE, is 1:1.
} ingle_camera;

typedef struct {
    ingle_rect rect;  ///< On the screen, which clips it. Default: the whole screen.
    /// Its zoom is kept from INGLE_MIN_ZOOM to INGLE_MAX_ZOOM, and high enough to show no more
    /// than INGLE_MAX_SIDE of the world's pixels a side.
    ingle_camera camera;
    /// The part of the world that the camera is kept within, or centred on if it sees more.
    /// Default: all of it.
    ingle_rect bounds;
    bool hidden;
} ingle_viewport;

/// Adds a viewport in front of the others.
INGLE_API ingle_status ingle_scene_add_viewport(ingle_scene *scene, const ingle_viewport *viewport,
                                                int *id, ingle_report *report);

/// The viewport as it was last set, with its camera and zoom brought within their limits; all zeros
/// for an unknown id.
INGLE_API ingle_viewport ingle_scene_viewport(const ingle_scene *scene, int id);

INGLE_API ingle_status ingle_scene_set_viewport(ingle_scene *scene, int id,
                                                const ingle_viewport *viewport);

/// Changes only a viewport's camera.
INGLE_API ingle_status ingle_scene_set_camera(ingle_scene *scene, int viewport,
                                              ingle_camera camera);

/// Points a viewport's camera so that the world's (x, y) lies in its middle, and sets its zoom. A
/// `zoom` of 0 leaves that as it is.
INGLE_API ingle_status ingle_scene_look_at(ingle_scene *scene, int viewport, int x, int y,
                                           int zoom);

/// The frontmost viewport at a point of the screen, or 0; and the world's pixel that shows there.
INGLE_API int ingle_scene_locate(const ingle_scene *scene, int x, int y, int *world_x,
                                 int *world_y);

/// Lets the user move the cameras, and says whether it used the event.
///
/// Dragging pans the viewport under the pointer, and the wheel zooms it about the pointer, no
/// further out than shows all of its bounds. The arrow keys pan, and + and - zoom, the viewport
/// that the pointer last acted on, at first viewport 1.
INGLE_API bool ingle_scene_steer(ingle_scene *scene, const ingle_event *event);

// Frames

/// Draws what has changed since the last call, and fills `frame`, which lasts until the next.
///
/// Its `until` is the next step of an animated tile, or of the clip of a sprite that is not
/// hidden. The indices written are added to `work`, which may be null. Showing more than
/// INGLE_MAX_QUADS is INGLE_TOO_LARGE.
INGLE_API ingle_status ingle_scene_render(ingle_scene *scene, ingle_frame *frame, ingle_work *work,
                                          ingle_report *report);

/// Fills `frame` without drawing, for a sink's `put_scene`: see `pose` in flow.h.
INGLE_API void ingle_scene_pose(ingle_scene *scene, ingle_frame *frame);

/// Gives an extra frame, for a second viewer such as another window or a recorder. If `drawn`, it
/// is as `ingle_scene_render`, and otherwise as `ingle_scene_pose`. The next frame from those two
/// still has all the damage since their last. This frame's damage is null; `ingle_frame_track` can
/// find what has changed for the second viewer.
INGLE_API ingle_status ingle_scene_glance(ingle_scene *scene, bool drawn, ingle_frame *frame,
                                          ingle_work *work, ingle_report *report);

/// A helper for writing a source that shows a scene. Begin your struct with it, fill it in, and use
/// `ingle_stage_frame` and `ingle_stage_pose` as the source's `frame` and `pose` ops. Set the
/// source's `stepped` if it changes only when animated tiles and clips do. Otherwise it is taken to
/// change all the time.
typedef struct ingle_stage ingle_stage;
struct ingle_stage {
    ingle_source source;
    ingle_scene *scene;
    /// Sets the sprites, layers and palette as they stand at `time`. The scene's time has already
    /// been set to it.
    ingle_status (*arrange)(ingle_stage *stage, ingle_time time, ingle_report *report);
};

INGLE_API ingle_status ingle_stage_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                         ingle_report *report);

INGLE_API ingle_status ingle_stage_pose(ingle_source *source, ingle_time time, ingle_frame *frame,
                                        ingle_scene **scene, ingle_report *report);

/// An optional `event` op, which calls `ingle_scene_steer` on the stage's scene.
INGLE_API bool ingle_stage_event(ingle_source *source, const ingle_event *event);

/// An optional `resize` op, which resizes the source and its scene.
INGLE_API ingle_status ingle_stage_resize(ingle_source *source, int width, int height,
                                          ingle_report *report);

// For other renderers
//
// To draw a scene, fill the screen with the background. Then for each viewport in order: fill a
// canvas with the background, draw the quads on it in order, and copy it to the screen through the
// column and row tables. If you cache a scene's pictures or tables, drop them when the `identity`
// in its summary changes.

/// What a scene may use beyond plain quads and one palette. They are bits.
enum {
    INGLE_SCENE_BANDS = 1,      ///< Its frames have a palette for each band of rows.
    INGLE_SCENE_TRANSFORM = 2,  ///< Something is scaled or turned, as a whole or line by line.
    INGLE_SCENE_BLEND = 4,
    INGLE_SCENE_MOSAIC = 8,
};

/// The INGLE_SCENE_ features that the scene now uses, leaving out hidden sprites and layers. Other
/// effects, such as scrolling by line and clip windows, come as plain quads. If your renderer lacks
/// a feature that is in use, show `ingle_scene_render`'s frame.
INGLE_API int ingle_scene_features(const ingle_scene *scene);

typedef struct {
    int width, height;
    uint8_t background;
    int picture_count, remap_count, viewport_count;  ///< Ids run from 1 to these.
    /// Rises with every change that may alter an index on the screen. While it stands still, only
    /// the palette has changed.
    uint64_t revision;
    unsigned identity;  ///< Unique to this scene, even if a destroyed one had the same address.
} ingle_scene_summary;

/// One blit onto a canvas. It may reach past the canvas's edges.
typedef struct {
    int picture;
    ingle_rect rect;  ///< In the picture; never empty.
    int x, y;         ///< On the canvas.
    int remap;
    uint8_t offset, flip;
    bool opaque;  ///< It is known to hold no key.
} ingle_quad;

/// What one viewport shows.
typedef struct {
    ingle_rect rect;    ///< On the screen and within it. If it is empty, the other fields are zero.
    int width, height;  ///< Of the canvas, whose pixels are the world's.
    /// The canvas's column for each column of `rect`, and its row for each row. Neither table ever
    /// decreases.
    const int *columns, *rows;
    const ingle_quad *quads;  ///< From back to front.
    int quad_count;
} ingle_view;

INGLE_API ingle_scene_summary ingle_scene_summarize(const ingle_scene *scene);

/// The scene's copy of a picture, to read; all zeros for an unknown id. `revision`, which may be
/// null, gets the scene's revision when its pixels or key were last set, never 0.
INGLE_API ingle_art ingle_scene_picture(const ingle_scene *scene, int picture, uint64_t *revision);

/// The 256 entries of a remap table, which never change; null for an unknown id. The pointer lasts
/// until another table is added.
INGLE_API const uint8_t *ingle_scene_remap(const ingle_scene *scene, int remap);

/// Lists what a viewport shows. `view` lasts until the scene is next changed, listed or rendered.
///
/// Quads cannot describe any feature but INGLE_SCENE_BANDS: the others are INGLE_UNSUPPORTED.
INGLE_API ingle_status ingle_scene_view(ingle_scene *scene, int viewport, ingle_view *view,
                                        ingle_report *report);

#ifdef __cplusplus
}
#endif

#endif
