// A hero at 0 health with a companion on its level is down instead of dead: it cannot act or be
// attacked, and dies unless a companion revives it in time.
#pragma once

#include "game/state/game_state.h"

// Counted in the rounds of the nearest companion that can revive the hero.
static constexpr int KNOCKOUT_ROUNDS = 10;

// Call when `hero` reaches 0 health. `killer` is null for a status effect.
void knockout_defeat_hero(Game *game, Hero *hero, const Creature *killer);
// Call at the end of each round of `hero`. Its companions may die.
void knockout_count_round(Game *game, const Hero *hero);
// Kills `hero` if it is down and no companion can revive it any more.
void knockout_check_abandoned(Game *game, Hero *hero);
void knockout_revive_hero(Game *game, const Hero *rescuer, Hero *hero);
