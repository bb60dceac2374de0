// The commands that make and answer offers. Trades have their own file.
#pragma once

#include "game/state/game_state.h"

void offer_commands_invite(Game *game, Hero *hero, const Command *command);
void offer_commands_offer_map(Game *game, Hero *hero, const Command *command);
// The two heroes need not be in one party.
void offer_commands_join(Game *game, Hero *hero, const Command *command);
// Handles COMMAND_ACCEPT and COMMAND_DECLINE.
void offer_commands_answer(Game *game, Hero *hero, const Command *command);
