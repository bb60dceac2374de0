// Retells a hero's messages for a spectator, who must not be addressed as that hero.
#pragma once

#include "definitions/message.h"

// Returns `message` in the third person, or an empty message if it is not for spectators. The
// result borrows `hero_name` and the strings of `message`.
Message narration_convert_message(const Message *message, const char *hero_name);
