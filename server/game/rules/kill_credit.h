// Decides which heroes share in a kill, and how much experience each gains.
#pragma once

#include "game/state/game_state.h"

// Fills StepContext.credited_heroes with the attackers of `monster` and their companions that are
// not away, if they are still in its encounter or near it. The killing hit gains nothing extra.
void credit_collect_heroes(Game *game, const Monster *monster);
// Gives experience and quest progress to the credited heroes.
void credit_award_kill(Game *game, const Monster *monster, const HeroList *heroes, int experience);
