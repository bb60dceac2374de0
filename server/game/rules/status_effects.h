// Timed statuses and regeneration, for heroes and monsters alike.
#pragma once

#include "game/state/game_state.h"

// Whether a trait of `creature` makes it immune.
bool status_is_immune(const Creature *creature, const StatusDefinition *status);
// Gives `status` for `turns`, less resistances, plus one if `adds_turn`. Never shortens it. Returns
// whether `creature` now has it and did not before.
bool status_inflict(Game *game, Creature *creature, const StatusDefinition *status, int turns,
                    bool adds_turn);
// None of these runs a status's end effects.
void status_remove(Game *game, Creature *creature, const StatusDefinition *status);
void status_remove_harmful(Game *game, Creature *creature);
void status_remove_all(Game *game, Creature *creature);
// Applies one turn of the creature's field, statuses and regeneration. `creature` may die.
void status_run_turn(Game *game, Creature *creature);
