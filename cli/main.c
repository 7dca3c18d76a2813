#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

#include "messages.h"
#include "output/export.h"
#include "output/threads.h"
#include "system/command.h"
#include "system/files.h"
#include "verb.h"

typedef struct {
    bool help, version;
} questions;

#define SETTINGS questions
static const option_spec question_options[] = {
    {OPTION("help", NULL, parse_flag, help, "show help"), .letter = 'h'},
    {OPTION("version", NULL, parse_flag, version, "show the version")},
    {0},
};

static ingle_status take_argument(const verb *chosen, char **arguments, invocation *call) {
    call->argument = arguments[0];
    if (!arguments[0] && chosen->argument && chosen->argument[0] != '[')
        return ingle_fail(call->report, INGLE_INVALID, "%s needs %s; see 'ingle %s --help'",
                          chosen->name, chosen->argument, chosen->name);
    const char *extra = chosen->argument && arguments[0] ? arguments[1] : arguments[0];
    if (!extra) return INGLE_OK;
    return ingle_fail(call->report, INGLE_INVALID, "%s does not expect '%s'; see 'ingle %s --help'",
                      chosen->name, extra, chosen->name);
}

static ingle_status run_verb(const verb *chosen, int argc, char **argv, ingle_report *report) {
    questions asked = {0};
    playback shared = {0};
    invocation call = {
        .settings = calloc(1, chosen->settings_size), .playback = &shared, .report = report};
    if (!call.settings) return ingle_no_memory(report);
    option_group groups[] = {
        {question_options, &asked}, {chosen->options, call.settings}, {playback_options, &shared}};
    int first = 0;
    ingle_status status = options_parse(argc, argv, groups, chosen->plays ? 3 : 2, &first, report);
    if (!status && asked.help) {
        print_help(chosen);
    } else if (!status && asked.version) {
        printf("ingle %s\n", ingle_version());
    } else {
        if (!status) status = take_argument(chosen, argv + first, &call);
        if (!status) status = playback_check(&shared, report);
        bool folder = chosen->writes_folder && chosen->writes_folder(call.settings);
        if (!status && shared.output && !folder) status = export_check(&shared, report);
        if (!status && (chosen->plays || chosen->writes)) status = pool_prepare(report);
        if (!status) status = chosen->run(&call);
        if (!status && shared.output && !folder) export_warn(&shared, report);
    }
    free(call.settings);
    return status;
}

static const verb *find_verb(const char *name) {
    const verb *const *each = verbs;
    while (*each && strcmp((*each)->name, name) != 0) each++;
    return *each;
}

static void help_on(const char *topic) {
    if (find_verb(topic))
        print_help(find_verb(topic));
    else if (!strcmp(topic, "man"))
        print_manual();
    else if (!strcmp(topic, "bash"))
        print_bash_completion();
    else if (!strcmp(topic, "zsh"))
        print_zsh_completion();
    else
        print_overview();
}

static ingle_status run(int argc, char **argv, ingle_report *report) {
    if (argc < 2 && ingle_console_is_own()) {
        print_overview();
        puts("\nType these in a terminal, or drop a picture on ingle.exe to play it.");
        return INGLE_OK;
    }
    if (argc < 2)
        return ingle_fail(report, INGLE_INVALID,
                          "give a verb, such as 'ingle fire'; see 'ingle --help'");
    const char *first = argv[1];
    const verb *chosen = find_verb(first);
    if (chosen) return run_verb(chosen, argc - 1, argv + 1, report);
    file_facts file;
    if (!strcmp(first, "--version")) {
        printf("ingle %s\n", ingle_version());
    } else if (!strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help")) {
        help_on(argc > 2 ? argv[2] : "");
    } else if (ingle_file_facts(first, &file) && file.regular) {
        // A file in place of a verb is played. Dropping a file on the program runs it this way.
        argv[0] = (char *)"play";
        return run_verb(find_verb(argv[0]), argc, argv, report);
    } else {
        return ingle_fail(report, INGLE_INVALID, "'%s' is not a verb; see 'ingle --help'", first);
    }
    return INGLE_OK;
}

int main(int argc, char **argv) {
    if (!ingle_command_begin(&argc, &argv)) {
        say(ingle_status_text(INGLE_NO_MEMORY));
        return 1;
    }
    catch_signals();
    ingle_report report = messages_report();
    ingle_status status = run(argc, argv, &report);
    if (!status && !stop_signal() && fflush(stdout))
        status = ingle_write_failed("standard output", &report);
    progress_clear();
    if (stop_signal()) die_of_signal();
    if (status) say(report.message[0] ? report.message : ingle_status_text(status));
    ingle_command_end(status || argc < 2);
    return status == INGLE_INVALID ? 2 : status != INGLE_OK;
}
