// Handlers of the typed commands that name an item or a skill. Each opens its menu if there is no
// argument, and does nothing unless it can parse every word of the argument.
#pragma once

#include "session/core/session_state.h"

// `command_type` uses or unequips an item.
void item_commands_use(Session *session, int command_type, const char *argument);
// `command_type` uses or learns a skill.
void item_commands_use_skill(Session *session, int command_type, const char *argument);
// "[N|all] ITEM"
void item_commands_drop(Session *session, int, const char *argument);
// "[N|all] ITEM [to] NAME" or "[to] NAME [N|all] ITEM", where NAME is a hero's full name.
// `command_type` gives or trades.
void item_commands_give(Session *session, int command_type, const char *argument);
