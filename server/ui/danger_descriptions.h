// Warnings about harmful fields, hazard tiles and wind-ups. `formatter` owns the results.
#pragma once

#include "ui/message_formatter.h"
#include "view/view.h"

// The way out, if the hero stands in a harmful field or in a wind-up's area; otherwise "".
const char *describe_danger(MessageFormatter *formatter, const View *view);
// The directions in which one step leads into danger, or "".
const char *describe_adjacent_danger(MessageFormatter *formatter, const View *view);
