// A window: a sink for any source, or the screen and input of a game's own loop.
//
// Use a window only from the thread that opened it; on macOS that must be the main thread.

#ifndef INGLE_DISPLAY_WINDOW_H
#define INGLE_DISPLAY_WINDOW_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    INGLE_RENDERER_AUTO,      ///< GL where it works on a GPU, and otherwise software.
    INGLE_RENDERER_GL,        ///< OpenGL ES 2 or OpenGL 2.1 draws scenes and looks colours up.
    INGLE_RENDERER_SOFTWARE,  ///< The CPU does both, and SDL shows the result as best it can.
} ingle_renderer;

/// Shows frames of any size, centred, at the largest whole-number scale that fits. A frame larger
/// than the window is smoothly reduced. Transparent colours show a dark grey.
typedef struct ingle_window ingle_window;

struct SDL_Window;

typedef struct {
    const char *title;  ///< UTF-8. Default: "Ingle".
    int width, height;  ///< Of the frames that will be shown.
    /// Of the window at first, if the screen has room. Default: the largest that suits the screen.
    int scale;
    /// A pixel's width over its height, from 1/16 to 16. The pixel's shorter side is scaled by a
    /// whole number and the other is stretched. Default: square.
    ingle_rate aspect;
    bool fullscreen;
    bool smooth;  ///< Fill the window at any scale, blending neighbouring colours.
    ingle_renderer renderer;
    /// The frames a second at which `ingle_window_present` paces the program's loop, whatever the
    /// display's rate. Default: it waits only for the display.
    ingle_rate rate;
    /// Optional: the program's own SDL window, to draw into. The program keeps its events and
    /// destroys it after `ingle_window_close`; `title`, `scale` and `fullscreen` are not used.
    /// If the window has an SDL_Renderer, the software renderer draws through that, and leaves
    /// its settings as they were. Otherwise GL needs the window to have SDL_WINDOW_OPENGL. Do not
    /// use SDL_GetWindowSurface on it.
    struct SDL_Window *sdl_window;
    ingle_report *report;
    /// Fill the window at any scale with pixels that look square-edged and even: they are enlarged
    /// by whole numbers, and only the last step blends. It overrides `smooth`.
    bool sharp;
    /// Darkens the lower half of each row of pixels by this many percent, up to 100, when the frame
    /// is enlarged at least twice. Recordings and web pages have none.
    int scanlines;
    /// Optional: threads with which the software renderer looks colours up.
    ingle_workers workers;
} ingle_window_desc;

/// Opens a window. Gives INGLE_UNAVAILABLE if there is no display on which it could be seen, if
/// GL was asked for and does not work, or if the program links SDL2 and the library was built for
/// SDL3, or the reverse. A driver named in SDL_VIDEODRIVER is used, seen or not.
///
/// Signals stay the program's. The screen saver is held off only while a full screen is changing.
INGLE_API ingle_status ingle_window_open(const ingle_window_desc *desc, ingle_window **window);

/// Closes `window`, which may be null, and finishes any recording.
INGLE_API void ingle_window_close(ingle_window *window);

/// The window as a sink. Destroying the sink closes the window.
///
/// Its `poll` waits a quarter of a second at most, so that a loop notices a signal handler's flag.
INGLE_API ingle_sink *ingle_window_sink(ingle_window *window);

INGLE_API void ingle_window_set_fullscreen(ingle_window *window, bool fullscreen);

INGLE_API void ingle_window_set_title(ingle_window *window, const char *title);

/// Takes effect with the next frame. Gives INGLE_INVALID for a shape outside 1/16 to 16.
INGLE_API ingle_status ingle_window_set_aspect(ingle_window *window, ingle_rate aspect);

/// These change the descriptor's `sharp` and `scanlines`, from the next frame.
INGLE_API void ingle_window_set_sharp(ingle_window *window, bool sharp);
INGLE_API void ingle_window_set_scanlines(ingle_window *window, int percent);

/// Shows `surface` through `palette`, finding for itself what changed, when the window's `rate`
/// says that the frame is due.
///
/// A loop that falls behind catches up, by leaving frames unshown if need be, so the rate does not
/// drift. After a stall of over a quarter of a second the loop carries on from there and does not
/// rush.
INGLE_API ingle_status ingle_window_present(ingle_window *window, ingle_surface surface,
                                            const ingle_palette *palette, ingle_report *report);

/// As `ingle_window_present`, for a scene, which GL draws itself if it has no transform, blend or
/// mosaic. Other windows and the program may show the same scene.
INGLE_API ingle_status ingle_window_present_scene(ingle_window *window, ingle_scene *scene,
                                                  ingle_report *report);

/// The time of the frame being drawn: the number of presents so far divided by the window's `rate`.
/// Without a rate, it is the time since the window opened.
INGLE_API ingle_time ingle_window_time(const ingle_window *window);

/// Records all that is presented or put from now on to a file, in the colours that are shown:
///
///     ingle_window_record_to(window, ingle_open_recording, "play.gif", &report);
///
/// The file has the frames' size and aspect, and a video has the window's `rate`, or else 60. A
/// presented frame lasts until the next, as `ingle_window_time` measures it. A frame that is put to
/// the window's sink lasts until the next one's `time`. If that time stands still, goes back or
/// leaps over a second ahead, real time is used instead.
///
/// If the recording fails, it ends. The call that met the failure still shows its frame, and gives
/// the failure. If the frames change size, the recording ends in the same way, but its file is
/// kept. `report` must last as long as the recording: if the file cannot be finished when the
/// window closes, `report` gets the message, and a warning too. A window that is recording already
/// gives INGLE_INVALID.
INGLE_API ingle_status ingle_window_record_to(ingle_window *window, ingle_sink_opener open,
                                              const char *path, ingle_report *report);

/// As `ingle_window_record_to`, but to any sink, which it takes over even on failure. A sink that
/// stores no durations gets `fps` frames for each second of play. Default: 60.
INGLE_API ingle_status ingle_window_record(ingle_window *window, ingle_sink *sink, ingle_rate fps,
                                           ingle_report *report);

/// Finishes the recording, if there is one. So does finishing the window's sink.
INGLE_API ingle_status ingle_window_stop_recording(ingle_window *window, ingle_report *report);

INGLE_API bool ingle_window_recording(const ingle_window *window);

/// Takes the next event without waiting, and says whether there was one.
///
/// This empties SDL's one queue, so a program with several windows should make them itself. For a
/// program's own `sdl_window` it takes nothing and gives false.
INGLE_API bool ingle_window_poll(ingle_window *window, ingle_event *event);

/// Whether `key` was down when events were last polled.
INGLE_API bool ingle_window_key_held(const ingle_window *window, int key);

/// The pointer when events were last polled, in the frame's pixels; it may lie outside them.
/// Gives the INGLE_BUTTON_ bits that are held.
INGLE_API int ingle_window_pointer(const ingle_window *window, int *x, int *y);

#ifdef __cplusplus
}
#endif

#endif
