// Party membership and settings. A party survives logouts and restarts.
#pragma once

#include "game/state/game_state.h"

// Call when `hero` enters play. If its party is now full, the hero leaves the party.
void party_attach_hero(Game *game, Hero *hero);
// Call when `hero` leaves play. It stays on the roster.
void party_detach_hero(Game *game, Hero *hero);
// These two tell `requester` why they return false.
bool party_check_capacity(Game *game, Hero *requester, const Hero *member);
// Moves `newcomer` into the party of `member`, which is created if necessary.
bool party_admit_hero(Game *game, Hero *requester, Hero *member, Hero *newcomer);
// `hero_id` must be on the roster, and need not be in play.
void party_remove_from_roster(Game *game, Party *party, int64_t hero_id);

// Command handlers.
void party_leave(Game *game, Hero *hero, const Command *command);
void party_dismiss_member(Game *game, Hero *hero, const Command *command);
void party_set_pace(Game *game, Hero *hero, const Command *command);
void party_toggle_shared_vision(Game *game, Hero *hero, const Command *command);
