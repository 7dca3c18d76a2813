#include "fuzz.h"

int main(void) {
    static const char answers[] =
        "\033_Gi=1;OK\033\\\033[?1;0;256S\033[?2;0;1000;1000S\033[6;20;10t\033[0n\033[?62;4c";
    static const char input[] =
        "q \033[A\033OD\033[<0;10;5M\033[<32;11;5M\033[<0;11;5m\033[<64;1;1M\033[[A\033";
    save_seed("terminal", "answers", answers, sizeof answers - 1);
    save_seed("terminal", "input", input, sizeof input - 1);
    return 0;
}
