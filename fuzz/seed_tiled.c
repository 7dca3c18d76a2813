// Small maps that between them use every part of the format. See fuzz_tiled.c for their layout.

#include "fuzz.h"

#define MAP "<map orientation='orthogonal' width='2' height='2' tilewidth='4' tileheight='4' "
#define SHEET                                                                                      \
    "tilewidth='4' tileheight='5' margin='1' spacing='1'><image source='a.bmp' trans='000000'/>"

static const char encodings[] =
    MAP "renderorder='left-up' backgroundcolor='#102030'><tileset firstgid='1' " SHEET "</tileset>"
        "<layer width='2' height='2'><data encoding='base64' compression=''>"
        "AQAAAAIAAAADAACABAAAAA==</data></layer>"
        "<layer width='2' height='2'><data encoding='base64' compression='zlib'>"
        "eJxjZGBgYAJiZgaGBhYgDQAC4ACL</data></layer>"
        "<layer width='2' height='2'><data encoding='base64' compression='gzip'>"
        "H4sIAAAAAAACA2NkYGBgAmJmBoYGFiANAH1k4x4QAAAA</data></layer>"
        "<layer width='2' height='2'><data encoding='base64' compression='zstd'>"
        "KLUv/QBYgQAAAQAAAAIAAAADAACABAAAAA==</data></layer>"
        "<layer width='2' height='1' x='1'><data><tile gid='2'/><tile/></data></layer></map>";

static const char infinite[] =
    MAP "infinite='1' parallaxoriginx='3'><tileset firstgid='1' source='t'/><group offsetx='1.5' "
        "opacity='0.5' tintcolor='#80ff8040'><layer parallaxx='0.5'><data encoding='csv'>"
        "<chunk x='-2' y='0' width='2' height='1'>1,536870914</chunk>"
        "<chunk x='4' y='4' width='1' height='1'>3</chunk></data></layer></group></map>\0"
        "<tileset tilerendersize='grid' fillmode='preserve-aspect-fit' " SHEET
        "<tileoffset x='1' y='-2'/><tile id='0'><animation><frame tileid='1' duration='100'/>"
        "<frame tileid='2' duration='70'/></animation></tile>"
        "<tile id='2' x='2' y='2' width='9' height='3'><image source='b.bmp'/></tile></tileset>";

static const char objects[] = MAP
    "><tileset firstgid='1' objectalignment='center' " SHEET "</tileset>"
    "<imagelayer repeatx='1' offsety='-3'><image source='a.bmp'/></imagelayer>"
    "<objectgroup draworder='topdown' parallaxy='2'><object template='t' x='3' y='4' visible='0'/>"
    "<object gid='1073741826' x='2.5' y='6' width='7' height='3' "
    "rotation='33'/></objectgroup></map>\0"
    "<template><tileset firstgid='1' " SHEET "</tileset><object gid='2'/></template>";

static const char game[] =
    MAP "><tileset firstgid='1' " SHEET "<tile id='0' type='c'><properties><property name='a' "
        "type='class'><properties><property name='b' type='int' value='1'/></properties></property>"
        "</properties><objectgroup><object rotation='9'><polygon points='0,0 4,-1.5'/></object>"
        "</objectgroup><animation><frame tileid='1' duration='0'/></animation></tile></tileset>"
        "<layer width='2' height='1' mode='multiply' opacity='0.5'><data>1,2</data></layer>"
        "<objectgroup><object name='n' gid='1' opacity='0.3'><properties><property name='a' "
        "type='list'>"
        "<item type='color' value='#102030'/></property></properties></object>"
        "<object><text>t</text></object></objectgroup></map>";

static const char game_json[] =
    "{\"width\":1,\"height\":1,\"tilewidth\":4,\"tileheight\":4,\"properties\":[{\"name\":\"a\","
    "\"value\":{\"b\":[{\"value\":1.5}]}}],\"tilesets\":[{\"firstgid\":1,\"tileproperties\":"
    "{\"0\":{\"a\":true}}}],\"layers\":[{\"type\":\"objectgroup\",\"objects\":[{\"polyline\":"
    "[{\"x\":1,\"y\":2}]}]}]}";

static const char json[] =
    "{\"type\":\"map\",\"width\":2,\"height\":1,\"tilewidth\":4,\"tileheight\":4,\"infinite\":"
    "false,"
    "\"tilesets\":[{\"firstgid\":1,\"source\":\"t\"}],\"layers\":[{\"type\":\"group\",\"layers\":["
    "{\"type\":\"tilelayer\",\"width\":2,\"height\":1,\"data\":[1,2147483650]}]},"
    "{\"type\":\"objectgroup\",\"objects\":[{\"gid\":1,\"x\":1,\"y\":5,\"rotation\":90}]},"
    "{\"type\":\"imagelayer\",\"image\":\"a.bmp\",\"repeaty\":true,\"visible\":false}]}\0"
    "{\"image\":\"a.bmp\",\"tilewidth\":4,\"tileheight\":4,\"tiles\":[{\"id\":0,\"animation\":["
    "{\"tileid\":3,\"duration\":9000},{\"tileid\":4,\"duration\":13000}]}]}";

int main(void) {
    save_seed("tiled", "encodings", encodings, sizeof encodings - 1);
    save_seed("tiled", "infinite", infinite, sizeof infinite - 1);
    save_seed("tiled", "objects", objects, sizeof objects - 1);
    save_seed("tiled", "json", json, sizeof json - 1);
    save_seed("tiled", "game", game, sizeof game - 1);
    save_seed("tiled", "game-json", game_json, sizeof game_json - 1);
    return 0;
}
