// A scanner for JavaScript's literals: JSON, and also bare keys, single quotes, comments and a
// comma before a closing bracket. It remembers its first failure, after which nothing has more.

#ifndef INGLE_LITERALS_H
#define INGLE_LITERALS_H

#include <ingle/core/status.h>

#include "formats/cursor.h"

enum { SCAN_MAX_DEPTH = 32 };

typedef struct {
    const uint8_t *start, *at, *end;
    ingle_status status;
    ingle_report *report;
} scanner;

/// Starts at the object in `text`, past any call or assignment around it. Gives false if the text
/// does not begin like that.
bool ingle_scan_begin(scanner *in, cursor text, ingle_report *report);

/// Fails unless all that is left is the end of such a call.
void ingle_scan_finish(scanner *in);

/// Fails with a message that names the current line.
void ingle_scan_fail(scanner *in, ingle_status status, const char *format, ...) INGLE_PRINTF(3, 4);

/// Whether an array or object, as `brackets` is "[]" or "{}", has an item after `count` others.
/// Steps over the opening bracket or the comma, and at the end over the closing one.
bool ingle_scan_more(scanner *in, const char *brackets, int count);

/// A string with its escapes left in, or a bare word or number.
cursor ingle_scan_word(scanner *in);

/// A member's name and its colon.
cursor ingle_scan_key(scanner *in);

/// A decimal number times `scale`, a power of ten. It must be from `low` to `high`, and whole if
/// `scale` is 1. `what` names it in a message.
int64_t ingle_scan_number(scanner *in, const char *what, int scale, int low, int high);

/// Steps over an object, noting in `values` where the members with these `names` have their
/// values, or null for those it lacks. The names end with a null.
void ingle_scan_members(scanner *in, const char *const *names, const uint8_t **values);

#endif
