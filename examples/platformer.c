// A whole game on a Tiled map: run and jump with the arrows and Space or with a gamepad, gather the
// coins, and land on the urchin three times. R records to platformer.gif. Run it from this folder,
// or name the folder that holds level.tmj and fox.json.

#include <ingle/display.h>
#include <ingle/formats.h>
#include <stdio.h>

enum { WIDTH = 384, HEIGHT = 224, SUB = 16, TO_WIN = 3 };  // Speeds are in 16ths of a pixel.

static ingle_report report;
static ingle_window *window;
static ingle_scene *scene;
static ingle_map *map;
static ingle_sprites *fox;
static const ingle_map_object *start, *boss;
static struct {
    int sprite, x, y, fall;  // (x, y) is between its feet.
} hero;
static int score, hits, board;

static bool solid(int x, int y) {
    return ingle_map_property_at(map, "ground", x / SUB, y / SUB, "solid").flag;
}

/// Whether the hero would stand in rock at (x, y), or off either end of the map.
static bool blocked(int x, int y) {
    int left = x - 4 * SUB, right = x + 4 * SUB, head = y - 13 * SUB;
    return left < 0 || right >= map->grid.width * SUB || solid(left, y - 1) ||
           solid(right, y - 1) || solid(left, head) || solid(right, head);
}

static void begin_at(int x, int y) {
    hero.x = x * SUB, hero.y = y * SUB, hero.fall = 0;
}

/// Whether the player holds `key` or `button`, or pushes the stick to `side`: -1, 1 or 0 for none.
static bool held(int key, int button, int side) {
    ingle_gamepad pad = ingle_window_gamepad(window, INGLE_ANY_PAD);
    return ingle_window_key_held(window, key) || pad.buttons & button ||
           pad.axes[INGLE_AXIS_LEFT_X] * side > INGLE_AXIS_MAX / 3;
}

static void move_hero(ingle_time now) {
    int way = held(INGLE_KEY_RIGHT, INGLE_PAD_RIGHT, 1) - held(INGLE_KEY_LEFT, INGLE_PAD_LEFT, -1);
    bool jump = held(' ', INGLE_PAD_SOUTH, 0), standing = blocked(hero.x, hero.y + 1);
    if (!blocked(hero.x + way * 2 * SUB, hero.y)) hero.x += way * 2 * SUB;
    if (standing && jump) hero.fall = -88;
    if (hero.fall < 96) hero.fall += jump || hero.fall > 0 ? 4 : 10;  // Holding it jumps higher.
    for (int step = hero.fall < 0 ? -1 : 1, left = hero.fall; left; left -= step)
        if (blocked(hero.x, hero.y + step))
            hero.fall = 0;
        else
            hero.y += step;
    if (hero.y > (HEIGHT + 64) * SUB) begin_at(start->box.x, start->box.y);

    ingle_sprite look = ingle_scene_sprite(scene, hero.sprite);
    int clip = ingle_sprites_clip(fox, !standing ? "leap" : way ? "run" : "stand");
    if (clip != look.clip) look.clip = clip, look.clip_start = now;
    if (way) look.flip = way < 0 ? INGLE_FLIP_X : 0;
    look.x = hero.x / SUB - fox->width / 2;
    look.y = hero.y / SUB - fox->height;
    ingle_scene_set_sprite(scene, hero.sprite, &look);
    ingle_scene_look_at(scene, 1, hero.x / SUB, HEIGHT / 2, 0);
}

static void gather_coins(void) {
    for (const ingle_map_object *coin = NULL; (coin = ingle_map_next(map, "coin", coin));) {
        if (!ingle_scene_sprites_touch(scene, hero.sprite, coin->sprite)) continue;
        ingle_sprite taken = ingle_scene_sprite(scene, coin->sprite);
        taken.hidden = true;
        ingle_scene_set_sprite(scene, coin->sprite, &taken);
        score += 10;
    }
}

/// The urchin rolls to and fro, and shrinks with each hit. Its spines hurt to the pixel.
static void move_boss(ingle_time now) {
    int phase = (int)(now / (INGLE_SECOND / (INGLE_ONE / 6)) % INGLE_ONE);
    int roll = ingle_sine(phase) * 96 / INGLE_ONE, bounce = ingle_sine(phase * 8 % (INGLE_ONE / 2));
    ingle_sprite look = ingle_scene_sprite(scene, boss->sprite);
    look.x = boss->box.x - 56 + roll;
    look.y = boss->box.y + 32 + hits * 4 - bounce * 12 / INGLE_ONE;
    look.transform = (ingle_transform){.scale_x = INGLE_ONE - hits * (INGLE_ONE / 6),
                                       .angle = roll * 440,
                                       .pivot_x = boss->box.width / 2,
                                       .pivot_y = boss->box.height / 2};
    look.hidden = hits == TO_WIN;
    ingle_scene_set_sprite(scene, boss->sprite, &look);
    if (!ingle_scene_sprites_touch(scene, hero.sprite, boss->sprite) || hero.fall < -64) return;
    if (hero.fall > 0 && hero.y / SUB < look.y + boss->box.height / 2)
        hits++, score += 100, hero.fall = -110;
    else
        begin_at(boss->box.x - 236, boss->box.y);
}

static ingle_status show(ingle_time now) {
    char text[64];
    snprintf(text, sizeof text, "Score %d%s", score, hits == TO_WIN ? "   You win!" : "");
    ingle_palette palette;
    ingle_map_palette(map, now, &palette);
    ingle_scene_set_palette(scene, &palette);
    ingle_scene_set_time(scene, now);
    uint8_t white =
        ingle_palette_nearest(&map->merger.palette, 256, (ingle_color){255, 252, 236, 255});
    uint8_t ink = ingle_palette_nearest(&map->merger.palette, 256, (ingle_color){40, 24, 40, 255});
    ingle_scene_set_text(
        scene, &board,
        &(ingle_text_desc){
            .text = text, .x = 8, .y = 6, .index = white, .outline = true, .outline_index = ink});
    return ingle_window_present_scene(window, scene, &report);
}

static ingle_status load(const char *folder) {
    char level[4096], sheet[4096];
    snprintf(level, sizeof level, "%s/level.tmj", folder);
    snprintf(sheet, sizeof sheet, "%s/fox.json", folder);
    ingle_merger colors = {0};
    ingle_status status =
        ingle_scene_create(&(ingle_scene_desc){WIDTH, HEIGHT, .report = &report}, &scene);
    if (!status)
        status = ingle_sprites_open(&(ingle_sprites_desc){sheet, scene, &colors, .report = &report},
                                    &fox);
    if (!status)
        status = ingle_map_open(
            &(ingle_map_desc){level, .merger = &colors, .scene = scene, .report = &report}, &map);
    if (status) return status;
    start = ingle_map_find(map, "start");
    boss = ingle_map_find(map, "boss");
    if (!start || !boss)
        return ingle_fail(&report, INGLE_INVALID, "the map needs a start and a boss");
    begin_at(start->box.x, start->box.y);
    return ingle_scene_add_sprite(scene, &(ingle_sprite){.clip = fox->clip, .depth = start->depth},
                                  &hero.sprite, &report);
}

int main(int argc, char **argv) {
    ingle_window_desc desc = {"Platformer", WIDTH, HEIGHT, .rate = {60, 1}, .report = &report};
    ingle_status status = load(argc > 1 ? argv[1] : "platformer");
    if (!status) status = ingle_window_open(&desc, &window);
    if (!status) ingle_window_set_input(window, INGLE_INPUT_GAMEPADS, true, NULL);  // Keys will do.
    for (bool quit = false; !status && !quit;) {
        for (ingle_event event; !status && ingle_window_poll(window, &event);) {
            quit |= event.type == INGLE_EVENT_QUIT || event.key == INGLE_KEY_ESCAPE;
            if (event.type == INGLE_EVENT_KEY_UP && event.key == 'r' &&
                !ingle_window_recording(window))
                status =
                    ingle_window_record_to(window, ingle_open_recording, "platformer.gif", &report);
        }
        ingle_time now = ingle_window_time(window);
        move_hero(now);
        gather_coins();
        move_boss(now);
        if (!status) status = show(now);
    }
    if (status)
        fprintf(stderr, "platformer: %s\n", report.message);
    else
        printf("Score %d\n", score);
    ingle_window_close(window);
    ingle_map_destroy(map);
    ingle_sprites_destroy(fox);
    ingle_scene_destroy(scene);
    return status ? 1 : 0;
}
