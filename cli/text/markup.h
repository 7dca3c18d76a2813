#ifndef CLI_TEXT_MARKUP_H
#define CLI_TEXT_MARKUP_H

#include "text.h"

/// The request's text as libass reads it, for `free`; null if memory ran out.
/// `breaks` adds places to wrap Chinese and Japanese, for a libass that knows only spaces.
char *text_markup(const text_request *request, bool breaks);

#endif
