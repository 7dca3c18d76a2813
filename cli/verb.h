// A verb is one file that defines one of these, and one row in verbs.c.

#ifndef CLI_VERB_H
#define CLI_VERB_H

#include "playback.h"

typedef struct {
    void *settings;        ///< The verb's own, zeroed and then filled by its options.
    playback *playback;    ///< All zeros if the verb does not play. It may clear any it has used.
    const char *argument;  ///< What was given besides options, or null.
    ingle_report *report;
} invocation;

typedef struct {
    const char *name;
    const char *argument;  ///< "FILE", "[FILE]" if optional, "a|b" for choices, or null for none.
    const char *summary;
    const option_spec *options;
    size_t settings_size;
    bool plays;            ///< It takes the playback options too.
    bool writes;           ///< It has an -o of its own.
    const char *notes;     ///< Optional lines for the end of its help, such as its keys.
    const char *examples;  ///< Commands, one a line.
    /// INGLE_INVALID means wrong usage, exit status 2; any other failure is exit status 1.
    ingle_status (*run)(const invocation *call);
    /// Optional: whether these settings make -o a folder, which the verb checks for itself.
    bool (*writes_folder)(const void *settings);
} verb;

extern const verb fire_verb, animate_verb, play_verb, fit_verb, convert_verb, title_verb, demo_verb,
    info_verb;

/// Every verb, then null.
extern const verb *const verbs[];

/// Fills `tables` with the option tables that a verb takes, and gives how many.
int option_tables(const verb *about, const option_spec *tables[2]);

/// Takes the next piece of a list such as "a|b", and gives its length.
int next_piece(const char **list, char separator);

/// Lists the kinds of output, a line each, with `print` for their text.
void print_kinds(void (*print)(const char *text));

void print_overview(void);
void print_help(const verb *about);
void print_manual(void);
void print_bash_completion(void);
void print_zsh_completion(void);

#endif
