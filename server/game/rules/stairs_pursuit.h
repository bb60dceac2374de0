// Monsters that follow a hero up and down stairs.
#pragma once

#include "game/state/game_state.h"

// Returns the monsters that will follow `hero`. Call before it leaves its level.
[[nodiscard]] MonsterList pursuit_find_climbers(const Hero *hero);
// Moves `climbers` next to `hero`, unless people live on its new level. Frees the list.
void pursuit_move_climbers(Game *game, const Hero *hero, MonsterList *climbers);
