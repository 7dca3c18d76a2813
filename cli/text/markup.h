#ifndef CLI_TEXT_MARKUP_H
#define CLI_TEXT_MARKUP_H

#include "text.h"

/// The request's text as libass reads it, for `free`; null if memory ran out.
/// `gap`, unless null, is put wherever Chinese or Japanese may wrap.
char *text_markup(const text_request *request, const char *gap);

#endif
