// Chat between heroes, and its rate limit, which other social commands share.
#pragma once

#include "game/state/game_state.h"

// Consumes one token of the hero's rate limit. If there is none, notifies it and returns false.
[[nodiscard]] bool chat_consume_token(Game *game, Hero *hero);
// The same, but returns false without consuming a token if `command` has no text.
[[nodiscard]] bool chat_admit_message(Game *game, Hero *hero, const Command *command);
// Returns the other online hero that `command` names. If none, notifies `hero` and returns null.
Hero *chat_resolve_recipient(Game *game, Hero *hero, const Command *command);

// Command handlers.
void chat_send_local(Game *game, Hero *hero, const Command *command);
void chat_send_party(Game *game, Hero *hero, const Command *command);
void chat_send_private(Game *game, Hero *hero, const Command *command);
