#include <ingle/formats.h>

#include <sys/stat.h>

int main(void) {
    static const char *const paths[] = {"palette/p.gpl", "palette/p.pal", "palette/p.riff",
                                        "palette/p.act", "palette/p.hex", "palette/p.txt",
                                        "palette/p.raw"};
    ingle_palette palette;
    ingle_palette_named("ember", &palette);
    palette.colors[1].a = 0;
    mkdir("palette", 0777);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        if (ingle_palette_save(paths[i], &palette, 6, NULL)) return 1;
    return 0;
}
