// The fire that a page burns for itself: a WebAssembly module, and a recipe for it.

#ifndef INGLE_HTML_CARRIED_FIRE_H
#define INGLE_HTML_CARRIED_FIRE_H

#include <ingle/formats/page.h>

/// The module. Its size is 0 in a build without INGLE_WEB_FIRE.
const uint8_t *ingle_fire_module(size_t *size);

/// Appends the recipe of recipe.h to `recipe`, and gives how long the page plays before it repeats.
ingle_status ingle_fire_recipe(const ingle_page_fire *carried, ingle_buffer *recipe,
                               ingle_time *length, ingle_report *report);

#endif
