#include <ingle/formats.h>

#include <stdio.h>

#include "verb.h"

enum { HELP_COLUMN = 26 };

void print_overview(void) {
    puts("Ingle: 8-bit indexed graphics. Pixels hold indices; colour lives in the table.\n\n"
         "Usage: ingle VERB [OPTION]...\n");
    for (const verb *const *each = verbs; *each; each++)
        printf("  %-9s %s\n", (*each)->name, (*each)->summary);
    puts("\n'ingle VERB --help' lists a verb's options; 'ingle --version' gives the version.\n"
         "'ingle FILE' is short for 'ingle play FILE'.\n"
         "'ingle help man', 'bash' or 'zsh' prints the manual page or a shell's completions.\n"
         "Start with 'ingle fire' or 'ingle demo falls'.");
}

static void print_options(const char *heading, const option_spec *option) {
    if (option->name) printf("\n%s:\n", heading);
    for (; option->name; option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
        width += printf("--%s %s", option->name, option->value ? option->value : "");
        if (width >= HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}

void print_kinds(void (*print)(const char *text)) {
    for (int i = 0; ingle_kind_at(i); i++) {
        const ingle_kind *kind = ingle_kind_at(i);
        char line[200];
        snprintf(line, sizeof line, "  %-*s %s\n", HELP_COLUMN - 3,
                 *kind->endings ? kind->endings : kind->name, kind->summary);
        print(line);
    }
}

static void print_plain(const char *text) {
    fputs(text, stdout);
}

void print_help(const verb *about) {
    printf("Usage: ingle %s %s%s[OPTION]...\n%s.\n", about->name,
           about->argument ? about->argument : "", about->argument ? " " : "", about->summary);
    print_options("Options", about->options);
    if (about->plays) print_options("Playback and output", playback_options);
    if (about->plays || about->writes) {
        puts("\nFiles:");
        print_kinds(print_plain);
    }
    if (about->plays) printf("\n%s\n", playback_notes);
    if (about->notes) printf("\n%s\n", about->notes);
    puts("\nExamples:");
    for (const char *line = about->examples, *rest = line; *line; line = rest)
        printf("  %.*s\n", next_piece(&rest, '\n'), line);
}
