// A font in each of BMFont's forms, and a sprite sheet in each of its own.

#include "file_builders.h"
#include "fuzz.h"

static const char text[] =
    "info face=\"A\"\ncommon lineHeight=9\npage id=0 file=\"a\"\n"
    "char id=65 x=1 y=2 width=5 height=7 xoffset=-1 yoffset=1 xadvance=6.5 page=0 chnl=15\n"
    "char id=-1 x=9 y=2 width=5 height=7 xadvance=6 chnl=2\nkerning first=65 second=66 amount=-1\n";

static const char xml[] =
    "<font><common lineHeight='9'/><page id='1' file='a'/>"
    "<char id='66' x='1' y='2' width='5' height='7' xadvance='6' page='1'/></font>";

static const char array[] =
    "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":3,\"h\":2},\"duration\":0},"
    "{\"frame\":{\"x\":9,\"y\":9,\"w\":3,\"h\":9},\"duration\":16.5}],\"meta\":{\"image\":\"a\","
    "\"frameTags\":[{\"name\":\"t\",\"from\":0,\"to\":1,\"direction\":\"pingpong\",\"repeat\":"
    "\"3\"}]}}";

static const char hash[] =
    "{\"frames\":{\"a\":{\"frame\":{\"x\":1,\"y\":1,\"w\":9,\"h\":2},\"rotated\":true,"
    "\"spriteSourceSize\":{\"x\":2,\"y\":1},\"sourceSize\":{\"w\":16,\"h\":8}}},"
    "\"meta\":{\"image\":\"a\"}}";

int main(void) {
    static built_file binary;
    build(&binary, "<s1142z14sz", "BMF", 3, 2, 15, 9, 13, 3, 2, "a", 1);
    build(&binary, "<14422222221114442", 4, 20, 65, 1, 2, 5, 7, 0, 1, 6, 0, 15, 5, 10, 65, 66, 1);
    save_seed("art", "binary", binary.data, binary.size);
    save_seed("art", "text", text, sizeof text - 1);
    save_seed("art", "xml", xml, sizeof xml - 1);
    save_seed("art", "array", array, sizeof array - 1);
    save_seed("art", "hash", hash, sizeof hash - 1);
    return 0;
}
