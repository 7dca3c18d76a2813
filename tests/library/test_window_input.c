// A window's events, and what it leaves alone.

#include <signal.h>

#include "display/sdl/version_input.h"
#include "windows.h"

static SDL_Event key_event(Uint32 type, int code, int scancode) {
    SDL_Event event = {.type = type};
    sdl_keycode(&event.key) = code;
    sdl_scancode(&event.key) = scancode;
    return event;
}

static SDL_Event window_event(ingle_window *window, Uint32 type) {
    SDL_Event event = {.window = {type, .windowID = SDL_GetWindowID(sdl_window_of(window))}};
#if INGLE_SDL != 3
    event.type = SDL_WINDOWEVENT;
    event.window.event = type - SDL_EVENT_WINDOW_FIRST;
#endif
    return event;
}

static void drop_file(const char *path) {
    SDL_Event event = {.type = SDL_EVENT_DROP_FILE};
#if INGLE_SDL == 3
    event.drop.data = path;
#else
    event.drop.file = SDL_strdup(path);
#endif
    SDL_PushEvent(&event);
}

/// All zeros if there is none.
static ingle_event next_event(ingle_window *window) {
    ingle_event event;
    // A poll that ends an earlier round of SDL's queue gives nothing.
    for (int round = 0; round < 2; round++)
        if (ingle_window_poll(window, &event)) return event;
    return (ingle_event){0};
}

/// 10x10 at a scale of 4, with a border of 5 left and right.
static ingle_window *open_window(void) {
    ingle_window *window;
    assert_ok(ingle_window_open(
        &(ingle_window_desc){
            .width = 50, .height = 40, .scale = 1, .renderer = INGLE_RENDERER_SOFTWARE},
        &window));
    assert_ok(ingle_window_present(window, (ingle_surface){(uint8_t[100]){0}, 10, 10},
                                   &(ingle_palette){0}, NULL));
    while (next_event(window).type) continue;
    return window;
}

/// What `sent` arrives as; all zeros if it does not.
static ingle_event arrival(ingle_window *window, SDL_Event sent) {
    SDL_PushEvent(&sent);
    return next_event(window);
}

static void keys_arrive_by_ingles_names(void **state) {
    static const int keys[][2] = {{'q', 'q'},
                                  {SDLK_ESCAPE, INGLE_KEY_ESCAPE},
                                  {SDLK_BACKSPACE, INGLE_KEY_BACKSPACE},
                                  {SDLK_DELETE, INGLE_KEY_DELETE},
                                  {SDLK_LEFT, INGLE_KEY_LEFT},
                                  {SDLK_RSHIFT, INGLE_KEY_SHIFT},
                                  {SDLK_F12, INGLE_KEY_F1 + 11},
                                  {SDLK_KP_7, '7'},
                                  {SDLK_KP_PLUS, '+'},
                                  {0xe9, 0xe9}};
    ingle_window *window = open_window();
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        ingle_event event = arrival(window, key_event(SDL_EVENT_KEY_DOWN, keys[i][0], 0));
        assert_int_equal(event.type, INGLE_EVENT_KEY_DOWN);
        assert_int_equal(event.key, keys[i][1]);
    }
    assert_int_equal(arrival(window, key_event(SDL_EVENT_KEY_UP, 'a', 0)).type, INGLE_EVENT_KEY_UP);
    ingle_window_close(window);
}

static void a_key_has_its_place_and_says_when_it_repeats(void **state) {
    ingle_window *window = open_window();
    SDL_Event french_a = key_event(SDL_EVENT_KEY_DOWN, 'a', SDL_SCANCODE_Q);
    ingle_event event = arrival(window, french_a);
    assert_true(event.key == 'a' && event.scancode == INGLE_SCAN_Q && !event.repeat);
    french_a.key.repeat = true;
    assert_true(arrival(window, french_a).repeat);
    ingle_window_close(window);
}

static void new_kinds_of_event_come_only_while_they_are_asked_for(void **state) {
    ingle_window *window = open_window();
    const struct {
        SDL_Event sent;
        int kind;
        ingle_event heard;
    } cases[] = {
        {key_event(SDL_EVENT_KEY_DOWN, SDLK_HOME, SDL_SCANCODE_HOME),
         INGLE_INPUT_EVERY_KEY,
         {INGLE_EVENT_KEY_DOWN, INGLE_KEY_HOME}},
        // Mute is 0x7f on USB's keyboard page, and a dead key has a place but no code.
        {key_event(SDL_EVENT_KEY_UP, SDLK_MUTE, SDL_SCANCODE_MUTE),
         INGLE_INPUT_EVERY_KEY,
         {INGLE_EVENT_KEY_UP, INGLE_KEY_AT + 0x7f}},
        {key_event(SDL_EVENT_KEY_UP, 0, SDL_SCANCODE_GRAVE),
         INGLE_INPUT_EVERY_KEY,
         {INGLE_EVENT_KEY_UP, INGLE_KEY_AT + INGLE_SCAN_GRAVE}},
        {{.button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_X2}},
         INGLE_INPUT_SIDE_BUTTONS,
         {INGLE_EVENT_POINTER_DOWN, .buttons = INGLE_BUTTON_FORWARD}},
        {window_event(window, SDL_EVENT_WINDOW_FOCUS_LOST),
         INGLE_INPUT_FOCUS,
         {INGLE_EVENT_FOCUS_LOST}},
        {{.text = {SDL_EVENT_TEXT_INPUT, .text = "é"}},
         INGLE_INPUT_TEXT,
         {INGLE_EVENT_TEXT, .text = "é"}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(arrival(window, cases[i].sent).type, 0);
        assert_ok(ingle_window_set_input(window, cases[i].kind, true, NULL));
        ingle_event event = arrival(window, cases[i].sent);
        assert_int_equal(event.type, cases[i].heard.type);
        assert_int_equal(event.key, cases[i].heard.key);
        assert_int_equal(event.buttons, cases[i].heard.buttons);
        if (cases[i].heard.text) assert_string_equal(event.text, cases[i].heard.text);
        assert_ok(ingle_window_set_input(window, cases[i].kind, false, NULL));
    }
    // The side button is still down, and no longer heard of.
    assert_int_equal(arrival(window, (SDL_Event){.type = SDL_EVENT_MOUSE_MOTION}).buttons, 0);
    assert_int_equal(ingle_window_set_input(window, 64, true, NULL), INGLE_INVALID);
    ingle_window_close(window);
}

static void the_pointer_arrives_in_the_frames_pixels(void **state) {
    ingle_window *window = open_window();
    SDL_Event button = {
        .button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_RIGHT, .x = 44, .y = 4}};
    ingle_event event = arrival(window, button);
    assert_int_equal(event.type, INGLE_EVENT_POINTER_DOWN);
    assert_int_equal(event.x, 9);
    assert_int_equal(event.y, 1);
    event = arrival(window, (SDL_Event){.motion = {SDL_EVENT_MOUSE_MOTION, .x = 4, .y = 3,
                                                   .xrel = -40, .yrel = -1}});
    assert_int_equal(event.x, -1);
    assert_int_equal(event.y, 0);
    assert_true(event.dx == -40 && event.dy == -1);
    assert_int_equal(event.buttons, INGLE_BUTTON_RIGHT);
    button.type = SDL_EVENT_MOUSE_BUTTON_UP;
    event = arrival(window, button);
    assert_int_equal(event.type, INGLE_EVENT_POINTER_UP);
    assert_int_equal(event.buttons, 0);
    event = arrival(window, (SDL_Event){.wheel = {SDL_EVENT_MOUSE_WHEEL, .y = 2,
                                                  .direction = SDL_MOUSEWHEEL_FLIPPED}});
    assert_int_equal(event.steps, -2);
#if INGLE_SDL == 3
    SDL_Event creep = {.motion = {SDL_EVENT_MOUSE_MOTION, .xrel = 0.5f}};
    assert_int_equal(arrival(window, creep).dx, 0);
    assert_int_equal(arrival(window, creep).dx, 1);
#endif
    ingle_window_close(window);
}

static void drops_resizes_and_closing_arrive(void **state) {
    ingle_window *window = open_window();
    drop_file("a b.lbm");
    ingle_event event = next_event(window);
    assert_int_equal(event.type, INGLE_EVENT_DROP);
    assert_string_equal(event.path, "a b.lbm");
    assert_int_equal(arrival(window, (SDL_Event){.type = SDL_EVENT_QUIT}).type, INGLE_EVENT_QUIT);
    SDL_SetWindowSize(sdl_window_of(window), 77, 66);
    assert_true(ingle_sink_poll(ingle_window_sink(window), INGLE_SECOND, &event));
    assert_int_equal(event.type, INGLE_EVENT_RESIZE);
    assert_int_equal(event.x, 77);
    assert_int_equal(event.y, 66);
    ingle_window_close(window);
}

static void the_close_button_quits_once_whether_or_not_sdl_does(void **state) {
    ingle_window *window = open_window();
    SDL_Event close = window_event(window, SDL_EVENT_WINDOW_CLOSE_REQUESTED);
    assert_int_equal(arrival(window, close).type, INGLE_EVENT_QUIT);
    SDL_PushEvent(&close);
    assert_int_equal(arrival(window, (SDL_Event){.type = SDL_EVENT_QUIT}).type, INGLE_EVENT_QUIT);
    close.window.windowID++;
    assert_int_equal(arrival(window, close).type, 0);
    ingle_window_close(window);
}

static void an_unchanged_frame_is_not_presented_until_it_is_uncovered(void **state) {
    ingle_window *window = open_window();
    SDL_Renderer *renderer = SDL_GetRenderer(sdl_window_of(window));
    ingle_frame frame = {{(uint8_t[100]){0}, 10, 10}, &(ingle_palette){0}, &(ingle_damage){0}};
    assert_ok(ingle_sink_put(ingle_window_sink(window), &frame, NULL));
    SDL_SetRenderDrawColor(renderer, 1, 2, 3, 255);
    SDL_RenderClear(renderer);
    assert_ok(ingle_sink_put(ingle_window_sink(window), &frame, NULL));
    assert_window_shows(window, frame.surface, &(ingle_palette){{{1, 2, 3}}}, 0, 0, 5, 4);
    SDL_Event exposed = window_event(window, SDL_EVENT_WINDOW_EXPOSED);
    SDL_PushEvent(&exposed);
    assert_false(ingle_sink_poll(ingle_window_sink(window), 1, &(ingle_event){0}));
    assert_window_shows(window, frame.surface, &(ingle_palette){{{48, 48, 52}}}, 5, 0, 4, 4);
    ingle_window_close(window);
}

static void lost_textures_ask_for_a_redraw_and_are_made_again(void **state) {
    ingle_window *window = open_window();
    assert_int_equal(arrival(window, (SDL_Event){.type = SDL_EVENT_RENDER_DEVICE_RESET}).type,
                     INGLE_EVENT_REDRAW);
    ingle_surface same = {(uint8_t[100]){0}, 10, 10};
    assert_ok(ingle_window_present(window, same, &(ingle_palette){0}, NULL));
    assert_int_equal(ingle_window_sink(window)->work.pixels_expanded, 200);
    assert_window_shows(window, same, &(ingle_palette){{{48, 48, 52}}}, 5, 0, 4, 4);
    ingle_window_close(window);
}

static void a_programs_renderer_is_shared_and_keeps_its_logical_size(void **state) {
    SDL_Window *own;
    SDL_Renderer *renderer;
#if INGLE_SDL == 3
    SDL_CreateWindowAndRenderer("", 40, 34, 0, &own, &renderer);
    SDL_SetRenderLogicalPresentation(renderer, 2, 1, SDL_LOGICAL_PRESENTATION_LETTERBOX);
#else
    SDL_CreateWindowAndRenderer(40, 34, 0, &own, &renderer);
    SDL_RenderSetLogicalSize(renderer, 2, 1);
#endif
    ingle_window *window;
    assert_ok(ingle_window_open(&(ingle_window_desc){.width = 2, .height = 1, .sdl_window = own},
                                &window));
    ingle_surface surface = {(uint8_t[]){0, 1}, 2, 1};
    ingle_palette palette = {{{255, 0, 0, 255}, {0, 0, 255, 255}}};
    assert_ok(ingle_window_present(window, surface, &palette, NULL));
    int width, height;
#if INGLE_SDL == 3
    SDL_GetRenderLogicalPresentation(renderer, &width, &height, NULL);
    SDL_SetRenderLogicalPresentation(renderer, 0, 0, SDL_LOGICAL_PRESENTATION_DISABLED);
#else
    SDL_RenderGetLogicalSize(renderer, &width, &height);
    SDL_RenderSetLogicalSize(renderer, 0, 0);
#endif
    assert_true(width == 2 && height == 1);
    assert_window_shows(window, surface, &palette, 0, 7, 20, 20);
    ingle_window_close(window);
    assert_ptr_equal(SDL_GetRenderer(own), renderer);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(own);
}

static void signals_and_the_screen_saver_are_left_alone(void **state) {
    ingle_window *window = open_window();
    assert_true(signal(SIGINT, SIG_DFL) == SIG_DFL);
    assert_true(signal(SIGTERM, SIG_DFL) == SIG_DFL);
#if INGLE_SDL == 3
    assert_true(SDL_ScreenSaverEnabled());
#else
    assert_true(SDL_IsScreenSaverEnabled());
#endif
    ingle_window_close(window);
}

static void a_paced_loop_is_never_early_and_counts_its_time(void **state) {
    ingle_window *window;
    assert_ok(ingle_window_open(&(ingle_window_desc){.width = 1,
                                                     .height = 1,
                                                     .scale = 1,
                                                     .rate = {70, 1},
                                                     .renderer = INGLE_RENDERER_SOFTWARE},
                                &window));
    Uint32 start = SDL_GetTicks();
    for (int i = 0; i < 8; i++)
        assert_ok(ingle_window_present(window, (ingle_surface){(uint8_t[]){0}, 1, 1},
                                       &(ingle_palette){0}, NULL));
    assert_true(SDL_GetTicks() - start >= 98);
    assert_int_equal(ingle_window_time(window), INGLE_SECOND * 8 / 70);
    ingle_window_close(window);
}

static void bad_descriptors_are_refused_with_a_reason(void **state) {
    static const ingle_window_desc bad[] = {
        {.width = 0, .height = 1},
        {.width = 1, .height = 1, .scale = -1},
        {.width = 1, .height = 1, .aspect = {17, 1}},
        {.width = 1, .height = 1, .aspect = {-1, 1}},
        {.width = 1, .height = 1, .rate = {-70, 1}},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        ingle_report report = {0};
        ingle_window_desc desc = bad[i];
        desc.report = &report;
        ingle_window *window;
        assert_int_equal(ingle_window_open(&desc, &window), INGLE_INVALID);
        assert_null(window);
        assert_true(*report.message);
    }
}

int main(void) {
    // A shell starts a background job with SIGINT ignored.
    signal(SIGINT, SIG_DFL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_arrive_by_ingles_names),
        cmocka_unit_test(a_key_has_its_place_and_says_when_it_repeats),
        cmocka_unit_test(new_kinds_of_event_come_only_while_they_are_asked_for),
        cmocka_unit_test(the_pointer_arrives_in_the_frames_pixels),
        cmocka_unit_test(drops_resizes_and_closing_arrive),
        cmocka_unit_test(the_close_button_quits_once_whether_or_not_sdl_does),
        cmocka_unit_test(an_unchanged_frame_is_not_presented_until_it_is_uncovered),
        cmocka_unit_test(lost_textures_ask_for_a_redraw_and_are_made_again),
        cmocka_unit_test(a_programs_renderer_is_shared_and_keeps_its_logical_size),
        cmocka_unit_test(signals_and_the_screen_saver_are_left_alone),
        cmocka_unit_test(a_paced_loop_is_never_early_and_counts_its_time),
        cmocka_unit_test(bad_descriptors_are_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, start_offscreen_video, stop_offscreen_video);
}
