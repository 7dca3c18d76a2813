// Completions for bash and zsh.

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "verb.h"

static bool takes_file(const char *value) {
    return strstr(value, "FILE") || !strcmp(value, "VIDEO") || !strcmp(value, "P");
}

/// The words that `value` may be: its choices, or for P the built-in palettes.
static void print_words(const char *value) {
    for (int i = 0; !strcmp(value, "P") && ingle_palette_name(i); i++)
        printf("%s ", ingle_palette_name(i));
    if (!strchr(value, '|')) return;
    // A choice in capitals stands for a kind of value.
    for (const char *word = value, *rest = word; *word; word = rest) {
        int length = next_piece(&rest, '|');
        if (!isupper((unsigned char)*word)) printf("%.*s ", length, word);
    }
}

static void print_bash_answer(const char *value) {
    fputs("words='", stdout);
    print_words(value);
    printf("' files=%s", takes_file(value) ? "yes" : "");
}

static void print_bash_verb(const verb *about) {
    const option_spec *tables[2];
    int count = option_tables(about, tables);
    printf("    %s)\n        case $3 in\n", about->name);
    for (int i = 0; i < count; i++) {
        for (const option_spec *option = tables[i]; option->name; option++) {
            if (!option->value) continue;
            printf("        --%s", option->name);
            if (option->letter) printf(" | -%c", option->letter);
            fputs(") ", stdout);
            print_bash_answer(option->value);
            puts(" ;;");
        }
    }
    fputs("        *)\n            ", stdout);
    print_bash_answer(about->argument ? about->argument : "");
    fputs("\n            [[ $2 != -* ]] || files='' words='--help", stdout);
    for (int i = 0; i < count; i++)
        for (const option_spec *option = tables[i]; option->name; option++)
            printf(" --%s", option->name);
    puts("' ;;\n        esac ;;");
}

void print_bash_completion(void) {
    fputs("_ingle() {\n    local words='--help --version", stdout);
    for (const verb *const *each = verbs; *each; each++) printf(" %s", (*each)->name);
    puts("' files=''\n    ((COMP_CWORD == 1)) || case ${COMP_WORDS[1]} in");
    for (const verb *const *each = verbs; *each; each++) print_bash_verb(*each);
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\"; [[ ! $files ]] || compgen "
         "-f -- \"$2\")\n"
         "}\n"
         "complete -o filenames -F _ingle ingle");
}

/// Writes `text` for a description inside single quotes.
static void print_zsh_text(const char *text) {
    for (; *text; text++) {
        if (strchr("[]:\\", *text)) putchar('\\');
        if (*text == '\'') fputs("'\\'", stdout);
        putchar(*text);
    }
}

static void print_zsh_value(const char *value) {
    putchar(':');
    print_zsh_text(value);
    bool listed = strchr(value, '|') || !strcmp(value, "P");
    if (!listed) {
        fputs(takes_file(value) ? ":_files" : ": ", stdout);
        return;
    }
    fputs(":{compadd ", stdout);
    print_words(value);
    fputs(takes_file(value) ? "; _files}" : "}", stdout);
}

static void print_zsh_option(const option_spec *option, const char *dashes, const char *name) {
    printf(" \\\n        '*%s%s[", dashes, name);
    print_zsh_text(option->help);
    putchar(']');
    if (option->value) print_zsh_value(option->value);
    putchar('\'');
}

static void print_zsh_verb(const verb *about) {
    const option_spec *tables[2];
    printf("    %s) _arguments '--help[show help]'", about->name);
    for (int i = 0; i < option_tables(about, tables); i++) {
        for (const option_spec *option = tables[i]; option->name; option++) {
            print_zsh_option(option, "--", option->name);
            if (option->letter) print_zsh_option(option, "-", (char[]){option->letter, 0});
        }
    }
    if (about->argument) {
        fputs(" \\\n        '1", stdout);
        print_zsh_value(about->argument);
        putchar('\'');
    }
    puts(" ;;");
}

void print_zsh_completion(void) {
    puts("#compdef ingle\nif ((CURRENT == 2)); then\n    local -a verbs=(");
    for (const verb *const *each = verbs; *each; each++) {
        printf("        '%s:", (*each)->name);
        print_zsh_text((*each)->summary);
        puts("'");
    }
    puts("    )\n    _describe verb verbs\n    return\nfi\nshift words\n((CURRENT--))\ncase "
         "$words[1] in");
    for (const verb *const *each = verbs; *each; each++) print_zsh_verb(*each);
    puts("esac");
}
