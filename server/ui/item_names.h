// Formats the state of an item. It follows the name, and agrees with it in no language.
#pragma once

#include "definitions/item.h"
#include "ui/message_formatter.h"

// Appends, for example, " +2 (flaming)" or " (3 charges)", or nothing for a plain item.
void item_name_append_state(const Language *language, Buffer *out, const ItemDefinition *item);
// Returns "fuel 40%", or "" if `light` is null or needs no fuel.
const char *item_name_format_fuel(MessageFormatter *formatter, const ItemDefinition *light);
