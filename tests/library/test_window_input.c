// A window's events, and what it leaves alone.

#include <signal.h>

#include "windows.h"

/// 10x10 at a scale of 4, with a border of 5 left and right.
static ingle_window *open_window(void) {
    ingle_window *window;
    assert_ok(ingle_window_open(
        &(ingle_window_desc){
            .width = 50, .height = 40, .scale = 1, .renderer = INGLE_RENDERER_SOFTWARE},
        &window));
    assert_ok(ingle_window_present(window, (ingle_surface){(uint8_t[100]){0}, 10, 10},
                                   &(ingle_palette){0}, NULL));
    while (ingle_window_poll(window, &(ingle_event){0})) continue;
    return window;
}

/// What `sent` arrives as; all zeros if it does not.
static ingle_event arrival(ingle_window *window, SDL_Event sent) {
    SDL_PushEvent(&sent);
    ingle_event event;
    return ingle_sink_poll(ingle_window_sink(window), INGLE_SECOND / 10, &event) ? event
                                                                                 : (ingle_event){0};
}

static void keys_arrive_by_ingles_names(void **state) {
    static const int keys[][2] = {{SDLK_q, 'q'},
                                  {SDLK_ESCAPE, INGLE_KEY_ESCAPE},
                                  {SDLK_LEFT, INGLE_KEY_LEFT},
                                  {SDLK_RSHIFT, INGLE_KEY_SHIFT},
                                  {SDLK_F12, INGLE_KEY_F1 + 11},
                                  {SDLK_KP_7, '7'},
                                  {SDLK_KP_PLUS, '+'},
                                  {0xe9, 0xe9}};
    ingle_window *window = open_window();
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        ingle_event event = arrival(window, (SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED,
                                                                .keysym.sym = keys[i][0]}});
        assert_int_equal(event.type, INGLE_EVENT_KEY_DOWN);
        assert_int_equal(event.key, keys[i][1]);
    }
    assert_int_equal(arrival(window, (SDL_Event){.key = {SDL_KEYUP, .keysym.sym = SDLK_a}}).type,
                     INGLE_EVENT_KEY_UP);
    assert_int_equal(arrival(window, (SDL_Event){.key = {SDL_KEYUP, .keysym.sym = SDLK_MUTE}}).type,
                     0);
    ingle_window_close(window);
}

static void the_pointer_arrives_in_the_frames_pixels(void **state) {
    ingle_window *window = open_window();
    ingle_event event =
        arrival(window, (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT,
                                               .state = SDL_PRESSED, .x = 44, .y = 4}});
    assert_int_equal(event.type, INGLE_EVENT_POINTER_DOWN);
    assert_int_equal(event.x, 9);
    assert_int_equal(event.y, 1);
    event = arrival(window, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 4, .y = 3}});
    assert_int_equal(event.x, -1);
    assert_int_equal(event.y, 0);
    assert_int_equal(event.buttons, INGLE_BUTTON_RIGHT);
    event = arrival(window, (SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_RIGHT}});
    assert_int_equal(event.type, INGLE_EVENT_POINTER_UP);
    assert_int_equal(event.buttons, 0);
    event = arrival(window, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 2,
                                                  .direction = SDL_MOUSEWHEEL_FLIPPED}});
    assert_int_equal(event.steps, -2);
    ingle_window_close(window);
}

static void drops_resizes_and_closing_arrive(void **state) {
    ingle_window *window = open_window();
    SDL_Event drop = {.type = SDL_DROPFILE};
    drop.drop.file = SDL_strdup("a b.lbm");
    SDL_PushEvent(&drop);
    ingle_event event;
    assert_true(ingle_sink_poll(ingle_window_sink(window), INGLE_SECOND, &event));
    assert_int_equal(event.type, INGLE_EVENT_DROP);
    assert_string_equal(event.path, "a b.lbm");
    assert_int_equal(arrival(window, (SDL_Event){.type = SDL_QUIT}).type, INGLE_EVENT_QUIT);
    SDL_SetWindowSize(sdl_window_of(window), 77, 66);
    assert_true(ingle_sink_poll(ingle_window_sink(window), INGLE_SECOND, &event));
    assert_int_equal(event.type, INGLE_EVENT_RESIZE);
    assert_int_equal(event.x, 77);
    assert_int_equal(event.y, 66);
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
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
    assert_false(ingle_sink_poll(ingle_window_sink(window), 1, &(ingle_event){0}));
    assert_window_shows(window, frame.surface, &(ingle_palette){{{48, 48, 52}}}, 5, 0, 4, 4);
    ingle_window_close(window);
}

static void lost_textures_ask_for_a_redraw_and_are_made_again(void **state) {
    ingle_window *window = open_window();
    assert_int_equal(arrival(window, (SDL_Event){.type = SDL_RENDER_DEVICE_RESET}).type,
                     INGLE_EVENT_REDRAW);
    ingle_surface same = {(uint8_t[100]){0}, 10, 10};
    assert_ok(ingle_window_present(window, same, &(ingle_palette){0}, NULL));
    assert_int_equal(ingle_window_sink(window)->work.pixels_expanded, 200);
    assert_window_shows(window, same, &(ingle_palette){{{48, 48, 52}}}, 5, 0, 4, 4);
    ingle_window_close(window);
}

static void a_programs_renderer_is_shared_and_keeps_its_logical_size(void **state) {
    SDL_Window *own = SDL_CreateWindow("", 0, 0, 40, 34, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(own, -1, 0);
    SDL_RenderSetLogicalSize(renderer, 2, 1);
    ingle_window *window;
    assert_ok(ingle_window_open(&(ingle_window_desc){.width = 2, .height = 1, .sdl_window = own},
                                &window));
    ingle_surface surface = {(uint8_t[]){0, 1}, 2, 1};
    ingle_palette palette = {{{255, 0, 0, 255}, {0, 0, 255, 255}}};
    assert_ok(ingle_window_present(window, surface, &palette, NULL));
    int width, height;
    SDL_RenderGetLogicalSize(renderer, &width, &height);
    assert_true(width == 2 && height == 1);
    SDL_RenderSetLogicalSize(renderer, 0, 0);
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
    assert_true(SDL_IsScreenSaverEnabled());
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
        cmocka_unit_test(the_pointer_arrives_in_the_frames_pixels),
        cmocka_unit_test(drops_resizes_and_closing_arrive),
        cmocka_unit_test(an_unchanged_frame_is_not_presented_until_it_is_uncovered),
        cmocka_unit_test(lost_textures_ask_for_a_redraw_and_are_made_again),
        cmocka_unit_test(a_programs_renderer_is_shared_and_keeps_its_logical_size),
        cmocka_unit_test(signals_and_the_screen_saver_are_left_alone),
        cmocka_unit_test(a_paced_loop_is_never_early_and_counts_its_time),
        cmocka_unit_test(bad_descriptors_are_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, start_offscreen_video, stop_offscreen_video);
}
