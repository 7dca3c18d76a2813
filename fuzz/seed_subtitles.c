#include "fuzz.h"

int main(void) {
    static const char tidy[] = "\xEF\xBB\xBF"
                               "1\r\n00:00:01,000 --> 00:00:02,500\r\n{\\an8}<i>One</i>\r\n\r\n"
                               "2\r\n00:00:02,000 --> 00:00:03,000\r\n<b><u>Two\r\n</u>lines</b>";
    static const char loose[] = "Heading\n0:0:9.5-->1:00:010 X1:40\n<font color=red>1984</font>\n"
                                "7\n\n3\n\n00:00:01 --> 00:00:02\ra --> b\xC2\xA0<font>\r\r42";
    static const char tagged[] =
        "0:0:1,1000 --> 0:0:60,0\n{\\a6\\1c&HFF&\\t(\\i1)}a\\Nb\\h{\\r}<br/>"
        "{\\p1}m 0 0{\\p0}{Y:i}<font size=1 color='#0f0'><s>c</s>\n"
        "<v A><c.lime.color00FF00>&amp;&#233;&#x1F600;</c><0:01.000>";
    save_seed("subtitles", "tagged", tagged, sizeof tagged - 1);
    save_seed("subtitles", "tidy", tidy, sizeof tidy - 1);
    save_seed("subtitles", "loose", loose, sizeof loose - 1);
    return 0;
}
