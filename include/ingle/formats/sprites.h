// Animated sprites from files, for a scene.

#ifndef INGLE_FORMATS_SPRITES_H
#define INGLE_FORMATS_SPRITES_H

#include <ingle/formats/fetch.h>
#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /// An Aseprite file, any other picture or animation that `ingle_open` reads, or a sprite
    /// sheet's JSON, whose picture is found from the same folder.
    const char *path;
    ingle_scene *scene;
    /// The palette that the art joins, and that the scene is then given. It is left as it was on
    /// failure, though the scene may have gained pictures and clips.
    ingle_merger *merger;
    const void *data;  ///< Optional: the bytes of `path`.
    size_t size;
    ingle_fetcher *fetch;       ///< Supplies every other file. Default: the file system.
    void *user;                 ///< Passed to `fetch`.
    const char *const *layers;  ///< As for `ingle_open`.
    bool keyed;                 ///< Whether the colour `key` is clear, as magenta in a BMP.
    ingle_color key;
    ingle_time duration;  ///< Of a frame that states none, up to INGLE_DAY. Default: 100 ms.
    ingle_report *report;
} ingle_sprites_desc;

typedef struct {
    const char *name;  ///< Its tag's.
    int clip;
    ingle_time length;  ///< Of all its plays; INGLE_FOREVER if it never ends.
} ingle_named_clip;

/// What a file has added to a scene. Read its fields; change none.
typedef struct {
    int clip;                       ///< Plays every frame in turn.
    int width, height;              ///< Of that clip's box.
    const ingle_named_clip *clips;  ///< One for each tag, in the file's order.
    int clip_count;
    const ingle_clip_frame *frames;  ///< As they are stored, to make other clips of.
    int frame_count;
} ingle_sprites;

/// Adds a file's frames to a scene, with a clip for each tag. On failure `*sprites` is null.
///
/// Pixels that are less than half opaque become clear, and the rest opaque. It warns if that
/// changes any, or if colours are lost for lack of room. The frames may hold 2^26 pixels in all.
INGLE_API ingle_status ingle_sprites_open(const ingle_sprites_desc *desc, ingle_sprites **sprites);

/// The clip of the first tag called `name`, or 0.
INGLE_API int ingle_sprites_clip(const ingle_sprites *sprites, const char *name);

/// Frees `sprites`, which may be null. The scene keeps the art and the clips.
INGLE_API void ingle_sprites_destroy(ingle_sprites *sprites);

#ifdef __cplusplus
}
#endif

#endif
