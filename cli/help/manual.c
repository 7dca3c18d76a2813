// The manual page, in roff.

#include <stdio.h>

#include "verb.h"

/// Writes `text` as lines that roff takes literally.
static void print_roff(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                             : *text == '\n' ? "\n\\&"
                                             : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

static void print_options(const option_spec *option) {
    for (; option->name; option++) {
        fputs(".TP\n", stdout);
        if (option->letter) printf("\\fB\\-%c\\fR, ", option->letter);
        fputs("\\fB\\-\\-", stdout);
        print_roff(option->name);
        fputs("\\fR \\fI", stdout);
        print_roff(option->value ? option->value : "");
        fputs("\\fR\n", stdout);
        print_roff(option->help);
        putchar('\n');
    }
}

static void print_verbatim(const char *text) {
    fputs(".PP\n.EX\n", stdout);
    print_roff(text);
    fputs("\n.EE\n", stdout);
}

void print_manual(void) {
    puts(".TH INGLE 1 \"\" \"Ingle " INGLE_VERSION "\"\n"
         ".SH NAME\n"
         "ingle \\- fire, colour cycling, titles and sprites in 8-bit indexed colour\n"
         ".SH SYNOPSIS\n"
         ".B ingle\n.I verb\n[\\fIargument\\fR] [\\fIoption\\fR]...\n"
         ".br\n.B ingle\n.I file\n[\\fIoption\\fR]...\n"
         ".SH DESCRIPTION\n"
         "Pixels hold indices; colour lives in the table.\n"
         "A file in place of a verb is played.\n"
         "A verb that plays shows its frames in a window, or with no display in the terminal.\n"
         "With \\fB\\-o\\fR it writes a file, which appears whole or not at all.\n"
         ".SH VERBS");
    for (const verb *const *each = verbs; *each; each++) {
        const verb *about = *each;
        printf(".SS ingle %s ", about->name);
        print_roff(about->argument ? about->argument : "");
        putchar('\n');
        print_roff(about->summary);
        puts(about->plays ? ".\nIt takes the playback options too." : ".");
        print_options(about->options);
        if (about->notes) print_verbatim(about->notes);
        print_verbatim(about->examples);
    }
    puts(".SH PLAYBACK OPTIONS");
    print_options(playback_options);
    print_verbatim(playback_notes);
    puts(".SH OUTPUT FILES\n.EX");
    print_kinds(print_roff);
    puts("\n.EE\n.SH ENVIRONMENT\n"
         ".TP\n.B INGLE_CPU\nCaps the kernels used: scalar, neon, avx2 or avx512.\n"
         ".TP\n.B INGLE_THREADS\nThe most threads that work at once.\n"
         ".TP\n.B COLORTERM\nWith truecolor or 24bit, half blocks use 24-bit colour.\n"
         ".SH EXIT STATUS\n"
         "0 on success, 1 on failure, 2 on wrong usage.\n"
         ".SH SEE ALSO\n"
         ".BR ffmpeg (1),\nwhich writes the video formats.");
}
